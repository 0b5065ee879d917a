package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_009;
import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.DeclinedRewrite;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Joins and keys that the declared keys make needless. Each plan is also compared with its query on random databases. */
class JoinEliminationTest {
    private static final SymbolTable PLAIN = SymbolTable.of(Notation.parse("""
            table Land (l: INTEGER PRIMARY KEY, flag: STRING);
            table Town (t: INTEGER PRIMARY KEY, land: INTEGER NOT NULL, size: INTEGER);
            table Shop (s: BIGINT PRIMARY KEY, town: INTEGER, code: INTEGER UNIQUE, w: INTEGER);
            table Shelf (aisle: INTEGER, slot: INTEGER, PRIMARY KEY (aisle, slot));
            table Rate (r: NUMBER PRIMARY KEY);
            table Sale (id: INTEGER PRIMARY KEY, shop: INTEGER NOT NULL, a: INTEGER NOT NULL, b: INTEGER, rate: NUMBER, n: INTEGER);
            table X (x: INTEGER, y: INTEGER);
            Places := { π t, size, l, Upper(flag) → banner (Town ⨝ land = l Land) };
            Wide := { π id, n, s, w, t, l, banner (Sale ⨝ shop = s Shop ⨝ town = t Places) };
            """));

    private static final ForeignKey LAND = ForeignKey.of("land", "Land", "l");

    private static final SymbolTable TABLES = PLAIN.with(
            table("Town").withForeignKeys(List.of(LAND)),
            table("Shop").withForeignKeys(List.of(ForeignKey.of("town", "Town", "t"))),
            table("Sale")
                    .withForeignKeys(List.of(
                            ForeignKey.of("shop", "Shop", "s"),
                            ForeignKey.of("rate", "Rate", "r"),
                            ForeignKey.of(List.of(Name.of("a"), Name.of("b")), RelationName.of("Shelf"), List.of()))));

