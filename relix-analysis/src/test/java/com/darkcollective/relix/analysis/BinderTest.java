package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.LimitException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A × C                         | A.id A.x C.x C.z
            A ⋈ C                         | A.id A.x C.z
            A ∘ C                         | A.id C.z
            A ÷ π x (C)                   | A.id
            A ⋉ A.x = C.x C               | A.id A.x
            A ⊔ C                         | A.id A.x C.z
            A ∪ C                         | A.id A.x
            ρ V (A)                       | V.id V.x
            ρ V (p, q) (A)                | V.p V.q
            ρ (id → x, x → id) (A)        | A.x A.id
            π X, x, id → k (a)            | a.x a.x k
            γ SUM(id), x (A)              | SUM(id) A.x
            """)
    void givesTheHeading(String query, String heading) {
        assertThat(Schemas.bind(query).heading().stream().map(Column::toString))
                .containsExactly(heading.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ idd = 1 (A)                      | 3  | unknown column idd; did you mean id?
            σ x = 1 (A × C)                    | 3  | column x is ambiguous: it fits A.x and C.x
            σ A.x = 1 (A × A)                  | 3  | two columns named A.x
            σ z = 1 (A ⋉ A.x = C.x C)          | 3  | unknown column z
            A × σ id = 1 (C)                   | 7  | unknown column id
            Nowhere                            | 1  | unknown relation Nowhere
            π Abss(x) (A)                      | 3  | unknown function Abss; did you mean Abs?
            σ s > 5 (S)                        |    | cannot compare STRING with INTEGER
            σ x = '5' (A)                      |    | cannot compare INTEGER with STRING
            σ d = 'soon' (S)                   | 7  | soon
            π s + 1 (S)                        |    | cannot compute STRING + INTEGER
            σ x (A)                            | 3  | a condition must be BOOLEAN
            σ x LIKE 'a' (A)                   | 3  | LIKE takes STRING
            A ∪ B                              |    | have 2 and 3 columns
            π s (S) ∪ π x (A)                  |    | cannot match S.s, which is STRING, with A.x
            A ÷ C                              |    | the divisor has a column z
            A × C ⋈ B                          |    | the shared name x is ambiguous
            ρ V (p) (A)                        | 1  | gives 1 names to 2 columns
            ρ (x → p, x → q) (A)               | 11 | renamed twice
            σ SUM(x) > 1 (A)                   | 3  | can stand only as a whole item of γ
            γ RANK() (A)                       | 3  | needs OVER
            V := { W }; W := { V }; query V;   | 20 | cyclic: V → W → V
            def f(n: NUMBER): relation := { f(n) }; query { f(1) };            | 33 | cyclic: f → f
            def f(x: NUMBER): relation := { σ id = x (A) }; query { f(1) };    | 40 | the parameter and the column A.x
            def f(n: NUMBER): relation := { σ z = n (A) }; query { C LATERAL f(1) }; | 35 | unknown column z
            """)
    void refusesWithThePlace(String query, Integer column, String problem) {
        assertThatThrownBy(() -> Schemas.bind(query)).isInstanceOfSatisfying(BindingException.class, error -> {
            assertThat(error.problem()).contains(problem);
            assertThat(error.location().isKnown()).isTrue();
            if (column != null) {
                assertThat(error.location().column()).isEqualTo(column);
            }
        });
    }

    @Test
    void eachOccurrenceOfATableHasItsOwnColumns() {
        assertThat(Schemas.bind("A × A").heading()).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void anUnnamedAggregateIsNamedByItsText() {
        SelectionNode having = (SelectionNode) Schemas.bind("σ sum(id) > 10 (γ x, SUM(id) (A))");
        assertThat(FreeColumns.of(having.predicate()))
                .containsExactly(having.heading().get(1));
    }

    @Test
    void aSetOperationWidensByExplicitCasts() {
        SetOperationNode union = (SetOperationNode) Schemas.bind("π x (A) ⊎ π big (S)");
        assertThat(union.heading().get(0).type()).isEqualTo(Type.BIGINT);
        assertThat(union.left().expressions().get(0)).isInstanceOf(CastOperand.class);
    }

    @Test
    void bindingABoundPlanGivesAnEquivalentOne() {
        Script script = Notation.parse("π C.x, A.x + 1 → x (σ EXISTS { σ B.x = A.x (B) } (A × C))");
        RelNode once =
                Binder.bind(script.queries().get(0), Schemas.symbols(script)).plan();
        assertThat(Binder.bind(once, Schemas.symbols(script)).plan())
                .isEqualTo(once)
                .isNotSameAs(once);
    }

    @Test
    void provenanceFollowsViewsAndRenamingButNotArithmetic() {
        BoundPlan bound = Schemas.bound("V := { π y → w, y + 1 → n (B) }; query { ρ R (p, q) (V) };");
        List<Column> heading = bound.plan().heading();
        assertThat(bound.annotations().provenance(heading.get(0)))
                .hasValueSatisfying(origin -> assertThat(
                                origin.table().name() + "." + origin.column().name())
                        .isEqualTo("B.y"));
        assertThat(bound.annotations().provenance(heading.get(1))).isEmpty();
    }

    @Test
    void aUsersFunctionIsTypedByItsDeclaration() {
        Script script = Notation.parse("π Score(x) → s (A)");
        SymbolTable symbols = Schemas.symbols(script)
                .with(ScalarFunction.of(
                        "Score", Typing.fixed(List.of(Type.BIGINT), Type.DOUBLE, FunctionTraits.PURE.asFailing())));
        RelNode plan = Binder.bind(script.queries().get(0), symbols).plan();
        assertThat(plan.heading().get(0).type()).isEqualTo(Type.DOUBLE);
        assertThat(plan.mayFail()).isTrue();
    }

    @Test
    void viewsThatDoubleAtEachLevelMeetTheLimitOnNodes() {
        String views = IntStream.range(0, 60)
                .mapToObj(i -> "V%d := { V%d ⊎ V%d };".formatted(i + 1, i, i))
                .collect(Collectors.joining());
        assertThatThrownBy(() -> Schemas.bind("V0 := { A };" + views + "query V60;"))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("1,000,000 nodes");
    }
}
