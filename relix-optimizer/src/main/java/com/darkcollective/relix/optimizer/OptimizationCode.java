package com.darkcollective.relix.optimizer;

import java.util.Arrays;
import java.util.Optional;

/** The built-in rules, each with its law. More may be added. */
public enum OptimizationCode {
    INLINE_001(
            Phase.PREAMBLE, "Replace a view, or a WITH query that is read once, by its body.", "V ≡ ρ V (body of V)"),
    LATERAL_001(
            Phase.PREAMBLE,
            "Turn an uncorrelated, deterministic LATERAL into a product.",
            "L LATERAL R ≡ L × R, when R reads nothing of L"),

    EXPR_001(Phase.SIMPLIFY, "Fold a constant expression.", "2 * 3 + 1 ≡ 7"),
    PRED_001(
            Phase.SIMPLIFY,
            "Drop the constant parts of a condition, and the constant branches of a CASE.",
            "p ∧ TRUE ≡ p"),
    PRED_002(Phase.SIMPLIFY, "Move a negation inward.", "¬(p ∨ q) ≡ ¬p ∧ ¬q"),
    PRED_003(Phase.SIMPLIFY, "Put the literal of a comparison on the right.", "5 < a ≡ a > 5"),
    PRED_004(Phase.SIMPLIFY, "Replace contradictory bounds by false.", "σ a > 5 ∧ a < 3 (R) ≡ σ FALSE (R)"),
    PRED_005(Phase.SIMPLIFY, "Drop a bound that another implies.", "a > 3 ∧ a > 5 ≡ a > 5"),
    PRED_006(Phase.SIMPLIFY, "Drop a repeated conjunct.", "p ∧ q ∧ p ≡ p ∧ q"),
    PRED_007(Phase.SIMPLIFY, "Factor a common conjunct out of a disjunction.", "(p ∧ q) ∨ (p ∧ r) ≡ p ∧ (q ∨ r)"),
    PRED_008(
            Phase.SIMPLIFY,
            "Settle a NULL test on a value that cannot be NULL.",
            "x IS NULL ≡ FALSE, when x cannot be NULL"),

    VIEW_001(
            Phase.VIEWS,
            "On request, read a materialized view that holds the rows or the groups of a query.",
            "σ p ∧ q (R) ≡ σ q (V), when V = σ p (R)"),
    VIEW_002(
            Phase.VIEWS,
            "On request, roll up the finer groups of a materialized view.",
            "γ a, SUM(x) (R) ≡ γ a, SUM(s) (V), when V = γ a, b, SUM(x) → s (R)"),
    SUB_001(Phase.DECORRELATE, "Turn EXISTS or IN into a semi-join.", "σ EXISTS { σ p (B) } (A) ≡ A ⋉ p B"),
    SUB_002(Phase.DECORRELATE, "Turn NOT EXISTS or NOT IN into an anti-join.", "σ ¬EXISTS { σ p (B) } (A) ≡ A ▷ p B"),
    SUB_003(
            Phase.DECORRELATE,
            "Turn a correlated scalar aggregate into a join to its groups.",
            "π SCALAR { γ MAX(x) → m (σ k = a (B)) } (A) ≡ π m (A ⟕ a = k γ k, MAX(x) → m (B))"),
    SUB_004(
            Phase.DECORRELATE,
            "Turn EXISTS, IN, ANY or ALL, as a value, into a join that marks rows.",
            "π EXISTS { B(a) } (A) ≡ π n IS NOT NULL (A ⟕ a = k γ k, COUNT(*) → n (B(k)))"),
    SUB_005(
            Phase.DECORRELATE,
            "Turn any scalar subquery into a join to its value for each outer key.",
            "π SCALAR { π v (B(a)) } (A) ≡ π v (A ⟕ a = k B(k))"),
    SUB_006(
            Phase.DECORRELATE,
            "Turn any EXISTS or IN filter into a semi- or anti-join on the outer keys.",
            "σ EXISTS { B(a) } (A) ≡ A ⋉ a = k B(k)"),
    LATERAL_002(
            Phase.DECORRELATE,
            "Turn a LATERAL that is correlated only through filters into a join.",
            "A LATERAL σ p (B) ≡ A ⨝ p B"),
    LATERAL_003(
            Phase.DECORRELATE, "Turn any LATERAL into a join on the outer keys.", "A LATERAL B(a) ≡ A ⨝ a = k B(k)"),

