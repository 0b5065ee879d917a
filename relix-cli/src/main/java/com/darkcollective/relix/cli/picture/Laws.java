package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.optimizer.OptimizationCode;

/** Each rule in one line of algebra, or where it has many cases, a typical one. The gates are in docs/rules.md. */
final class Laws {
    private Laws() {}

    static String of(OptimizationCode code) {
        return switch (code) {
            case INLINE_001 -> "V ≡ ρ V (body of V)";
            case LATERAL_001 -> "L LATERAL R ≡ L × R, when R reads nothing of L";
            case EXPR_001 -> "2 * 3 + 1 ≡ 7";
            case PRED_001 -> "p ∧ TRUE ≡ p";
            case PRED_002 -> "¬(p ∨ q) ≡ ¬p ∧ ¬q";
            case PRED_003 -> "5 < a ≡ a > 5";
            case PRED_004 -> "σ a > 5 ∧ a < 3 (R) ≡ σ FALSE (R)";
            case PRED_005 -> "a > 3 ∧ a > 5 ≡ a > 5";
            case PRED_006 -> "p ∧ q ∧ p ≡ p ∧ q";
            case PRED_007 -> "(p ∧ q) ∨ (p ∧ r) ≡ p ∧ (q ∨ r)";
            case PRED_008 -> "x IS NULL ≡ FALSE, when x cannot be NULL";
            case SUB_001 -> "σ EXISTS { σ p (B) } (A) ≡ A ⋉ p B";
            case SUB_002 -> "σ ¬EXISTS { σ p (B) } (A) ≡ A ▷ p B";
            case SUB_003 -> "π SCALAR { γ MAX(x) → m (σ k = a (B)) } (A) ≡ π m (A ⟕ a = k γ k, MAX(x) → m (B))";
            case LATERAL_002 -> "A LATERAL σ p (B) ≡ A ⨝ p B";
            case SEL_001 -> "σ p ∧ q (R) ≡ σ q (σ p (R))";
            case JOIN_004 -> "σ p (A ⟕ B) ≡ σ p (A ⨝ B), when p rejects the padded rows";
            case EQ_001 -> "A.x = B.x ∧ A.x = 5 ⊨ B.x = 5";
            case EQ_002 -> "A.x = B.x ∧ A.x > 5 ⊨ B.x > 5";
            case SEL_003 -> "σ p (π e → c (R)) ≡ π e → c (σ p[e/c] (R))";
            case SEL_004 -> "σ p (ρ (R)) ≡ ρ (σ p (R))";
            case SEL_005 -> "σ p (A ⨝ B) ≡ σ p (A) ⨝ B, when p reads only A";
            case SEL_006 -> "σ p (A ⊎ B) ≡ σ p (A) ⊎ σ p (B)";
            case SEL_007 -> "σ p (γ k, f (R)) ≡ γ k, f (σ p (R)), when p reads only k";
            case SEL_008 -> "σ p (δ (R)) ≡ δ (σ p (R))";
            case SEL_009 -> "σ p (A ∪ B) ≡ σ p (A) ∪ σ p (B)";
            case JOIN_001 -> "σ p (A × B) ≡ A ⨝ p B";
            case JOIN_002 -> "A ⨝ p ∧ q B ≡ σ p (A) ⨝ q B, when p reads only A";
            case SEL_011 -> "(a ∧ b) ∨ (c ∧ d) ⊨ a ∨ c";
            case WINDOW_001 -> "σ p (ω (R)) ≡ ω (σ p (R)), when p reads only partition columns";
            case BARRIER_001 -> "σ p (BARRIER (R)) ≡ BARRIER (σ p (R)), when p is pure and leakproof";
            case JOIN_005 -> "σ c IS NULL (A ⟕ B) ≡ A ▷ B, with NULLs for the columns of B";
            case JOIN_007 -> "(A × B) ⨝ p ∧ q C ≡ (A ⨝ p C) ⨝ q B, when p reads nothing of B";
            case EMPTY_001 -> "σ FALSE (R) ≡ ∅";
            case EMPTY_002 -> "A × ∅ ≡ ∅";
            case EMPTY_003 -> "A ⊎ ∅ ≡ A";
            case PROJ_001 -> "π a, b (R) ≡ R, when a, b is the heading of R";
            case PROJ_002 -> "π f (π e (R)) ≡ π f[e] (R)";
            case RENAME_001 -> "ρ V (ρ W (R)) ≡ ρ V (R)";
            case SEL_002 -> "σ p (σ q (R)) ≡ σ q ∧ p (R)";
            case SEL_010 -> "σ p (A) ∪ σ q (A) ≡ δ (σ p ∨ q (A))";
            case DIST_001 -> "δ (R) ≡ R, when R has no duplicates";
            case DIST_002 -> "A ⋉ p δ (B) ≡ A ⋉ p B";
            case SORT_001 -> "γ k, COUNT(*) (τ a (R)) ≡ γ k, COUNT(*) (R)";
            case LIM_001 -> "λ (π (R)) ≡ π (λ (R))";
            case LIM_002 -> "λ (ρ (R)) ≡ ρ (λ (R))";
            case LIM_004 -> "λ n (A ⊎ B) ≡ λ n (λ n (A) ⊎ λ n (B))";
            case JOIN_006 -> "π a (A ⟕ B) ≡ π a (A), when the join is on a key of B";
            case PROJ_004 -> "π a (σ b > 1 (R)) ≡ π a (σ b > 1 (R[a, b]))";
        };
    }
}
