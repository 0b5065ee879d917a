package com.darkcollective.relix.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.testkit.random.RandomPlan;
import com.darkcollective.relix.testkit.random.RandomPlans;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
    private static final Typing ONE_INTEGER = Typing.fixed(List.of(Type.INTEGER), Type.INTEGER, FunctionTraits.PURE);

    private final AtomicInteger calls = new AtomicInteger();

    @AfterEach
    void clearTheInterrupt() {
        Thread.interrupted();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 2_000})
    void anInterruptStopsTheBinderAtOnce(int depth) {
        assertStopsAfterOneCall(depth, ScalarFunction.of("f", arguments -> {
            interrupt();
            return ONE_INTEGER.signatureFor(arguments);
        }));
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 2_000})
    void anInterruptStopsAPassAtOnce(int depth) {
        assertStopsAfterOneCall(depth, ScalarFunction.of("f", ONE_INTEGER).implementedBy((arguments, type) -> {
            interrupt();
            return arguments.get(0);
        }));
    }

    @Test
    void anInterruptReachesTheThreadWithTheLargeStack() {
        RelNode query = filters(2_000);
        SymbolTable symbols = symbols(ScalarFunction.of("f", arguments -> {
            calls.incrementAndGet();
            return ONE_INTEGER.signatureFor(arguments);
        }));
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> QueryOptimizer.standard().optimize(query, symbols))
                .isInstanceOf(CancellationException.class);
        assertThat(calls).hasValue(0);
        assertThat(Thread.currentThread().isInterrupted()).isTrue();
    }

    @Test
    void threadsThatShareAnOptimizerAndItsQueriesGetTheSamePlans() throws Exception {
        QueryOptimizer shared = QueryOptimizer.standard().explaining();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            for (int seed = 0; seed < 100; seed++) {
                RandomPlan query = RandomPlans.standard().generate(seed);
                Callable<String> work = () -> {
                    OptimizationResult result = shared.optimize(query.plan(), query.symbols());
                    return result.plan() + "\n" + result.trace();
                };
                List<Future<String>> together = threads.invokeAll(Collections.nCopies(8, work));
                String alone = work.call();
                for (Future<String> each : together) {
                    assertThat(each.get()).isEqualTo(alone);
                }
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private void interrupt() {
        calls.incrementAndGet();
        Thread.currentThread().interrupt();
    }

    private void assertStopsAfterOneCall(int depth, ScalarFunction function) {
        assertThatThrownBy(() -> QueryOptimizer.standard().optimize(filters(depth), symbols(function)))
                .isInstanceOf(CancellationException.class);
        assertThat(calls).hasValue(1);
    }

    private static RelNode filters(int depth) {
        return Notation.parseRelation("σ x > f(1) (".repeat(depth) + "A" + ")".repeat(depth));
    }

    private static SymbolTable symbols(ScalarFunction function) {
        return SymbolTable.of(Notation.parse("table A (x: INTEGER)")).with(function);
    }
}
