package com.darkcollective.relix.ast.build;

import static com.darkcollective.relix.ast.build.Plans.call;
import static com.darkcollective.relix.ast.build.Plans.cases;
import static com.darkcollective.relix.ast.build.Plans.column;
import static com.darkcollective.relix.ast.build.Plans.countRows;
import static com.darkcollective.relix.ast.build.Plans.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.predicate.Truth;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlansTest {
    private final Relation r = table("R");
    private final Relation s = table("S");
    private final Expression a = column("a");
    private final Expression b = column("b");

    @Test
    void buildsOperatorsWithOneInput() {
        assertBuilds(
                table("shop", "Orders")
                        .as("o")
                        .where(column("o", "amount").gt(100))
                        .project("id", "amount"),
                "π id, amount (σ o.amount > 100 (shop.Orders AS o))");
        assertBuilds(
                r.project(a, b.plus(1).as("c"))
                        .as("V")
                        .rename("W", "x", "y")
                        .rename(column("x").as("z")),
                "ρ (x → z) (ρ W (x, y) (ρ V (π a, b + 1 → c (R))))");
        assertBuilds(
                r.distinct().sort(a.desc(), b.asc()).limit(3).limit(1, Plans.parameter(1)),
                "λ 1, $1 (λ 3 (τ a DESC, b (δ (R))))");
        assertBuilds(r.sample(0.5).sample(0.25, 7).barrier(), "BARRIER (SAMPLE 0.25 SEED 7 (SAMPLE 0.5 (R)))");
    }

    @Test
    void buildsAggregatesAndWindows() {
        assertBuilds(
                r.group(
                        a,
                        call("SUM", b)
                                .distinct()
                                .orderBy(b.asc())
                                .filter(a.isNull())
                                .as("n")),
                "γ a, SUM(DISTINCT b ORDER BY b) FILTER (WHERE a IS NULL) → n (R)");
        assertBuilds(
                r.group(List.of(List.of(0), List.of()), a, countRows()), "γ a, COUNT(*) GROUPING SETS {(1), ()} (R)");
        assertBuilds(
                r.window(call("RANK").over(List.of(a), b.desc()).as("n")),
                "ω RANK() OVER (PARTITION BY a ORDER BY b DESC) → n (R)");
    }

    @Test
    void buildsOperatorsWithTwoInputs() {
        assertBuilds(
                r.join(s, a)
                        .leftJoin(s, a)
                        .rightJoin(s, a)
                        .fullJoin(s, a)
                        .semiJoin(s, a)
                        .antiJoin(s, a),
                "R ⨝ a S ⟕ a S ⟖ a S ⟗ a S ⋉ a S ▷ a S");
        assertBuilds(
                r.cross(s)
                        .naturalJoin(s)
                        .compose(s)
                        .divide(s)
                        .lateral(Plans.tableFunction("f", a, 1).as("g"))
                        .outerLateral(s),
                "R × S ⋈ S ∘ S ÷ S LATERAL f(a, 1) AS g OUTER LATERAL S");
        assertBuilds(
                r.intersect(s)
                        .intersectAll(s)
                        .union(s)
                        .unionAll(s)
                        .outerUnion(s)
                        .except(s)
                        .exceptAll(s)
                        .symmetricDifference(s),
                "R ∩ S ∩ ALL S ∪ S ⊎ S ⊔ S − S − ALL S ∆ S");
        assertBuilds(
                Plans.with("S", r, Plans.recursive("n", s, table("n"), MaterializationMode.BAG)),
                "WITH S := { R } (RECURSIVE n := { S } THEN ALL { n })");
    }

    @Test
    void buildsRowsWrittenOut() {
        assertBuilds(
                Plans.values(List.of("a", "b"), List.of(List.of(1, "x"), Arrays.asList(2, null))),
                "VALUES (a, b) {(1, 'x'), (2, NULL)}");
        assertBuilds(Plans.empty(Column.declared(null, Name.of("a"), Type.DATE)), "∅ (a: DATE)");
    }

    @Test
    void buildsExpressions() {
        assertBuilds(
                r.where(a.eq("b").and(a.ne(b), a.lt(1)).and(a.le(2).or(a.ge(3)))),
                "σ a = 'b' ∧ a ≠ b ∧ a < 1 ∧ (a ≤ 2 ∨ a ≥ 3) (R)");
        assertBuilds(
                r.project(a.minus(1).times(b.negate()).dividedBy(2).cast(Type.REAL), cases(a.isNotNull(), 1, null)),
                "π CAST((a - 1) * -b / 2 AS REAL), CASE WHEN a IS NOT NULL THEN 1 END (R)");
        assertBuilds(
                r.project(
                        Plans.not(a.in(1, 2)),
                        a.in(s),
                        a.like("x%").is(Truth.UNKNOWN),
                        Plans.exists(s),
                        Plans.scalar(s)),
                "π ¬(a ∈ {1, 2}), a = ANY { S }, (a LIKE 'x%') IS UNKNOWN, EXISTS { S }, SCALAR { S } (R)");
    }

    @Test
    void namesAreNeverParsed() {
        assertThat(table("a.b) ∪ (c").project("x, y")).hasToString("π `x, y` (`a.b) ∪ (c`)");
    }

    @Test
    void refusesWhatIsNoPlan() {
        assertThatThrownBy(() -> r.rename(a)).hasMessageContaining("new name");
        assertThatThrownBy(a::distinct).hasMessage("a is not a call");
        assertThatThrownBy(() -> Plans.values(List.of("a"), List.of(List.of(1, 2), List.of())))
                .hasMessageContaining("every row");
    }

    private static void assertBuilds(Relation relation, String text) {
        assertThat(relation.build()).isEqualTo(Notation.parseRelation(text));
    }
}
