package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.relation.SelectionNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NullRejectionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "B.y = 5",
                "A.x = B.y",
                "FALSE",
                "A.x = NULL",
                "B.y ∈ {}",
                "5 ∈ {B.x, B.y}",
                "NullIf(B.y, A.x) = 1",
                "5 IS NOT DISTINCT FROM B.y",
                "B.x IS DISTINCT FROM B.y",
                "(B.y = 1) IS NOT UNKNOWN",
                "(B.y IS NULL) IS NOT TRUE",
                "(B.y IS NOT NULL) IS NOT FALSE",
                "(B.y = 1) = TRUE",
                "(B.y, A.x) = ANY { C }",
                "B.y < ANY { π z (C) }",
                "¬((B.y, A.x) ≠ ALL { C })",
                "B.x = A.x ∨ B.y = A.id",
                "B.y ∈ {1, 2}",
                "B.y ∉ {1}",
                "B.y IS NOT NULL",
                "¬(B.y IS NULL)",
                "¬(B.y = 5)",
                "B.y + 1 > 5",
                "Abs(B.y) > 5",
                "A.x = 1 ∧ B.y = 2",
                "B.x = 1 ∨ B.y = 2",
                "¬(A.x = 1 ∨ B.y = 2)",
                "(B.y = 1) IS TRUE",
                "(B.y = 1) IS FALSE",
                "5 ∉ {B.y, 1}",
                "Coalesce(B.x, B.y) = 1",
                "B.y IS NOT DISTINCT FROM 5",
                "B.y = ANY { π z (C) }",
                "CAST(B.y AS STRING) LIKE '1%'",
                "CASE WHEN B.x > 0 THEN 1 ELSE B.y END = 1"
            })
    void rejects(String predicate) {
        assertThat(rejectsB(predicate)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A.x = 5",
                "TRUE",
                "EXISTS { σ z = B.y (C) }",
                "NullIf(A.x, B.y) = 1",
                "A.x IS NOT DISTINCT FROM B.y",
                "B.x IS NOT DISTINCT FROM B.y",
                "(B.y = 1) IS NOT FALSE",
                "(B.y IS NULL) IS TRUE",
                "(B.y IS NOT NULL) = FALSE",
                "(B.y, A.x) ≠ ALL { C }",
                "¬((B.y, A.x) = ALL { C })",
                "CASE WHEN A.x > 0 THEN 1 ELSE B.y END = 1",
                "B.x = A.x ∨ A.x = A.id",
                "B.y IS NULL",
                "B.y ∉ {}",
                "5 ∈ {B.y, 5}",
                "B.y IS DISTINCT FROM 5",
                "B.y IS NOT DISTINCT FROM A.x",
                "B.y > ALL { π z (C) }",
                "¬(B.y = ANY { π z (C) })",
                "A.x = 1 ∨ B.y = 2",
                "¬(A.x = 1 ∧ B.y = 2)",
                "Coalesce(B.y, 9) > 5",
                "Nz(B.y, 9) > 5",
                "IIf(B.y IS NULL, 1, 0) = 1",
                "(B.y = 1) IS NOT TRUE",
                "(B.y = 1) IS UNKNOWN",
                "Coalesce(B.y, A.x) = 1",
                "(B.y, A.x) ≠ ANY { C }",
                "CASE WHEN B.x > 0 THEN B.y ELSE 1 END = 1"
            })
    void doesNotReject(String predicate) {
        assertThat(rejectsB(predicate)).isFalse();
    }

    private static boolean rejectsB(String predicate) {
        SelectionNode filter = (SelectionNode) Schemas.bind("σ " + predicate + " (A × B)");
        return NullRejection.rejects(filter.predicate(), Schemas.columns(filter, "B.id B.x B.y"));
    }
}
