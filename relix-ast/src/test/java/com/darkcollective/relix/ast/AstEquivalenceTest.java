package com.darkcollective.relix.ast;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AstEquivalenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            σ a > 1 (R)           | select   A>1 ( r )
            γ SUM(x) → t (R AS q) | γ sum(X) → T (R AS Q)
            π `a` (R)             | π a (R)
            """)
    void ignoresPlaceAndLetterCase(String first, String second) {
        assertThat(Notation.parseRelation(first))
                .isEqualTo(Notation.parseRelation(second))
                .hasSameHashCodeAs(Notation.parseRelation(second));
    }

    @Test
    void tellsApartEverySetting() {
        List<RelNode> plans = Stream.of(
                        "R",
                        "s.R",
                        "R AS t",
                        "R[]",
                        "R[a]",
                        "f(1)",
                        "f(2)",
                        "R ∪ S",
                        "S ∪ R",
                        "R ⊎ S",
                        "R LATERAL S",
                        "R OUTER LATERAL S",
                        "π a (R)",
                        "π `A` (R)",
                        "π a#2 (R)",
                        "π R.a (R)",
                        "π a → b (R)",
                        "π 1 (R)",
                        "π 1.0 (R)",
                        "π 1.00 (R)",
                        "π BIGINT '1' (R)",
                        "π 'a' (R)",
                        "π 'A' (R)",
                        "π a / b (R)",
                        "π a /? b (R)",
                        "π $1 (R)",
                        "π $2 (R)",
                        "π CAST(a AS REAL) (R)",
                        "π CAST(a AS DOUBLE) (R)",
                        "σ a ∧ b (R)",
                        "σ b ∧ a (R)",
                        "σ a ∈ {1} (R)",
                        "σ a ∉ {1} (R)",
                        "σ a LIKE b (R)",
                        "σ a LIKE b ESCAPE '!' (R)",
                        "σ a = ANY { R } (R)",
                        "σ a = ALL { R } (R)",
                        "σ a = ALL { S } (R)",
                        "τ a (R)",
                        "τ a NULLS FIRST (R)",
                        "λ 1 (R)",
                        "λ 1, 1 (R)",
                        "SAMPLE 0.5 (R)",
                        "SAMPLE 0.5 SEED 1 (R)",
                        "γ a (R)",
                        "γ a GROUPING SETS {(1)} (R)",
                        "γ f(DISTINCT a) (R)",
                        "γ f(a ORDER BY b) (R)",
                        "γ f(a) FILTER (WHERE b) (R)",
                        "ω f() OVER (PARTITION BY a) (R)",
                        "ω f() OVER (ORDER BY a) (R)",
                        "ρ V (R)",
                        "ρ W (R)",
                        "∅ (a: DATE)",
                        "∅ (a: TIME)")
                .map(Notation::parseRelation)
                .toList();
        for (RelNode plan : plans) {
            assertThat(plans)
                    .filteredOn(other -> AstEquivalence.equivalent(plan, other))
                    .hasSize(1);
        }
    }

    @Test
    void pairsTheColumnsThatTwoPlansDefine() {
        assertThat(filtered(0, 0)).isEqualTo(filtered(2, 0)).hasSameHashCodeAs(filtered(2, 0));
        assertThat(filtered(0, 0)).isNotEqualTo(filtered(2, 1));
    }

    @Test
    void comparesFreeColumnsByIdentity() {
        Column column = flag(0);
        assertThat(reference(column)).isEqualTo(reference(column)).isNotEqualTo(reference(flag(1)));
    }

    /** A selection by one of two columns that have the same name. */
    private static RelNode filtered(int firstId, int tested) {
        List<Column> heading = List.of(flag(firstId), flag(firstId + 1));
        return new SelectionNode(
                Predicates.of(reference(heading.get(tested))),
                ValuesNode.empty(heading, SourceLocation.NONE),
                SourceLocation.NONE);
    }

    private static Column flag(int id) {
        return new Column(id, null, Name.of("x"), Type.BOOLEAN);
    }

    private static Operand reference(Column column) {
        return new AttributeOperand(column, SourceLocation.NONE);
    }
}
