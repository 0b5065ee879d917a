package com.darkcollective.relix.optimizer.internal.reorder;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_008;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.RuleFiring;
import com.darkcollective.relix.testkit.SameAnswer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostBasedOrderTest {
    private static final SymbolTable SYMBOLS = SymbolTable.empty()
            .with(List.of(
                    table("A (a: INTEGER, x: INTEGER)", 1_000_000),
                    table("B (b: INTEGER, y: INTEGER)", 100_000),
                    table("C (c: INTEGER, z: INTEGER)", 10),
                    table("D (d: INTEGER)", 5),
                    table("U (u: INTEGER)", -1)));

    private static final QueryOptimizer ALONE =
            QueryOptimizer.standard().without(EnumSet.complementOf(EnumSet.of(JOIN_008)));

    /** Each column has as many values as the table has rows. */
    private static Declaration table(String heading, long rows) {
        Table table =
                (Table) Notation.parse("table " + heading + ";").declarations().get(0);
        if (rows < 0) {
            return table;
        }
        TableStatistics statistics = TableStatistics.ofRows(rows);
        for (TableColumn column : table.columns()) {
            statistics = statistics.withColumn(column.name().text(), ColumnStatistics.UNKNOWN.withDistinct(rows));
        }
        return table.withStatistics(statistics);
    }

    private static OptimizationResult optimize(QueryOptimizer optimizer, String query) {
        OptimizationResult result = optimizer.optimize(Notation.parseRelation(query), SYMBOLS);
        SameAnswer.over(SYMBOLS).withDatabases(10).check(result.original(), result.plan());
        return result;
    }

    private static RelNode bound(String query) {
        return Binder.bind(Notation.parseRelation(query), SYMBOLS).plan();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A ⨝ a = b B ⨝ x = c C                   | B ⨝ a = b (A ⨝ x = c C)
            A ⨝ a < b B ⨝ x = c C ⨝ y = d D         | (A ⨝ x = c C) ⨝ a < b (B ⨝ y = d D)
            A ⟕ a = b B ⨝ x = c C                   | A ⨝ x = c C ⟕ a = b B
            B ⟖ a = b A ⨝ x = c C                   | A ⨝ x = c C ⟕ a = b B
            A ▷ a = b B ⨝ x = c C                   | A ⨝ x = c C ▷ a = b B
            A ⨝ a = b B ⋉ x = c C                   | B ⨝ a = b (A ⋉ x = c C)
            A ⟕ a = c C ⟕ z = d D                   | A ⟕ a = c (C ⟕ z = d D)
            A ⟗ a = c C ⟗ z = d D                   | A ⟗ a = c (C ⟗ z = d D)
            C × D ⨝ c = a ∧ d = x A                 | C ⨝ c = a (A ⨝ d = x D)
            A × D ⨝ a = c C                         | D × (A ⨝ a = c C)
            A ⨝ a = b B ⨝ x = c ∧ 10 / z > x C      | B ⨝ a = b ∧ 10 / z > x (A ⨝ x = c C)
            A ⨝ a = b B ⨝ x + 1 = c C               | A ⨝ a = b B ⨝ x + 1 = c C
            """)
    void ordersJoinsOfEveryKind(String query, String expected) {
        assertThat(shape(optimize(ALONE, "π a (" + query + ")").plan())).isEqualTo(shape(bound(expected)));
    }

    /** Takes no notice of which side of an inner join is its left. */
    private static String shape(RelNode plan) {
        if (!(plan instanceof JoinNode join)) {
            return plan instanceof RelationNode scan
                    ? scan.name().toString()
                    : shape(plan.children().get(0));
        }
        List<String> sides = new ArrayList<>(List.of(shape(join.left()), shape(join.right())));
        if (join.kind() == Kind.THETA_JOIN || join.kind() == Kind.PRODUCT) {
            sides.sort(null);
        }
        return join.kind() + " " + join.expressions() + sides;
    }

    @Test
    void joinsOnAnEqualityThatOthersImply() {
        QueryOptimizer optimizer = ALONE.withEstimator((inputs, conditions) -> inputs.size() == 2
                ? OptionalDouble.of(inputs.toString().contains("A") ? 1e6 : 1)
                : OptionalDouble.empty());

        assertThat(shape(optimize(optimizer, "π a (C ⨝ c = a A ⨝ a = d D)").plan()))
                .isEqualTo(shape(bound("A ⨝ c = a ∧ a = d (C ⨝ c = d D)")));
    }

    @Test
    void knowsTheSizeOfAWithQuery() {
        assertThat(optimize(ALONE, "WITH w := { C } (A ⨝ a = b B ⨝ x = c w)")
                        .plan()
                        .toString())
                .contains("(A ⨝ A.x = w.c w)");
    }

    @Test
    void restoresTheHeadingAndTracesWhatItDid() {
        OptimizationResult result = optimize(ALONE, "A ⨝ a = b B ⨝ x = c C");

        assertThat(result.plan()).isEqualTo(bound("π a, x, b, y, c, z (B ⨝ a = b (A ⨝ x = c C))"));
        assertThat(result.trace())
                .map(RuleFiring::detail)
                .containsExactly("ordered 3 inputs by exact search: about 9 rows between the joins, not 95,000");
        assertThat(ALONE.explaining().optimize(result.plan(), SYMBOLS).trace()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A ⨝ a = b B ⨝ x = u U                              | no statistics give the size of U
            A ⨝ a = b ∧ Rand() < 0.5 B ⨝ x = c C               | Rand() is volatile
            SAMPLE 0.5 (A) ⨝ a = b B ⨝ x = c C                 | a SAMPLE with no SEED is volatile
            A ⟕ 10 / a = b B ⨝ x = c C                         | 10 / A.a may fail
            τ x (A) ⟕ a = b B ⋉ x = c C                        | its rows are in the order of a τ, which another order of joins would lose
            WITH w := { τ x (A) } (w ⟕ a = b B ⋉ x = c C)      | its rows are in the order of a τ, which another order of joins would lose
            """)
    void saysWhyItLeavesAnOrder(String query, String reason) {
        assertThat(reasons(ALONE, query)).containsExactly(reason);
    }

    @Test
    void leavesTheOrderToATargetThatChoosesItsOwn() {
        QueryOptimizer optimizer = ALONE.withTarget(Planner.of("PostgreSQL", Planner.Skill.JOIN_ORDER));

        assertThat(reasons(optimizer, "A ⨝ a = b B ⨝ x = c C"))
                .containsExactly("PostgreSQL chooses the order of joins itself");
        assertThat(optimize(
                                QueryOptimizer.standard()
                                        .withTarget(Planner.of("SQLite", Planner.Skill.JOIN_ORDER))
                                        .explaining(),
                                "U × B ⨝ u = a ∧ b = x A")
                        .declined())
                .map(DeclinedRewrite::toString)
                .contains("JOIN-007 an avoidable × stayed: SQLite chooses the order of joins itself");
    }

    @ParameterizedTest
    @CsvSource({
        "BARRIER (A ⨝ a = b B) ⨝ x = c C",
        "A LATERAL σ a = b (B) ⨝ x = c C",
        "U ⨝ U.u = V.u U AS V ⨝ U.u = W.u U AS W"
    })
    void seesNoRegionAcrossABarrierOrALateralAndNoneWithoutStatistics(String query) {
        assertThat(reasons(ALONE, query)).isEmpty();
    }

    private static List<String> reasons(QueryOptimizer optimizer, String query) {
        OptimizationResult result = optimize(optimizer.explaining(), query);
        assertThat(result.plan()).isSameAs(result.original());
        return result.declined().stream()
                .filter(declined -> declined.toString().startsWith(JOIN_008.id()))
                .map(DeclinedRewrite::reason)
                .toList();
    }

    /** The one join that discards rows is written last, and must come first. */
    @ParameterizedTest
    @CsvSource({
        "10, ⨝, exact",
        "30, ⨝, linearized",
        "30, ⟕, linearized",
        "30, ▷, linearized",
        "100, ⨝, linearized",
        "200, ⨝, greedy"
    })
    void ordersAStarByTheSearchThatItCanAfford(int points, String join, String method) {
        OptimizationResult result = star(points, point -> point == points - 1 ? "⨝" : join);

        assertThat(result.trace()).singleElement().asString().contains(points + 1 + " inputs by " + method);
        assertThat(result.plan().toString()).containsPattern("Hub ⨝ \\S+ = \\S+ P" + (points - 1));
        assertThat(result.plan().contains(Kind.PRODUCT)).isFalse();
    }

    @Test
    void ordersTheInnerJoinsOfARegionThatIsTooLargeForItsConflicts() {
        assertThat(star(70, point -> point < 65 ? "⟕" : "⨝").trace())
                .singleElement()
                .asString()
                .contains("6 inputs by exact");
    }

    private static OptimizationResult star(int points, IntFunction<String> joins) {
        List<Declaration> tables = new ArrayList<>();
        tables.add(table(
                IntStream.range(0, points)
                        .mapToObj(i -> "h" + i + ": INTEGER")
                        .collect(Collectors.joining(", ", "Hub (", ")")),
                1_000));
        StringBuilder query = new StringBuilder("Hub");
        for (int i = 0; i < points; i++) {
            tables.add(table("P%d (p%<d: INTEGER)".formatted(i), i == points - 1 ? 2 : 900));
            query.append(" %s h%d = p%<d P%<d".formatted(joins.apply(i), i));
        }
        SymbolTable symbols = SymbolTable.empty().with(tables);
        OptimizationResult result = ALONE.optimize(Notation.parseRelation(query.toString()), symbols);
        assertThat(result.plan().heading()).isEqualTo(result.original().heading());
        return result;
    }
}
