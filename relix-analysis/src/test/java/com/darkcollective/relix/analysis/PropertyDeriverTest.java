package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertyDeriverTest {
    private final PropertyDeriver properties = new PropertyDeriver();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A                               | true
            π x (A)                         | false
            π id → k (A)                    | true
            B                               | false
            σ id > 0 (B)                    | true
            C                               | false
            δ (C)                           | true
            γ x, COUNT(*) (C)               | true
            π n (γ x, COUNT(*) → n (C))     | false
            C ∪ C                           | true
            A ⊎ A                           | false
            A × δ (C)                       | true
            A × C                           | false
            A ⋉ A.x = C.x C                 | true
            π A.id (A ⟕ A.x = B.id B)       | true
            π A.id (A ⟕ A.x = B.x B)        | false
            π A.id (B ⟕ A.x = B.id A)       | false
            π A.id (A ⟖ A.x = B.id B)       | false
            π ∅ (A) ⟗ 1 = 0 λ 1 (C)         | false
            """)
    void knowsWhatHasNoDuplicates(String query, boolean duplicateFree) {
        assertThat(properties.isDuplicateFree(Schemas.bind(query))).isEqualTo(duplicateFree);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            γ COUNT(*) (C)       | true
            σ id = 5 (B)         | true
            λ 1 (C)              | true
            σ x = 5 (A)          | false
            σ id = x (A)         | false
            γ x, COUNT(*) (C)    | false
            """)
    void knowsWhatHasAtMostOneRow(String query, boolean atMostOne) {
        assertThat(properties.hasAtMostOneRow(Schemas.bind(query))).isEqualTo(atMostOne);
    }

    @Test
    void aNullableUniqueColumnIsNoKey() {
        RelNode table = Schemas.bind("B");
        assertThat(properties.isUnique(table, Schemas.columns(table, "B.id"))).isTrue();
        assertThat(properties.isKey(table, Schemas.columns(table, "B.id"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A                                | A.id | true
            A                                | A.x  | false
            σ x > 1 (A)                      | A.x  | true
            A ⨝ A.x = z C                    | C.z  | true
            C ⟕ A.x = z A                    | A.id | false
            A ⟕ A.x = z C                    | A.x  | false
            A ▷ A.x = z C                    | A.x  | false
            π Coalesce(x, 0) + id → v (A)    | v    | true
            γ COUNT(x) → n, SUM(id) → s (A)  | n    | true
            γ COUNT(x) → n, SUM(id) → s (A)  | s    | false
            A ⊎ C                            | A.id | false
            """)
    void knowsWhatIsNeverNull(String query, String column, boolean notNull) {
        RelNode relation = Schemas.bind(query);
        Operand reference = new AttributeOperand(
                Schemas.columns(relation, column).iterator().next(), SourceLocation.NONE);
        assertThat(properties.isNotNull(relation, reference)).isEqualTo(notNull);
    }
}
