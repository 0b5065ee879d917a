package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.Planner.Skill;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.RuleFiring;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What statistics and a target decide about WITH queries. */
class SharedWithCostsTest {
    private static final Planner LOOPS = Planner.of(
            "the target", Skill.JOIN_ORDER, Skill.HASH_JOINS, Skill.FILTER_PLACEMENT, Skill.SUBQUERY_LOOKUPS);
    private static final String STAR =
            "σ year = 7 (days) ⨝ days.day = sales.day sales ⨝ sales.item = items.item σ brand = 1 (items)";
    private static final String YEARS = """
            WITH w := { γ year, item, COUNT(*) → n (days ⨝ days.day = sales.day sales) }
            (σ year = 7 (ρ a (w)) ⨝ a.item = b.item σ year = 8 (ρ b (w)))""";

    private static final Table DAYS = table("days", 73_000, "day", values(73_000), "year", values(200));
    private static final Table ITEMS = table("items", 2_000, "item", values(2_000), "brand", values(500));
    private static final Table SALES = table("sales", 240_000, "day", values(1_800), "item", values(2_000));

    private static ColumnStatistics values(int count) {
        return ColumnStatistics.UNKNOWN.withNulls(0).withDistinct(count).withHistogram(List.of(0L, (long) count));
    }

    private static Table table(
            String name, long rows, String first, ColumnStatistics ofFirst, String second, ColumnStatistics ofSecond) {
        return Table.of(
                        name,
                        new TableColumn(Name.of(first), Type.INTEGER, true),
                        new TableColumn(Name.of(second), Type.INTEGER, true))
                .withNoOtherIndex()
                .withStatistics(
                        TableStatistics.ofRows(rows).withColumn(first, ofFirst).withColumn(second, ofSecond));
    }

    private static OptimizationResult optimize(String query, Planner target, Table sales) {
        SymbolTable symbols = SymbolTable.of(DAYS, ITEMS, sales);
        OptimizationResult result = QueryOptimizer.standard()
                .withTarget(target)
                .explaining()
                .optimize(Notation.parseRelation(query), symbols);
        Soundness.check(result, symbols, 10);
        return result;
    }

    private static List<String> fired(String query, Planner target, Table sales) {
        return optimize(query, target, sales).trace().stream()
                .map(RuleFiring::code)
                .filter(code -> code.startsWith("WITH"))
                .toList();
    }

    @Test
    void storesAFilteredCalendarApart() {
        assertThat(optimize(STAR, LOOPS, SALES).plan().toString())
                .startsWith("WITH days_1 := { BARRIER (σ days.year = 7 (days)) }");
    }

    @Test
    void storesNothingWhereNoLoopThreatens() {
        assertThat(fired(STAR, Planner.NONE, SALES)).isEmpty();
        assertThat(fired(STAR, LOOPS, SALES.withUnique("day", "item"))).isEmpty();
        assertThat(optimize(STAR.replace("brand = 1", "brand > 1"), LOOPS, SALES)
                        .declined())
                .map(DeclinedRewrite::toString)
                .contains(
                        "WITH-004 the filtered rows of days were not stored apart: the target still expects too many rows for nested loops");
    }

    @Test
    void storesACopyForEachReaderOfAPlannerThatLoops() {
        assertThat(fired(YEARS, LOOPS, SALES)).containsExactly("WITH-002");
        assertThat(Trees.operators(optimize(YEARS, LOOPS, SALES).plan()))
                .filteredOn(BarrierNode.class::isInstance)
                .hasSize(2);
    }

    @Test
    void sharesOneScanWhereThatIsCheaper() {
        assertThat(fired(YEARS, Planner.NONE, SALES)).containsExactly("WITH-001");
    }

    @Test
    void leavesAJoinThatThePlannerCannotSearch() {
        String joins = IntStream.range(1, 12)
                .mapToObj(i -> " ⨝ d%d.day = sales.day ρ d%d (days)".formatted(i, i))
                .collect(Collectors.joining());
        String query = "WITH w := { π item (sales" + joins + ") } (σ item = 1 (w) ⊎ σ item = 2 (w))";
        assertThat(QueryOptimizer.standard()
                        .withTarget(LOOPS)
                        .explaining()
                        .optimize(Notation.parseRelation(query), SymbolTable.of(DAYS, SALES))
                        .declined())
                .anyMatch(declined -> declined.toString().contains("does not try every order"));
    }
}
