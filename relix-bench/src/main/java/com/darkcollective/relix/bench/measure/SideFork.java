package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;

/**
 * The JVM of one side. It serves a whole workload, so its compiler sees the mix of queries that a server's would, and not a
 * single one to specialize on.
 */
public final class SideFork {
    /** Each is followed by a workload and a case. */
    enum Request {
        PREPARE,
        /** Answers with what the plan falls short in. */
        CHECK,
        /** Takes the nanoseconds of a turn, and answers with the nanoseconds and bytes of a call. */
        TIME
    }

    /** Asks for the milliseconds that the compiler has spent. */
    static final String COMPILING = "compiling";

    /** A call this long is not slowed by finding the processor's caches full of the other side. */
    private static final long LONG_CALL = Duration.ofMillis(100).toNanos();

    /** Every result is stored here, so that the compiler cannot drop the work. */
    static volatile @Nullable Object sink;

    private final Side side;
    private final Path corpus;
    private final Map<String, Workload> workloads = new HashMap<>();
    private final Map<List<String>, Task<?>> tasks = new HashMap<>();

    private SideFork(Side side, Path corpus) {
        this.side = side;
        this.corpus = corpus;
    }

    public static void main(String[] arguments) throws IOException {
        Fork.serve(new SideFork(Side.valueOf(arguments[0]), Path.of(arguments[1]))::answer);
    }

    private Object answer(List<String> request) throws JMException {
        if (request.get(0).equals(COMPILING)) {
            return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
        }
        Workload workload = workloads.computeIfAbsent(
                request.get(1), label -> Workload.named(label, corpus).orElseThrow());
        String name = request.get(2);
        Task<?> task = tasks.computeIfAbsent(request.subList(1, 3), key -> side.prepare(workload, name));
        return switch (Request.valueOf(request.get(0))) {
            case PREPARE -> "";
            case CHECK -> String.join(", ", workload.shortfalls(name, task.check()));
            case TIME -> turn(task, Long.parseLong(request.get(3)));
        };
    }

    /** The first call refills the caches, and counts only if it is long. */
    private static double[] turn(Task<?> task, long nanoseconds) throws JMException {
        double[] first = calls(task, 0);
        return first[0] >= Math.max(LONG_CALL, nanoseconds) ? first : calls(task, nanoseconds);
    }

    private static double[] calls(Task<?> task, long nanoseconds) throws JMException {
        long bytes = allocated();
        long start = System.nanoTime();
        long elapsed;
        double calls = 0;
        do {
            sink = task.optimize();
            calls++;
            elapsed = System.nanoTime() - start;
        } while (elapsed < nanoseconds);
        return new double[] {elapsed / calls, (allocated() - bytes) / calls};
    }

    /** Over all threads, since relix takes a deep plan to a thread with a larger stack. Java 17's API lacks the getter. */
    private static long allocated() throws JMException {
        return (Long) ManagementFactory.getPlatformMBeanServer()
                .getAttribute(ManagementFactory.getThreadMXBean().getObjectName(), "TotalThreadAllocatedBytes");
    }
}
