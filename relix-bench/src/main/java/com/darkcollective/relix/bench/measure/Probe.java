package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.task.Task;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Survey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Tries cases, ahead of the timing, to learn whether a side can finish them and whether it did the work. This happens in a JVM
 * of its own, which ends at the first case that passes its time limit, or the first size that fails.
 */
public final class Probe {
    /** Time beyond a limit, in which code that is not yet compiled can get up to speed. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final Assignment assignment;
    private final Path verdicts;
    private final Watchdog watchdog = new Watchdog();

    private Probe(Assignment assignment, Path verdicts) {
        this.assignment = assignment;
        this.verdicts = verdicts;
    }

    /** The verdicts on the assignment's cases, in order, as far as its JVM got. */
    static List<Verdict> run(Assignment assignment) throws IOException, InterruptedException {
        Path file = Files.createTempFile("relix-probe", ".txt");
        try {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(Assignment.JVM_FLAGS);
            command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
            command.addAll(List.of(assignment.encode(), assignment.corpus().toString(), file.toString()));
            int status = new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start()
                    .waitFor();
            List<Verdict> found = new ArrayList<>();
            for (String line : Files.readAllLines(file)) {
                found.add(Verdict.decode(line));
            }
            if (found.size() < assignment.cases().size()
                    && (found.isEmpty() || found.get(found.size() - 1).finished())) {
                found.add(Verdict.failed("failed: its JVM ended with status " + status));
            }
            return found;
        } finally {
            Files.delete(file);
        }
    }

    public static void main(String[] arguments) {
        Assignment assignment = Assignment.decode(arguments[0], Path.of(arguments[1]));
        new Probe(assignment, Path.of(arguments[2])).tryAll();
    }

    private void tryAll() {
        boolean shape = assignment.workload() instanceof Shape;
        for (String name : assignment.cases()) {
            Verdict verdict =
                    attempt(name, shape && name.equals(assignment.cases().get(0)));
            record(verdict);
            if (shape && !verdict.finished()) {
                return;
            }
        }
    }

    /** Spark throws checked exceptions that it does not declare. */
    private Verdict attempt(String name, boolean loadsClasses) {
        try {
            allow(Effort.PATIENCE, " to set up");
            Task<?> task = assignment.prepare(name);
            if (loadsClasses) {
                task.check(); // Keeps the loading from counting against a tight limit.
            }
            return new Verdict(true, String.join(", ", assignment.workload().shortfalls(name, survey(task))));
        } catch (Exception | StackOverflowError | OutOfMemoryError | AssertionError failure) {
            return Verdict.failed(failure);
        }
    }

    /** Optimizes until a call is within the limit, or the watchdog ends the attempt. */
    private <R> Survey survey(Task<R> task) {
        Duration limit = assignment.effort().limit(assignment.side(), assignment.workload());
        allow(limit, "");
        while (true) {
            long start = System.nanoTime();
            R result = task.optimize();
            if (System.nanoTime() - start <= limit.toNanos()) {
                allow(Effort.PATIENCE, " to check");
                return task.survey(result);
            }
        }
    }

    private void allow(Duration limit, String purpose) {
        watchdog.allow(limit.plus(GRACE), () -> record(Verdict.over(limit, purpose)));
    }

    private void record(Verdict verdict) {
        try {
            Files.writeString(verdicts, verdict.encode() + "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
