package com.darkcollective.relix.optimizer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.testkit.SameOdds;
import com.darkcollective.relix.testkit.random.RandomFacts;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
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
    private static final int PLANS = Integer.getInteger("relix.plans", 1_500);
    private static final long SEED = Long.getLong("relix.seed", 0);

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

    private static OptimizationResult check(long seed, Set<OptimizationCode> off) {
        RandomPlan random =
                (seed % 4 == 0 ? RandomPlans.standard().withVolatileCalls() : RandomPlans.standard()).generate(seed);
        List<Table> tables = random.symbols().declarations().stream()
                .filter(Table.class::isInstance)
                .map(Table.class::cast)
                .toList();
        SymbolTable symbols = seed % 2 == 0 ? random.symbols() : RandomFacts.over(random.symbols(), tables, seed);
        try {
            OptimizationResult result = QueryOptimizer.standard().without(off).optimize(random.plan(), symbols);
            Soundness.check(result, random.symbols(), 6);
            if (result.original().isVolatile()) {
                SameOdds.of(result.original(), result.plan()).check(random.symbols(), seed);
            }
            return result;
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError("without " + off + ", " + random, failure);
        }
    }
}
