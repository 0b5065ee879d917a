package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.testkit.SameOdds;
import com.darkcollective.relix.testkit.random.RandomFacts;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import com.darkcollective.relix.testkit.random.RandomViews;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Random plans over every operator, against the reference evaluator. {@code -Drelix.plans} and {@code -Drelix.seed} run more. */
class PromiseTest {
    private static final int PLANS = Integer.getInteger("relix.plans", 2_400);
    private static final long SEED = Long.getLong("relix.seed", 0);
    private static final QueryOptimizer FOR_A_WAREHOUSE = QueryOptimizer.standard()
            .withTarget(Planner.of("a warehouse", Planner.Skill.HASH_JOINS, Planner.Skill.SUBQUERY_LOOKUPS))
            .withMaterializedViews();

    @Test
    void allRulesKeepTheAnswerAndEachFires() {
        Set<String> fired = new HashSet<>();
        for (long seed = SEED; seed < SEED + PLANS; seed++) {
            check(seed, Set.of()).trace().forEach(firing -> fired.add(firing.code()));
        }
        assertThat(fired)
                .containsExactlyInAnyOrderElementsOf(Stream.of(OptimizationCode.values())
                        .map(OptimizationCode::id)
                        .toList());
    }

    @Property(tries = 500, seed = "7")
    void anySubsetOfTheRulesKeepsTheAnswer(@ForAll long seed, @ForAll Set<OptimizationCode> off) {
        assertThat(check(seed, off).trace())
                .noneMatch(firing -> off.stream().anyMatch(code -> code.id().equals(firing.code())));
    }

    @Test
    void mostOfTheRulesKeepTheAnswer() {
        for (long seed = SEED + PLANS; seed < SEED + 2L * PLANS; seed++) {
            Random random = new Random(seed * 31);
            check(
                    seed,
                    Arrays.stream(OptimizationCode.values())
                            .filter(code -> random.nextInt(5) == 0)
                            .collect(Collectors.toSet()));
        }
    }

    private static SymbolTable withViews(RandomPlan random, long seed) {
        RelNode query = Binder.bind(random.plan(), random.symbols()).plan();
        return random.symbols().with(RandomViews.of(query, random.symbols(), seed));
    }

    private static OptimizationResult check(long seed, Set<OptimizationCode> off) {
        RandomPlan random =
                (seed % 4 == 0 ? RandomPlans.standard().withVolatileCalls() : RandomPlans.standard()).generate(seed);
        List<Table> tables = random.symbols().declarations().stream()
                .filter(Table.class::isInstance)
                .map(Table.class::cast)
                .toList();
        // Some rules fire only for a large warehouse that has materialized views.
        boolean warehouse = seed % 3 == 0;
        SymbolTable declared = warehouse ? withViews(random, seed) : random.symbols();
        SymbolTable symbols = warehouse
                ? RandomFacts.ofAWarehouse(declared, tables, seed)
                : seed % 2 == 0 ? declared : RandomFacts.over(declared, tables, seed);
        try {
            OptimizationResult result = (warehouse ? FOR_A_WAREHOUSE : QueryOptimizer.standard())
                    .without(off)
                    .optimize(random.plan(), symbols);
            Soundness.check(result, declared, 6);
            if (result.original().isVolatile()) {
                SameOdds.of(result.original(), result.plan()).check(declared, seed);
            }
            return result;
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError("without " + off + ", " + random, failure);
        }
    }
}