    SEL_001(Phase.PUSHDOWN, "Split a conjunction, so that its parts move separately.", "σ p ∧ q (R) ≡ σ q (σ p (R))"),
    JOIN_009(
            Phase.PUSHDOWN,
            "Drop a join along a foreign key when only the parent's key is read.",
            "π a, k (C ⨝ f = k P) ≡ π a, f → k (σ f IS NOT NULL (C)), when f refers to the key k of P"),
    JOIN_010(
            Phase.PUSHDOWN,
            "Drop a self-join on a key.",
            "R ⨝ k = k′ R′ ≡ σ k IS NOT NULL (R), with the columns of R for those of R′"),
    JOIN_011(
            Phase.PUSHDOWN,
            "Drop an outer join when nothing reads its optional input, or counts duplicates.",
            "δ (π a (A ⟕ B)) ≡ δ (π a (A))"),
    JOIN_004(
            Phase.PUSHDOWN,
            "Demote an outer join whose padded rows cannot survive.",
            "σ p (A ⟕ B) ≡ σ p (A ⨝ B), when p rejects the padded rows"),
    EQ_001(Phase.PUSHDOWN, "Carry a column's constant value across inner equi-joins.", "A.x = B.x ∧ A.x = 5 ⊨ B.x = 5"),
    EQ_002(
            Phase.PUSHDOWN,
            "Carry ranges and lists across equi-joins, and facts into the other side of an outer, semi- or anti-join.",
            "A.x = B.x ∧ A.x > 5 ⊨ B.x > 5"),
    SEL_003(Phase.PUSHDOWN, "Move a filter below a projection.", "σ p (π e → c (R)) ≡ π e → c (σ p[e/c] (R))"),
    SEL_004(Phase.PUSHDOWN, "Move a filter below a rename.", "σ p (ρ (R)) ≡ ρ (σ p (R))"),
    SEL_005(
            Phase.PUSHDOWN,
            "Move a filter into the input of a join that it reads.",
            "σ p (A ⨝ B) ≡ σ p (A) ⨝ B, when p reads only A"),
    SEL_006(Phase.PUSHDOWN, "Copy a filter into both branches of a bag union.", "σ p (A ⊎ B) ≡ σ p (A) ⊎ σ p (B)"),
    SEL_007(
            Phase.PUSHDOWN,
            "Move a filter on grouping keys below the aggregation.",
            "σ p (γ k, f (R)) ≡ γ k, f (σ p (R)), when p reads only k"),
    SEL_008(
            Phase.PUSHDOWN,
            "Move a filter below a distinct or a sort, or into the body of a WITH.",
            "σ p (δ (R)) ≡ δ (σ p (R))"),
    SEL_009(Phase.PUSHDOWN, "Copy a filter into both branches of a set operation.", "σ p (A ∪ B) ≡ σ p (A) ∪ σ p (B)"),
    JOIN_001(
            Phase.PUSHDOWN,
            "Make a filter on both inputs of a product or inner join its condition.",
            "σ p (A × B) ≡ A ⨝ p B"),
    JOIN_002(
            Phase.PUSHDOWN,
            "Move a one-sided part of a join's condition into that input.",
            "A ⨝ p ∧ q B ≡ σ p (A) ⨝ q B, when p reads only A"),
    SEL_011(
            Phase.PUSHDOWN,
            "Derive the one-sided filter that a two-sided disjunction implies.",
            "(a ∧ b) ∨ (c ∧ d) ⊨ a ∨ c"),
    WINDOW_001(
            Phase.PUSHDOWN,
            "Move a filter on partition columns below the windows.",
            "σ p (ω (R)) ≡ ω (σ p (R)), when p reads only partition columns"),
    BARRIER_001(
            Phase.PUSHDOWN,
            "Move a leakproof filter into a security barrier.",
            "σ p (BARRIER (R)) ≡ BARRIER (σ p (R)), when p is pure and leakproof"),
    JOIN_005(
            Phase.PUSHDOWN,
            "Turn an outer join that is kept only for its padded rows into an anti-join.",
            "σ c IS NULL (A ⟕ B) ≡ A ▷ B, with NULLs for the columns of B"),