    private static Table table(String name) {
        return (Table) PLAIN.find(RelationName.of(name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            π t, l (Town ⨝ land = l Land)                                    | Town
            π w (σ t > 1 ∧ l = land ∧ t = town (Land × Town × Shop))         | Shop
            π w (Land ⨝ l = land Town ⨝ t = town Shop)                       | Shop
            γ s, SUM(n) → total (Wide)                                       | Sale Shop
            γ l, COUNT(*) → c (Wide)                                         | Sale Shop Town
            π banner (Wide)                                                  | Land Sale Shop Town
            γ COUNT(*) → c (π n, banner (Wide) ⊎ π n, banner (Wide))         | Sale Sale Shop Shop
            π id, slot (Sale ⨝ a = aisle ∧ b = slot Shelf)                   | Sale
            π id (Sale ⨝ a = aisle Shelf)                                    | Sale Shelf
            π id (Sale ⨝ a = slot ∧ b = aisle Shelf)                         | Sale Shelf
            π P.id (ρ P (Sale) × ρ Q (Sale) ⨝ P.a = aisle ∧ Q.b = slot Shelf) | Sale Sale Shelf
            π x (X ⟕ x = t Town ⨝ land = l Land)                             | Town X
            π x (Land ⨝ l = x X ⨝ l = land Town)                             | Town X
            π x (Land ⨝ 10 / x = l X ⨝ l = land Town)                        | Land Town X
            π t (Town ⨝ land = l σ flag = 'a' (Land))                        | Land Town
            π t (Town ⨝ land = l λ 1 (τ l (Land)))                           | Land Town
            π c (γ land, COUNT(*) → c (Town) ⨝ land = l Land)                | Town
            π id (Sale ⨝ rate = r Rate)                                      | Sale
            π r (Sale ⨝ rate = r Rate)                                       | Rate Sale
            π id (Sale ⨝ shop = s Shop ⟕ town = t Town)                      | Sale
            Shop ⋉ town = t ∧ t > 1 Town                                     | Shop
            Shop ▷ town = t ∧ t > w Town                                     | Shop
            Sale ▷ a = aisle ∧ b = slot Shelf                                | Sale
            σ town = ANY { π t (Town) } (Shop)                               | Shop
            σ town ≠ ALL { π t (Town) } (Shop)                               | Shop Town
            π EXISTS { σ t = town ∧ t > w (Town) } → found (Shop)            | Shop
            π s, t (Shop ⟕ town = t Town)                                    | Shop
            π s, t (Shop ⟕ town = t ∧ w > 1 Town)                            | Shop Town
            π s, one (Shop ⟕ town = t π t, 1 → one (Town))                   | Shop Town
            π aisle (Sale ⟕ a = aisle ∧ b = slot Shelf)                      | Sale Shelf
            ρ P (Shop) ⨝ P.s = Q.s ρ Q (σ w > 1 (Shop))                      | Shop
            ρ P (Shop) ⨝ P.code = Q.code ρ Q (Shop)                          | Shop
            ρ P (π s, w (Shop)) ⨝ P.s = Q.s ρ Q (π s, code (Shop))           | Shop
            ρ P (Shelf) ⨝ P.aisle = Q.aisle ∧ Q.slot = P.slot ρ Q (Shelf)    | Shelf
            ρ P (Shelf) ⨝ P.aisle = Q.aisle ρ Q (Shelf)                      | Shelf Shelf
            σ (aisle, slot) = ANY { ρ Q (Shelf) } (Shelf)                    | Shelf
            ρ P (Shop) ⟕ P.s = Q.s ρ Q (Shop)                                | Shop
            ρ P (Shop) ⟕ P.code = Q.code ρ Q (Shop)                          | Shop Shop
            ρ P (Shop) ⨝ P.w = Q.w ρ Q (Shop)                                | Shop Shop
            ρ P (Shop) ▷ P.code = Q.code ρ Q (σ w > 1 (Shop))                | Shop
            δ (π size (Town ⟕ t = x X))                                      | Town
            γ land, MAX(size) → m, COUNT(DISTINCT size) → c (X ⟖ t = x Town) | Town
            γ land, COUNT(size) → c (Town ⟕ t = x X)                         | Town X
            δ (π size, Rand() → r (Town ⟕ t = x X))                          | Town X
            δ (λ 2 (π size (τ size (Town ⟕ t = x X))))                       | Town X
            π c (γ l, flag, COUNT(*) → c (Town ⨝ land = l Land))             | Town
            π t (τ l, flag (Town ⨝ land = l Land))                           | Town
            """)
    void readsOnlyTheTablesThatItMust(String query, String tables) {
        OptimizationResult result = QueryOptimizer.standard().optimize(Notation.parseRelation(query), TABLES);
        Soundness.check(result, TABLES, 30);
        assertThat(scans(result)).isEqualTo(tables);
    }

    private static String scans(OptimizationResult result) {
        return Trees.operators(result.plan()).stream()
                .filter(RelationNode.class::isInstance)
                .map(scan -> ((RelationNode) scan).name().toString())
                .sorted()
                .collect(Collectors.joining(" "));
    }

    @Test
    void keepsAJoinThatMayDropRowsAndSaysWhy() {
        Map<SymbolTable, String> reasons = Map.of(
                with(LAND.withValidated(false)), "the foreign key is NOT VALID",
                with(LAND.withDeferrable(true)), "the foreign key is deferrable",
                with(LAND.withEnforced(false)), "the foreign key is not enforced for the rows that can be seen",
                TABLES.with(table("Land").withRowSecurity()), "row-level security may hide rows of Land",
                TABLES.withRowFilter(RelationName.of("Land"), Notation.parseExpression("flag = 'a'")),
                        "a barrier or a row filter may hide rows of Land");
        reasons.forEach((tables, reason) ->
                assertStays(QueryOptimizer.standard(), "π t (Town ⨝ land = l Land)", tables, reason));
    }

    private static SymbolTable with(ForeignKey key) {
        return TABLES.with(table("Town").withForeignKeys(List.of(key)));
    }

    @Test
    void hidesNoIndexBehindACast() {
        QueryOptimizer optimizer =
                QueryOptimizer.standard().withTarget(Planner.of("it", Planner.Skill.SUBQUERY_LOOKUPS));
        assertStays(
                optimizer,
                "λ 1 (τ s (π s (Sale ⨝ shop = s Shop)))",
                TABLES,
                "Sale.shop would need a cast to stand for Shop.s, which hides an index");
        RelNode plan = optimizer
                .optimize(Notation.parseRelation("π n (σ s = 1 (λ 5 (Sale) ⨝ shop = s Shop))"), TABLES)
                .plan();
        assertThat(plan.contains(Kind.CAST) || plan.contains(Kind.THETA_JOIN)).isFalse();
    }

    private static void assertStays(QueryOptimizer optimizer, String query, SymbolTable tables, String reason) {
        OptimizationResult result = optimizer.explaining().optimize(Notation.parseRelation(query), tables);
        assertThat(result.plan().contains(Kind.THETA_JOIN)).isTrue();
        assertThat(result.declined())
                .filteredOn(declined -> declined.toString().contains(JOIN_009.id()))
                .map(DeclinedRewrite::reason)
                .containsExactly(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GROUP_001 | π c (γ k, v, COUNT(*) → c (K ⨝ k = a P)) | π c (γ k, COUNT(*) → c (K ⨝ k = a P))
            GROUP_001 | π c (γ u, v, COUNT(*) → c (U))           |
            GROUP_001 | π c (γ a, COUNT(*) → c (σ a = 1 (P)))    |
            GROUP_001 | γ k, v, COUNT(*) → c (K ⨝ k = a P)       |
            DIST_003  | π b (δ (K ⨝ k = a P))                    | π b (δ (π k, b (K ⨝ k = a P)))
            DIST_003  | π a (δ (P))                              |
            SORT_002  | τ k, v, b (K ⨝ k = a P)                  | τ k, b (K ⨝ k = a P)
            SORT_002  | τ a, b (σ a = 1 (P))                     | τ b (σ a = 1 (P))
            SORT_002  | τ v, k (K)                               |
            SORT_002  | τ u, v (U)                               |
            SORT_002  | τ n, CAST(n AS STRING) (N)               |
            """)
    void shortensKeys(OptimizationCode code, String query, String expected) {
        QueryAssert shortened =
                assertThatQuery(query).without(OptimizationCode.EQ_001).with(code);
        if (expected == null) {
            shortened.doesNotFire(code);
        } else {
            shortened.fires(code).becomes(expected);
        }
    }
}
