package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertyDeriverTest {
    private final PropertyDeriver properties = new PropertyDeriver();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A                                             | true
            π x (A)                                       | false
            π id → k (A)                                  | true
            B                                             | false
            σ id > 0 (B)                                  | true
            C                                             | false
            δ (C)                                         | true
            γ x, COUNT(*) (C)                             | true
            π n (γ x, COUNT(*) → n (C))                   | false
            C ∪ C                                         | true
            A ⊎ A                                         | false
            A × δ (C)                                     | true
            A × C                                         | false
            A ⋉ A.x = C.x C                               | true
            π A.id (A ⟕ A.x = B.id B)                     | true
            π A.id (A ⟕ A.x = B.x B)                      | false
            π A.id (B ⟕ A.x = B.id A)                     | false
            π A.id (A ⟖ A.x = B.id B)                     | false
            π ∅ (A) ⟗ 1 = 0 λ 1 (C)                       | false
            V := { A }; π id (V)                          | true
            V := { C }; V                                 | false
            C × A                                          | false
            A ⋈ δ (C) × A AS L                             | true
            A[x]                                          | false
            A ⋈ δ (C)                                     | true
            A ⋈ C                                         | false
            C ⋈ A                                         | false
            π x, id (A ⋈ δ (C))                           | false
            π z, x, id (A ⋈ δ (C))                        | true
            ρ V (A ⋈ δ (C))                               | true
            ρ V (C)                                       | false
            C ÷ π z (C)                                   | true
            RECURSIVE r := { C } THEN { r }               | true
            RECURSIVE r := { C } THEN ALL { σ FALSE (r) } | false
            WITH w := { C } (A)                           | true
            λ 2 (A)                                       | true
            λ 2 (C)                                       | false
            γ x GROUPING SETS {(1), (1)} (C)              | false
            π id (γ id, x (A))                            | true
            π id (B)                                      | false
            π id (σ id IS NOT NULL (ρ V (B)))             | true
            σ id > 0 ∨ x > 0 (B)                          | false
            π A.id (B ⨝ A.x = B.id A)                     | true
            π A.id (B ⟖ A.x = B.id A)                     | true
            π A.id (A ⨝ B.id = A.x B)                     | true
            π A.id (A ⨝ B.id = B.x B)                     | false
            π A.id (A ⨝ B.id = B.x + A.x B)               | false
            π A.id (A ⨝ B.id = CAST(Rand() AS INTEGER) B) | false
            π A.id (A × λ 1 (C))                          | true
            π A.id (λ 1 (C) × A)                          | true
            π A.id (C ⟕ TRUE λ 1 (A))                     | false
            π A.id, L.id (A × A AS L)                     | true
            π A.id, B.id (A × B)                          | false
            π A.id, B.id (B × A)                          | false
            """)
    void knowsWhatHasNoDuplicates(String query, boolean duplicateFree) {
        assertThat(properties.isDuplicateFree(Schemas.bind(query))).isEqualTo(duplicateFree);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            γ COUNT(*) (C)                 | true
            σ id = 5 (B)                   | true
            λ 1 (C)                        | true
            σ x = 5 (A)                    | false
            σ id = x (A)                   | false
            γ x, COUNT(*) (C)              | false
            σ 5 = id (B)                   | true
            σ x = id (A)                   | false
            σ id > 5 (A)                   | false
            λ 2 (C)                        | false
            λ $1 (C)                       | false
            VALUES (v: INTEGER) {(1)}      | true
            VALUES (v: INTEGER) {(1), (2)} | false
            """)
    void knowsWhatHasAtMostOneRow(String query, boolean atMostOne) {
        assertThat(properties.hasAtMostOneRow(Schemas.bind(query))).isEqualTo(atMostOne);
    }

    @Test
    void aKeyAndAMatchAreProvedOnlyOfTheirOwnColumns() {
        RelNode table = Schemas.bind("A");
        assertThat(properties.isKey(table, Schemas.columns(table, "A.id"))).isTrue();
        assertThat(properties.isUnique(table, Schemas.columns(table, "A.x"))).isFalse();

        JoinNode join = (JoinNode) Schemas.bind("C ⨝ z = id A");
        assertThat(properties.matchesAtMostOnce(join, JoinSides.Side.RIGHT)).isTrue();
        assertThat(properties.matchesAtMostOnce(join, JoinSides.Side.LEFT)).isFalse();

        JoinNode product = (JoinNode) Schemas.bind("A × λ 1 (C)");
        assertThat(properties.matchesAtMostOnce(product, JoinSides.Side.RIGHT)).isTrue();
        assertThat(properties.matchesAtMostOnce(product, JoinSides.Side.LEFT)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "id"})
    void givesUpOnNullsFarDownAPlan(String column) {
        RelNode deep = Schemas.bind("δ ".repeat(500) + "(A)");
        Operand reference = new AttributeOperand(
                Schemas.columns(deep, "A." + column).iterator().next(), SourceLocation.NONE);
        assertThat(properties.isNotNull(deep, reference)).isFalse();
    }

    @Test
    void givesUpOnNullsInALargeExpression() {
        RelNode sum = Schemas.bind("π " + "1 + ".repeat(300) + "1 → v (A)");
        assertThat(properties.isNotNull(sum.children().get(0), sum.expressions().get(0)))
                .isFalse();
    }

    @Test
    void aNullableUniqueColumnIsNoKey() {
        RelNode table = Schemas.bind("B");
        assertThat(properties.isUnique(table, Schemas.columns(table, "B.id"))).isTrue();
        assertThat(properties.isKey(table, Schemas.columns(table, "B.id"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A                                          | A.id | true
            A                                          | A.x  | false
            σ x > 1 (A)                                | A.x  | true
            A ⨝ A.x = z C                              | C.z  | true
            C ⟕ A.x = z A                              | A.id | false
            A ⟕ A.x = z C                              | A.x  | false
            A ▷ A.x = z C                              | A.x  | false
            π Coalesce(x, 0) + id → v (A)              | v    | true
            γ COUNT(x) → n, SUM(id) → s (A)            | n    | true
            γ COUNT(x) → n, SUM(id) → s (A)            | s    | false
            A ⊎ C                                      | A.id | false
            π x IS DISTINCT FROM 1 → v (A)             | v    | true
            π x = 1 → v (A)                            | v    | false
            π id = 1 → v (A)                           | v    | true
            π id + x → v (A)                           | v    | false
            π id + NULL → v (A)                        | v    | false
            π 1 /? id → v (A)                          | v    | false
            π Coalesce(x, x) → v (A)                   | v    | false
            π NullIf(id, 1) → v (A)                    | v    | false
            π x IS NULL → v (A)                        | v    | true
            C ⨝ A.x = z A                              | A.id | true
            A ⟖ A.x = z C                              | A.id | false
            A ⋉ A.x = z C                              | A.x  | true
            A ⨝ A.x = 1 ∨ z = 1 C                      | A.x  | false
            WITH w := { C } (A)                        | A.id | true
            WITH w := { C } (A)                        | A.x  | false
            τ x (A)                                    | A.id | true
            τ x (A)                                    | A.x  | false
            σ id > 1 (A)                               | A.x  | false
            ω RANK() OVER (ORDER BY x) → r (A)         | A.id | true
            ω RANK() OVER (ORDER BY x) → r (A)         | r    | true
            ω SUM(x) OVER () → r (A)                   | r    | false
            VALUES (v: INTEGER) {(1), (2)}             | v    | true
            VALUES (v: INTEGER) {(1), (NULL)}          | v    | false
            γ id, COUNT(*) (A)                         | A.id | true
            γ id, COUNT(*) GROUPING SETS {(1), ()} (A) | A.id | false
            A ⊎ A                                      | A.id | true
            π x → id (C) ⊎ π id (A)                    | id   | false
            π id → v (A) ⊔ π id → w (A)                | v    | false
            V := { A }; V                              | V.id | true
            V := { A }; V                              | V.x  | false
            """)
    void knowsWhatIsNeverNull(String query, String column, boolean notNull) {
        RelNode relation = Schemas.bind(query);
        Operand reference = new AttributeOperand(
                Schemas.columns(relation, column).iterator().next(), SourceLocation.NONE);
        assertThat(properties.isNotNull(relation, reference)).isEqualTo(notNull);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A × C                                              | A.id | A.x  | true
            A × C                                              | A.x  | A.id | false
            B × C                                              | B.id | B.x  | false
            σ id > 0 (B)                                       | B.id | B.x  | true
            π z, A.x (C ⨝ z = A.id A)                          | C.z  | A.x  | true
            π z, A.x (C ⟕ z > A.id A)                          | C.z  | A.x  | false
            C ⟕ z > A.id A                                     | A.id | A.x  | true
            σ x = 1 (C)                                        | C.z  | C.x  | true
            A ⟕ A.x = z σ x = 1 (C)                            | C.z  | C.x  | false
            σ x = 1 (C) ⟖ A.x = z A                            | C.z  | C.x  | false
            σ x = 1 (C) ⟗ A.x = z A                            | C.z  | C.x  | false
            π z, z + 1 → v (C)                                 | C.z  | v    | true
            π z, z + Rand() → v (C)                            | C.z  | v    | false
            A ⟕ TRUE π z, Coalesce(z, 0) → v (C)               | C.z  | v    | false
            π d, CAST(d AS STRING) → v (VALUES (d: NUMBER) {(1.0), (1.00)}) | d | v | false
            γ z, COUNT(*) → n (C) × A                          | C.z  | n    | true
            γ z, x, COUNT(*) → n (C)                           | C.z  | n    | false
            γ id, x GROUPING SETS {(1, 2), (1)} (A)            | A.id | A.x  | false
            A LATERAL (γ z, SUM(A.id + C.x) → n (C))           | C.z  | n    | false
            V := { A × π z (C) }; V                            | V.id | V.x  | true
            A ⊎ A                                              | A.id | A.x  | false
            """)
    void knowsWhatAColumnDetermines(String query, String from, String to, boolean determines) {
        RelNode relation = Schemas.bind(query);
        assertThat(properties.determines(relation, Schemas.columns(relation, from), column(relation, to)))
                .isEqualTo(determines);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A ⨝ A.x = z C                                | A.x  | C.z  | true
            A ⟕ A.x = z C                                | A.x  | C.z  | false
            A ⨝ A.x = z ∨ A.id = 1 C                     | A.x  | C.z  | false
            A ⨝ A.id = z C                               | C.z  | A.x  | false
            π A.x, B.x → v (A ⨝ A.x = z C ⨝ z = B.x B)   | A.x  | v    | true
            A ⟕ TRUE σ x = z (C)                         | C.x  | C.z  | true
            A LATERAL (C ⟕ C.x = B.x σ B.x = A.id (B))   | A.id | B.x  | false
            A OUTER LATERAL (π A.id → v (C))             | A.id | v    | false
            A OUTER LATERAL (σ z = A.id (C))              | A.id | C.z  | false
            γ x, z GROUPING SETS {(1), (2)} (σ x = z (C)) | C.x | C.z  | false
            """)
    void knowsWhichColumnsAreEqual(String query, String first, String second, boolean equal) {
        RelNode relation = Schemas.bind(query);
        assertThat(properties.areEqual(relation, column(relation, first), column(relation, second)))
                .isEqualTo(equal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A                                         | false
            π x (λ 3 (τ x (A)))                       | true
            γ x (τ x (A))                             | false
            τ x (A) ⟕ TRUE C                          | true
            C ⟕ TRUE τ x (A)                          | false
            V := { τ x (A) }; V                       | true
            WITH w := { τ x (A) } (WITH v := { w } (v)) | true
            WITH w := { τ x (A) } (C ⋉ TRUE w)        | false
            """)
    void knowsWhatMayBeSorted(String query, boolean sorted) {
        assertThat(properties.mayBeSorted(Schemas.bind(query))).isEqualTo(sorted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            F                        | 1000
            σ d < 1 (F)              | 333
            σ id = 1 (D)             | 1
            F ⨝ d = id σ id = 1 (D)  | 20
            λ 5 (F ⊎ F)              | 5
            F × U                    |
            """)
    void estimatesRowsFromStatistics(String query, Double rows) {
        SymbolTable symbols = SymbolTable.of(
                Table.of("F", new TableColumn(Name.of("d"), Type.INTEGER, false))
                        .withStatistics(TableStatistics.ofRows(1000)),
                Table.of("D", TableColumn.of("id", Type.INTEGER))
                        .withPrimaryKey("id")
                        .withStatistics(TableStatistics.ofRows(50)),
                Table.of("U", TableColumn.of("u", Type.INTEGER)));
        assertThat(properties
                        .estimatedRows(Binder.bind(Notation.parseRelation(query), symbols)
                                .plan())
                        .stream()
                        .map(Math::rint)
                        .boxed())
                .containsExactlyElementsOf(Stream.ofNullable(rows).toList());
    }

    private static Column column(RelNode relation, String name) {
        return Schemas.columns(relation, name).iterator().next();
    }
}
