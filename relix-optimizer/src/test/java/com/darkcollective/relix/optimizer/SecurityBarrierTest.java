package com.darkcollective.relix.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing outside a barrier that could fail, overflow or keep a log is ever given a hidden row. */
class SecurityBarrierTest {
    private static final String TABLES = """
            table Pay (owner: STRING, amount: INTEGER) := [
            | owner | amount     |
            | ada   | 10         |
            | ada   | 20         |
            | ben   | 0          |
            | ben   | 2000000000 |
            ];
            table Me (name: STRING) := [
            | name |
            | ada  |
            ];
            """;

    /** The guard is a join, so a filter that crossed would reach the scan before it. */
    private static final String VIEW =
            "Mine := { BARRIER (π owner, amount, amount * 2 → twice (Pay ⋉ owner = name Me)) };";

    private final List<Object> logged = new ArrayList<>();

    private SymbolTable symbols(String declarations) {
        return SymbolTable.of(Notation.parse(TABLES + declarations))
                .with(ScalarFunction.of("Spy", Typing.fixed(List.of(Type.INTEGER), Type.BOOLEAN, FunctionTraits.PURE))
                        .implementedBy((arguments, type) -> logged.add(arguments.get(0))))
                .with(ScalarFunction.of(
                                "Quiet",
                                Typing.fixed(List.of(Type.INTEGER), Type.BOOLEAN, FunctionTraits.PURE.asLeakproof()))
                        .implementedBy((arguments, type) -> true));
    }

    private static OptimizationResult optimize(String query, SymbolTable symbols) {
        return QueryOptimizer.standard().explaining().optimize(Notation.parseRelation(query), symbols);
    }

    private static List<List<Object>> run(String query, SymbolTable symbols) {
        return ReferenceEvaluator.over(symbols)
                .evaluate(optimize(query, symbols).plan())
                .rows();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Spy(amount)", "amount * 2 > 0", "100 / amount > 0", "twice > 0"})
    void aFilterSeesOnlyVisibleRows(String filter) {
        assertThat(run("π amount (σ " + filter + " (Mine))", symbols(VIEW)))
                .containsExactly(List.of(10L), List.of(20L));
        assertThat(logged).isSubsetOf(10L, 20L);
    }

    @Test
    void withoutTheBarrierTheSameFilterLeaks() {
        SymbolTable open = symbols(VIEW.replace("BARRIER", ""));
        run("π amount (σ Spy(amount) (Mine))", open);
        assertThat(logged).contains(2_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"amount > 15", "amount IS NULL ∨ owner ∈ {'ada', 'ben'}", "Quiet(amount)", "owner = Lower($1)"})
    void aLeakproofFilterReachesTheScan(String filter) {
        OptimizationResult result = optimize("σ " + filter + " (Mine)", symbols(VIEW));
        assertThat(result.trace()).map(RuleFiring::code).contains("BARRIER-001");
        assertThat(result.declined()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "amount > 0.0000000000000000000000000001",
                "amount ∈ {1, 2.5}",
                "NullIf(amount, 0.5) IS NULL",
                "CASE WHEN amount = 0 THEN $1 ELSE amount END = 1",
                "amount = Coalesce($1, 5)",
                "amount = $1 % 2",
                "CASE WHEN amount > 5 THEN amount ELSE 0.0000000000000000000000000000001 END IS NULL",
                "Coalesce(amount, CAST($1 AS NUMBER)) IS NULL",
                "Left(owner, amount) = 'a'",
                "Substring(owner, amount) = 'a'",
                "Lower(owner) = 'ada'",
                "CAST(amount AS STRING) = '1'",
                "amount = 1 // $1"
            })
    void whatAnEngineCouldMakeFailStaysOutside(String filter) {
        OptimizationResult result = optimize("σ " + filter + " (Mine)", symbols(VIEW));
        assertThat(result.trace()).map(RuleFiring::code).doesNotContain("BARRIER-001");
        assertThat(result.declined())
                .singleElement()
                .satisfies(declined -> assertThat(declined.reason()).endsWith("is not leakproof"));
    }

    @ParameterizedTest
    @CsvSource({"amount, true", "1 // (amount - 1), false"})
    void anOuterColumnEntersOnlyIfNothingComputesIt(String outer, boolean enters) {
        OptimizationResult result = optimize(
                "π SCALAR { γ COUNT(*) (σ CASE WHEN amount > 5 THEN boom ELSE 1 END = 1 (Mine)) } (ρ o (π " + outer
                        + " → boom (Pay)))",
                symbols(VIEW));
        assertThat(result.trace().stream().anyMatch(firing -> firing.code().equals("BARRIER-001")))
                .isEqualTo(enters);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Pay",
                "Pay AS p",
                "Pay[amount]",
                "Everything",
                "above(-1)",
                "WITH w := { Pay } (w ∩ w)",
                "WITH Me := { π owner → name (Pay) } (Pay ⋉ owner = name Me)",
                "π SCALAR { γ MAX(amount) (σ Spy(amount) (Pay)) } → amount (Me) ∪ π amount (Pay)"
            })
    void aRowFilterGuardsEveryUseOfItsTable(String use) {
        SymbolTable symbols = symbols(
                        "Everything := { Pay }; def above(n: INTEGER): relation := { σ amount > n (Pay) };")
                .withRowFilter(RelationName.of("pay"), Notation.parseExpression("Pay.owner = ANY { Me }"));
        assertThat(run("π amount (σ Spy(amount) ∧ amount * 2 > 0 (" + use + "))", symbols))
                .containsExactlyInAnyOrder(List.of(10L), List.of(20L));
        assertThat(logged).isSubsetOf(10L, 20L);
    }

    @Test
    void optimizingAgainDoesNotAddTheFilterAgain() {
        SymbolTable symbols =
                symbols("").withRowFilter(RelationName.of("Pay"), Notation.parseExpression("owner = 'ada'"));
        RelNode once = optimize("π amount (Pay)", symbols).plan();
        assertThat(QueryOptimizer.standard().optimize(once, symbols).plan()).isEqualTo(once);
    }

    @Test
    void aRowFilterThatDoesNotBindIsRefusedAtOnce() {
        assertThatThrownBy(
                        () -> symbols("").withRowFilter(RelationName.of("Pay"), Notation.parseExpression("tenant = 1")))
                .hasMessageContaining("unknown column tenant");
    }
}
