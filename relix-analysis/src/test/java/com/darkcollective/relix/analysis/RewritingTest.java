package com.darkcollective.relix.analysis;

import static com.darkcollective.relix.ast.build.Plans.column;
import static com.darkcollective.relix.ast.build.Plans.relation;
import static com.darkcollective.relix.ast.build.Plans.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program does with bound plans of its own. */
class RewritingTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
                    V := { π id (T) };
                    W := { σ id > 0 (V) };
                    def above(n: INTEGER): relation := { π id (σ id > n (T)) };
                    def all(): relation := { V };
                    """))
            .with(Table.of("T", TableColumn.of("id", Type.INTEGER), TableColumn.of("tenant", Type.INTEGER))
                    .withPrimaryKey("id")
                    .withRows(List.of(List.of(1, 7), List.of(2, 8))));

    private static RelNode bind(String query) {
        return Binder.bind(Notation.parseRelation(query), SYMBOLS).plan();
    }

    private static List<List<Object>> rows(RelNode plan) {
        return ReferenceEvaluator.over(SYMBOLS).evaluate(plan).rows();
    }

    @ParameterizedTest
    @ValueSource(strings = {"π id (T)", "V", "W AS w", "above(0)", "all()", "π f.id (V LATERAL above(V.id - 1) AS f)"})
    void aRewriteWithinABodySurvivesBindingAndPrinting(String query) {
        RelNode filtered = Trees.rewrite(
                bind(query),
                node -> node instanceof RelationNode
                        ? relation(node).where(column("tenant").eq(8)).build()
                        : node);
        RelNode moved = Trees.rewriteExpressions(
                Binder.bind(filtered, SYMBOLS).plan(),
                each -> each.equals(LiteralOperand.of(8)) ? LiteralOperand.of(7) : each);

        assertThat(rows(filtered)).containsExactly(List.of(2L));
        assertThat(rows(Notation.parseRelation(filtered.toString()))).containsExactly(List.of(2L));
        assertThat(rows(moved)).containsExactly(List.of(1L));
        assertThat(rows(Notation.parseRelation(moved.toString()))).containsExactly(List.of(1L));
    }

    @Test
    void aColumnOfAnotherPlanHasNoProvenance() {
        BoundPlan bound = Binder.bind(table("T").build(), SYMBOLS);

        assertThat(bound.annotations().provenance(bound.plan().heading().get(0)))
                .isPresent();
        assertThat(bound.annotations().provenance(bind("T").heading().get(0))).isEmpty();
    }

    @Test
    void anUnboundPlanHasNoHeading() {
        assertThatIllegalStateException().isThrownBy(table("T").build()::heading);
    }

    @Test
    void listsTheParametersWithTheirTypes() {
        assertThat(Trees.parameters(bind("λ $2 (σ id = $1 ∨ tenant = $1 (T))")))
                .map(Object::toString)
                .containsExactly("CAST($1 AS INTEGER IMPLICIT)", "CAST($2 AS BIGINT IMPLICIT)");
    }

    @Test
    void aCollectionGivesTheMembersOfASet() {
        assertThat(rows(table("V").where(column("id").in(List.of(2, 3))).build()))
                .containsExactly(List.of(2L));
    }

    @Test
    void aRowFilterCannotTakeTheQuerysParameters() {
        assertThatThrownBy(() -> SYMBOLS.withRowFilter(RelationName.of("T"), Notation.parsePredicate("tenant = $1")))
                .hasMessageContaining("a row filter cannot have a parameter");
        SymbolTable withView = SYMBOLS.with(
                Notation.parse("table U (w: INTEGER); P := { σ w = $1 (U) }").declarations());
        assertThatThrownBy(() -> withView.withRowFilter(RelationName.of("T"), Notation.parsePredicate("EXISTS { P }")))
                .hasMessageContaining("a row filter cannot have a parameter");
    }
}