    WITH_001(
            Phase.PUSHDOWN,
            "Give a WITH query the disjunction of its readers' filters.",
            "WITH w := { R } (σ p (w) ⊎ σ q (w)) ≡ WITH w := { σ p ∨ q (R) } (σ p (w) ⊎ σ q (w))"),
    WITH_002(
            Phase.PUSHDOWN,
            "Give the readers of a WITH query copies of their own, where that is cheaper.",
            "WITH w := { R } (σ p (w) × σ q (w)) ≡ σ p (R) × σ q (R)"),
    WITH_003(
            Phase.PUSHDOWN,
            "Move a filter into the seed of a recursion.",
            "σ p (RECURSIVE r := { S } THEN { T }) ≡ RECURSIVE r := { σ p (S) } THEN { T }, when T hands on what p reads"),
    JOIN_007(
            Phase.JOINS,
            "Reorder inner joins to leave no avoidable product.",
            "(A × B) ⨝ p ∧ q C ≡ (A ⨝ p C) ⨝ q B, when p reads nothing of B"),
    JOIN_008(
            Phase.JOINS,
            "Order joins so that they produce the fewest rows.",
            "(A ⨝ p B) ⟕ q C ≡ (A ⟕ q C) ⨝ p B, when q reads nothing of B"),

    EMPTY_001(Phase.CLEANUP, "Turn a false filter into the empty relation.", "σ FALSE (R) ≡ ∅"),
    EMPTY_002(Phase.CLEANUP, "Carry the empty relation up the plan.", "A × ∅ ≡ ∅"),
    EMPTY_003(Phase.CLEANUP, "Drop an empty branch of a bag union.", "A ⊎ ∅ ≡ A"),
    PROJ_001(Phase.CLEANUP, "Drop a projection that changes nothing.", "π a, b (R) ≡ R, when a, b is the heading of R"),
    PROJ_002(Phase.CLEANUP, "Merge stacked projections.", "π f (π e (R)) ≡ π f[e] (R)"),
    RENAME_001(
            Phase.CLEANUP,
            "Drop a rename that changes nothing, or merge it with its neighbour.",
            "ρ V (ρ W (R)) ≡ ρ V (R)"),
    SEL_002(Phase.CLEANUP, "Merge adjacent filters.", "σ p (σ q (R)) ≡ σ q ∧ p (R)"),
    SEL_010(
            Phase.CLEANUP,
            "Turn a set operation over two filters of one input into one filter.",
            "σ p (A) ∪ σ q (A) ≡ δ (σ p ∨ q (A))"),
    AGG_004(
            Phase.CLEANUP,
            "Merge an aggregation with the one whose groups it rolls up.",
            "γ a, SUM(s) (γ a, b, SUM(x) → s (R)) ≡ γ a, SUM(x) (R)"),
    AGG_005(
            Phase.CLEANUP,
            "Drop an aggregation whose groups are single rows.",
            "γ k, MAX(x) (R) ≡ π k, x (R), when k is a key of R"),
    DIST_001(Phase.CLEANUP, "Drop a distinct whose input has no duplicates.", "δ (R) ≡ R, when R has no duplicates"),
    DIST_002(Phase.CLEANUP, "Drop a distinct that nothing above can observe.", "A ⋉ p δ (B) ≡ A ⋉ p B"),
    SORT_001(
            Phase.CLEANUP,
            "Drop a sort that nothing above can observe.",
            "γ k, COUNT(*) (τ a (R)) ≡ γ k, COUNT(*) (R)"),

    PRED_009(
            Phase.CLEANUP,
            "Replace a filter that contradicts a CHECK constraint by false.",
            "σ a < 0 (R) ≡ σ FALSE (R), when R has CHECK (a ≥ 0)"),
    EMPTY_004(Phase.CLEANUP, "Turn a limit of no rows into the empty relation.", "λ 0 (R) ≡ ∅"),
    EMPTY_005(Phase.CLEANUP, "Drop an empty branch of a set union or a difference.", "A ∪ ∅ ≡ δ (A)"),
    SET_001(Phase.CLEANUP, "Settle a set operation when one branch holds all of the other.", "R ∪ R ≡ δ (R)"),
    GROUP_005(
            Phase.CLEANUP,
            "Take a constant out of the grouping keys.",
            "γ k, 1 → c, f (R) ≡ π k, 1 → c, f (γ k, f (R))"),
    SORT_005(Phase.CLEANUP, "Drop a sort key that is constant or repeated.", "τ a, 1, a DESC (R) ≡ τ a (R)"),
    SORT_006(Phase.CLEANUP, "Drop a sort or a limit of at most one row.", "τ a (R) ≡ R, when R has at most one row"),
    LIM_009(
            Phase.CLEANUP,
            "Merge two limits, or two top-Ns in one order.",
            "λ m (τ k (λ n (τ k (R)))) ≡ λ min(m, n) (τ k (R))"),
    LIM_001(Phase.LIMIT, "Move a limit below a projection.", "λ (π (R)) ≡ π (λ (R))"),
    LIM_002(Phase.LIMIT, "Move a limit below a rename.", "λ (ρ (R)) ≡ ρ (λ (R))"),
    LIM_004(Phase.LIMIT, "Copy a limit into the branches of a bag union.", "λ n (A ⊎ B) ≡ λ n (λ n (A) ⊎ λ n (B))"),

