package com.darkcollective.relix.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Counts work, not time. Compiling only ever removes allocations, so the bounds hold however warm the JVM is. */
class WorkGrowthTest {
    @ParameterizedTest
    @EnumSource
    void tenTimesThePlanAllocatesAboutTenTimesTheBytes(Shape shape) {
        long large = bytes(shape.problem(Shape.LARGE));
        assertThat(bytes(shape.problem(Shape.HUGE))).isBetween(5 * large, 12 * large);
    }

    @ParameterizedTest
    @CsvSource({"JOIN_CHAIN, 7200", "OUTER_CHAIN, 2950", "WIDE_UNION, 4350", "VIEW_STACK, 1500", "WIDE_PREDICATE, 660"})
    void eachStepOfAShapeStaysWithinItsBytes(Shape shape, long most) {
        assertThat(bytes(shape.problem(Shape.LARGE)) / 1_000).isLessThanOrEqualTo(most);
    }

    @ParameterizedTest
    @EnumSource
    void tenTimesThePlanVisitsAboutTenTimesTheNodes(Shape shape) throws InterruptedException {
        long small = visits(shape.problem("10"));
        assertThat(visits(shape.problem("100"))).isBetween(3 * small, 12 * small);
    }

    /** A deep plan is optimized on a thread of its own, so the count is taken there. The first run loads classes. */
    private static long bytes(Problem problem) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return DeepStack.over(problem.query(), () -> {
            optimize(problem);
            long before = threads.getCurrentThreadAllocatedBytes();
            optimize(problem);
            return threads.getCurrentThreadAllocatedBytes() - before;
        });
    }

    /** The binder and the passes ask at each node whether their thread is interrupted. */
    private static long visits(Problem problem) throws InterruptedException {
        AtomicLong visits = new AtomicLong();
        Thread counter = new Thread(() -> optimize(problem)) {
            @Override
            public boolean isInterrupted() {
                visits.incrementAndGet();
                return false;
            }
        };
        counter.start();
        counter.join();
        return visits.get();
    }

    private static void optimize(Problem problem) {
        QueryOptimizer.standard().optimize(problem.query(), problem.symbols());
    }
}
