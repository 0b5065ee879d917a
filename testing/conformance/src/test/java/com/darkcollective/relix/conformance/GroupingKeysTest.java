package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GROUPING keeps its keys, whatever the rules make of their expressions. */
class GroupingKeysTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            A := [
            | x |
            | --- |
            | 7 |
            ];
            """));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            γ x, CASE WHEN 1 = 1 THEN x END → y, GROUPING(x) → g GROUPING SETS {(2), (1)} (A) | GROUPING(#1) | NULL,7,1; 7,NULL,0
            γ NullIf(x, 2) → p, NullIf(x, 1 + 1) → q, GROUPING(NullIf(x, 1 + 1), NullIf(x, 2)) → g GROUPING SETS {(1), (2)} (A) | GROUPING(#2, #1) | 7,NULL,2; NULL,7,1
            γ SCALAR { γ MAX(x) (A) } → p, SCALAR { γ MAX(x) (σ TRUE (A)) } → q, GROUPING(SCALAR { γ MAX(x) (A) }) → g GROUPING SETS {(2), (1)} (A) | GROUPING(#1) | NULL,7,1; 7,NULL,0
            γ 1 + 1 → p, 2 → q, GROUPING(2) → g GROUPING SETS {(1), (2)} (A) | GROUPING(#2) | 2,NULL,1; NULL,2,0
            π x, g (γ COUNT(*) → n, x, GROUPING(x) → g GROUPING SETS {(2), ()} (A)) | GROUPING(A.x) | 7,0; NULL,1
            γ x, x → y, GROUPING(x) → g GROUPING SETS {(1), (2), ()} (A) | GROUPING(A.x) | 7,NULL,0; NULL,7,0; NULL,NULL,1
            γ x, x → y, Abs(x) → z, GROUPING(#1#3) → g GROUPING SETS {(1), (2), (3)} (A) | GROUPING(#1#3) | 7,NULL,NULL,0; NULL,7,NULL,1; NULL,NULL,7,0
            σ y IS NULL (γ x, CASE WHEN 1 = 1 THEN x END → y, GROUPING(x) → g GROUPING SETS {(2), (1)} (A)) | GROUPING(#1) | 7,NULL,0
            γ x, GROUPING(#1) → g (A) | GROUPING(A.x) | 7,0
            """)
    void thePlanItsTextAndItsSqlGiveTheSameRows(String query, String printedAs, String rows) {
        RelNode original = Notation.parseRelation(query);
        RelNode plan = QueryOptimizer.standard().optimize(original, SYMBOLS).plan();
        assertThat(plan.toString()).contains(printedAs);
        RelNode reread = Notation.parseRelation(plan.toString());
        assertThat(Binder.bind(reread, SYMBOLS).plan()).isEqualTo(plan);
        for (RelNode form : List.of(original, plan, reread)) {
            assertRows(ReferenceEvaluator.over(SYMBOLS).evaluate(form).rows(), rows, form.toString());
        }
        for (SqlDialect dialect : Engines.enabled()) {
            Engine engine = Engines.of(dialect);
            engine.load(SYMBOLS);
            String sql = Sql.writer(dialect).write(plan).text();
            assertRows(engine.query(sql), rows, dialect + ": " + sql);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"γ x, GROUPING(#2) (A)", "γ x, GROUPING(#3) (A)", "γ x, SUM(#1) (A)", "γ x, GROUPING(x + 1) (A)"
            })
    void onlyGroupingNamesKeysAndOnlyKeys(String query) {
        assertThatThrownBy(() -> Binder.bind(Notation.parseRelation(query), SYMBOLS))
                .isInstanceOf(BindingException.class)
                .hasMessageMatching(
                        "<text>:1:\\d+: (GROUPING takes only keys of its γ|SUM takes no positions of keys)");
    }

    private static void assertRows(List<? extends List<?>> actual, String expected, String what) {
        assertThat(actual)
                .as(what)
                .map(row -> row.stream()
                        .map(value -> value == null
                                ? "NULL"
                                : new BigDecimal(value.toString())
                                        .stripTrailingZeros()
                                        .toPlainString())
                        .collect(Collectors.joining(",")))
                .containsExactlyInAnyOrder(expected.split("; "));
    }
}