    LIM_005(
            Phase.LIMIT,
            "Take the first rows before a join that loses none of them.",
            "λ n (τ k (A ⟕ B)) ≡ λ n (τ k (λ n (τ k (A)) ⟕ B)), when k reads only A"),
    LIM_006(
            Phase.LIMIT,
            "Copy a sort and its limit into the branches of a union.",
            "λ n (τ k (A ⊎ B)) ≡ λ n (τ k (λ n (τ k (A)) ⊎ λ n (τ k (B))))"),
    LIM_007(
            Phase.LIMIT,
            "Read a bound on a row number as a top-N.",
            "σ r ≤ n (ω ROW_NUMBER() OVER (ORDER BY k) → r (R)) ≡ σ r ≤ n (ω … (λ n (τ k (R))))"),
    LIM_008(
            Phase.LIMIT,
            "Read a DISTINCT ON of one group as a top-N.",
            "δ ON g ORDER BY k (R) ≡ λ 1 (τ k (R)), when g is constant"),

    GROUP_001(
            Phase.PRUNE,
            "Drop a grouping key that the others determine.",
            "π k, n (γ k, d, f → n (R)) ≡ γ k, f → n (R), when k determines d"),
    DIST_003(
            Phase.PRUNE,
            "Drop an unread column of a distinct that the others determine.",
            "π k (δ (π k, d (R))) ≡ δ (π k (R)), when k determines d"),
    SORT_002(
            Phase.PRUNE,
            "Drop a sort key that those before it determine.",
            "τ k, d (R) ≡ τ k (R), when k determines d"),
    JOIN_006(
            Phase.PRUNE,
            "Drop an outer join on a key when nothing reads its optional input.",
            "π a (A ⟕ B) ≡ π a (A), when the join is on a key of B"),
    WITH_004(
            Phase.PRUNE,
            "Store a filtered table apart, where the target would misjudge a join to it.",
            "A ⨝ q σ p (B) ≡ WITH w := { BARRIER (σ p (B)) } (A ⨝ q w)"),
    PROJ_004(
            Phase.PRUNE,
            "Narrow every operator and scan to the columns that something reads.",
            "π a (σ b > 1 (R)) ≡ π a (σ b > 1 (R[a, b]))"),
    AGG_001(
            Phase.AGGREGATE,
            "Compute the parts of an aggregation below a join.",
            "γ g, SUM(x) (A ⨝ a = b B) ≡ γ g, SUM(s) (γ a, SUM(x) → s (A) ⨝ a = b B)"),
    AGG_002(
            Phase.AGGREGATE,
            "Move a whole aggregation below a join that leaves each group one row.",
            "γ b, f (A ⨝ a = b B) ≡ π b, f (γ a, f (A) ⨝ a = b B), when b is a key of B"),
    AGG_003(
            Phase.AGGREGATE,
            "Compute the parts of an aggregation in the branches of a bag union.",
            "γ k, SUM(x) (A ⊎ B) ≡ γ k, SUM(s) (γ k, SUM(x) → s (A) ⊎ γ k, SUM(x) → s (B))");

    private final String id = name().replace('_', '-');
    private final Phase phase;
    private final String summary;
    private final String law;

    OptimizationCode(Phase phase, String summary, String law) {
        this.phase = phase;
        this.summary = summary;
        this.law = law;
    }

    /** The rule with this id, in any letter case. */
    public static Optional<OptimizationCode> parse(String id) {
        return Arrays.stream(values())
                .filter(code -> code.id().equalsIgnoreCase(id))
                .findFirst();
    }

    /** The code as it is written, such as {@code SEL-001}. */
    public String id() {
        return id;
    }

    /** The phase that the rule belongs to. */
    public Phase phase() {
        return phase;
    }

    /** What the rule does, in one sentence. */
    public String summary() {
        return summary;
    }

    /** The rule in one line of algebra or, where it has many cases, a typical one. */
    public String law() {
        return law;
    }

    @Override
    public String toString() {
        return id();
    }
}
