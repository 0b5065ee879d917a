package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole trace of a query, with the firings separated by semicolons. */
class TraceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ a > 1 ∧ TRUE (P)  | PRED-001 simplified a conjunction that holds TRUE
            σ a > 1 ∧ FALSE (P) | PRED-001 settled a conjunction that holds FALSE; EMPTY-001 a σ whose condition is never true became ∅
            σ a > 1 ∨ TRUE (P)  | PRED-001 settled a disjunction that holds TRUE; PRED-001 dropped the condition of σ, which is always true
            σ a > 1 ∨ FALSE (P) | PRED-001 simplified a disjunction that holds FALSE
            """)
    void ofSimplifying(String query, String trace) {
        assertThatQuery(query).withEveryRule().traces(trace.isEmpty() ? new String[0] : trace.split("; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ a > 1 ∧ z > 1 ∧ a < z (P × C)                      | SEL-001 split P.a > 1 ∧ C.z > 1 ∧ P.a < C.z into 3 conjuncts; SEL-005 moved P.a > 1 into an input of ×; SEL-005 moved C.z > 1 into an input of ×; JOIN-001 made P.a < C.z a join condition
            σ a > 1 (τ a (δ (τ b (δ (P ⊎ Q)))))                  | SEL-008 moved P.a > 1 below τ; SEL-006 copied P.a > 1 into both branches of ⊎; DIST-001 dropped δ: τ gives no duplicates; SORT-001 dropped a τ: nothing above it keeps its order
            σ a > 1 (τ a (σ b > 1 (P)))                          | SEL-008 moved P.a > 1 below τ; SEL-002 put P.a > 1 in one σ with P.b > 1
            σ a > 1 ∧ b > 1 (λ 2 (τ a, b (P)))                   | ""
            σ a > 1 (ρ V (P ∪ Q))                                | SEL-004 moved V.a > 1 below ρ; SEL-009 copied P.a > 1 into both branches of ∪
            P ⨝ a < z ∧ x > 1 C                                  | JOIN-002 moved C.x > 1 from the condition of ⨝ into an input
            σ a > 1 (P ⟗ a < z C)                                | JOIN-004 ⟗ P.a < C.z became ⟕: half of its padded rows cannot survive; SEL-005 moved P.a > 1 into an input of ⟕
            σ x > 1 (P OUTER LATERAL λ 1 (BARRIER (σ z = a (C)))) | JOIN-004 OUTER LATERAL became LATERAL: its padded rows cannot survive; SEL-005 moved C.x > 1 into an input of LATERAL
            σ a = 1 (P ⨝ a = z C)                                | EQ-001 derived C.z = 1 from P.a = 1; SEL-005 moved P.a = 1 into an input of ⨝
            σ a = 1 (P ⟕ a = z C)                                | EQ-002 derived C.z = 1 from the kept side of its join; SEL-005 moved P.a = 1 into an input of ⟕
            σ a > 1 (τ a (P ⨝ a = 1 ∧ z = 2 ∨ a = 2 ∧ z = 1 C))  | SEL-008 moved P.a > 1 below τ; SEL-005 moved P.a > 1 into an input of ⨝; SEL-011 derived P.a = 1 ∨ P.a = 2 from a disjunction over both inputs; SEL-011 derived C.z = 2 ∨ C.z = 1 from a disjunction over both inputs; SEL-002 put P.a = 1 ∨ P.a = 2 in one σ with P.a > 1
            """)
    void ofMovingFilters(String query, String trace) {
        assertThatQuery(query).withEveryRule().traces(trace.isEmpty() ? new String[0] : trace.split("; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ EXISTS { σ z = a (C) } (P)                      | SUB-001 turned EXISTS { σ C.z = P.a (C) } into ⋉; PROJ-004 narrowed C to 1 of its 2 columns
            σ ¬EXISTS { σ z = a (C) } (P)                     | SUB-002 turned ¬EXISTS { σ C.z = P.a (C) } into ▷; PROJ-004 narrowed C to 1 of its 2 columns
            σ a = k ∧ z = v (P × C × K)                       | SEL-001 split P.a = K.k ∧ C.z = K.v into 2 conjuncts; JOIN-001 made P.a = K.k a join condition; JOIN-001 made C.z = K.v a join condition; JOIN-007 reordered 3 inputs to avoid ×
            λ 2 (P ⊎ Q)                                       | LIM-004 limited each branch of ⊎ to 2 rows
            λ 2 (λ 2 (P) ⊎ π b, a (λ 1 (Q)))                  | PROJ-001 dropped a π that changes nothing
            π a (P ⊎ Q)                                       | PROJ-004 narrowed P to 1 of its 2 columns; PROJ-004 narrowed Q to 1 of its 2 columns; PROJ-004 narrowed ⊎ to 1 of its 2 columns; PROJ-001 dropped a π that changes nothing
            WITH w := { P } (w ⊎ w)                           | ""
            WITH w := { P } (Q)                               | PROJ-004 dropped the WITH query w, which nothing reads
            σ c > 1 ∨ d > 1 (π a, x → c, z → d (P ⟕ a < z C)) | JOIN-004 ⟕ P.a < C.z became ⨝: its padded rows cannot survive; SEL-003 moved c > 1 ∨ d > 1 below π; SEL-005 moved c > 1 ∨ d > 1 into an input of ⨝; PROJ-004 narrowed P to 1 of its 2 columns
            δ (σ FALSE (P))                                   | EMPTY-001 a σ whose condition is never true became ∅; EMPTY-002 a δ of ∅ became ∅
            WITH w := { P } (π a (w) ⊎ π a (w))               | PROJ-004 narrowed the WITH query w to what its reads need; PROJ-004 narrowed P to 1 of its 2 columns; PROJ-001 dropped a π that changes nothing; PROJ-001 dropped a π that changes nothing
            σ Rand() < 0.5 (δ (σ v > 1 (K)))                  | DIST-001 dropped δ: σ gives no duplicates; SEL-002 put Rand() < DOUBLE '0.5' in one σ with K.v > 1
            """)
    void ofTheOtherRules(String query, String trace) {
        assertThatQuery(query).withEveryRule().traces(trace.isEmpty() ? new String[0] : trace.split("; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            σ ¬CASE WHEN TRUE THEN a > 1 ELSE b > 1 END (δ (P))  | PRED-001 dropped the constant branches of CASE WHEN TRUE THEN P.a > 1 ELSE P.b > 1 END; PRED-002 moved the negation of P.a > 1 inward; SEL-008 moved P.a ≤ 1 below δ
            σ a > 1 ∧ a < 9 ∧ a = 5 (δ (P))                      | PRED-005 dropped P.a > 1, which another bound implies; PRED-005 dropped P.a < 9, which another bound implies; SEL-008 moved P.a = 5 below δ
            σ a > 1 ∧ ¬(a ≤ 3 ∨ b = 1) (δ (P))                   | PRED-002 moved the negation of P.a ≤ 3 ∨ P.b = 1 inward; PRED-002 moved the negation of P.a ≤ 3 inward; PRED-002 moved the negation of P.b = 1 inward; PRED-005 dropped P.a > 1, which another bound implies; SEL-001 split P.a > 3 ∧ P.b ≠ 1 into 2 conjuncts; SEL-008 moved P.a > 3 below δ; SEL-008 moved P.b ≠ 1 below δ; SEL-002 put P.b ≠ 1 in one σ with P.a > 3
            σ a = 1 ∧ b = 2 ∨ ¬(a ≠ 1 ∧ (a ≠ 1 ∨ b ≠ 3)) (δ (P)) | PRED-002 moved the negation of P.a ≠ 1 ∧ (P.a ≠ 1 ∨ P.b ≠ 3) inward; PRED-002 moved the negation of P.a ≠ 1 inward; PRED-002 moved the negation of P.a ≠ 1 ∨ P.b ≠ 3 inward; PRED-002 moved the negation of P.a ≠ 1 inward; PRED-002 moved the negation of P.b ≠ 3 inward; PRED-007 factored P.a = 1 out of a disjunction; PRED-007 factored P.a = 1 out of a disjunction; SEL-008 moved P.a = 1 below δ
            """)
    void ofSimplifyingBeforeAnythingMoves(String query, String trace) {
        assertThatQuery(query).withEveryRule().traces(trace.isEmpty() ? new String[0] : trace.split("; "));
    }
}
