package com.darkcollective.relix.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/**
 * A JVM that works when it is asked to, and sleeps between requests. So two sides can take turns of a few milliseconds,
 * each with a heap and a compiler's profile of its own, which JMH's forks cannot. A request and its answer are a line each.
 */
final class Fork implements AutoCloseable {
    /**
     * The flags of every timed JVM. The stack has its default size. The heap is fixed, and its young generation holds
     * many calls' garbage, so that a large plan is seldom copied while it is being optimized.
     */
    static final List<String> FLAGS = List.of(
            "-Xms2g", "-Xmx2g", "-Xmn1g", "-XX:+UseParallelGC", "-XX:+AlwaysPreTouch", "-XX:+DisplayVMOutputToStderr");

    private static final String SEPARATOR = "\t", DONE = "+", FAILED = "-";
    private static final int LONGEST_REASON = 160;

    /** What a fork does with the words of a request. */
    interface Service {
        Object answer(List<String> request) throws Exception;
    }

    /** A request that got no answer, and why. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        final String reason;
        final boolean timedOut;

        private Failure(String reason, boolean timedOut) {
            super(reason);
            this.reason = reason;
            this.timedOut = timedOut;
        }
    }

    private final Process process;
    private final PrintStream requests;
    private final BufferedReader answers;
    private final ExecutorService reader = Executors.newSingleThreadExecutor();

    /** Starts a class whose {@code main} calls {@link #serve}. */
    Fork(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(java()));
        command.addAll(FLAGS);
        command.addAll(List.of("-Xlog:disable", "-Xlog:all=warning:stderr"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        try {
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        requests = new PrintStream(process.getOutputStream(), true, UTF_8);
        answers = process.inputReader(UTF_8);
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Ends the JVM if it does not answer in time: nothing gentler stops an optimizer that ignores interrupts. */
    String ask(Duration limit, Object... request) throws Failure, InterruptedException {
        Future<String> line = reader.submit(answers::readLine);
        requests.println(Arrays.stream(request).map(String::valueOf).collect(Collectors.joining(SEPARATOR)));
        String answer;
        try {
            answer = line.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            close();
            throw new Failure("over " + limit.toSeconds() + " s", true);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
        if (answer == null) {
            int status = process.waitFor();
            close();
            throw new Failure("failed: its JVM ended with status " + status, false);
        }
        if (!answer.startsWith(DONE)) {
            throw new Failure(answer.substring(FAILED.length()), false);
        }
        return answer.substring(DONE.length());
    }

    /** The answer of a service that gave an array of doubles. */
    double[] figures(Duration limit, Object... request) throws Failure, InterruptedException {
        return Arrays.stream(ask(limit, request).split(SEPARATOR, -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    boolean isClosed() {
        return reader.isShutdown();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        reader.shutdownNow();
    }

    /** The forked side: answers on the calling thread, until its parent ends. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows a halt.
    static void serve(Service service) throws IOException {
        ProcessHandle.current()
                .parent()
                .ifPresent(parent ->
                        parent.onExit().thenRun(() -> Runtime.getRuntime().halt(0)));
        PrintStream answers = new PrintStream(System.out, true, UTF_8);
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            try {
                answers.println(DONE + text(service.answer(List.of(line.split(SEPARATOR, -1)))));
            } catch (Exception | StackOverflowError | OutOfMemoryError | AssertionError failure) {
                answers.println(FAILED + reason(failure));
            }
        }
    }

    private static String text(Object answer) {
        return answer instanceof double[] figures
                ? Arrays.stream(figures).mapToObj(Double::toString).collect(Collectors.joining(SEPARATOR))
                : answer.toString();
    }

    private static String reason(Throwable failure) {
        if (failure.getCause() != null) {
            return reason(failure.getCause());
        }
        if (failure instanceof StackOverflowError) {
            return "stack overflow";
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory";
        }
        String reason = failure.toString().lines().limit(2).collect(Collectors.joining(" "));
        return "failed: " + (reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "..." : reason);
    }
}
