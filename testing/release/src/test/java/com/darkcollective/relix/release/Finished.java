package com.darkcollective.relix.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The exit status of a program, and what it printed to both streams. */
public record Finished(int status, String output) {
    public static Finished process(Object... command) throws IOException, InterruptedException {
        return process(builder(command));
    }

    public static Finished process(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Finished(process.waitFor(), output);
    }

    public static ProcessBuilder builder(Object... command) {
        ProcessBuilder builder = new ProcessBuilder(words(command));
        // Java announces these.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    /** Runs a tool of the JDK in this process. */
    public static Finished tool(String name, Object... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int status = ToolProvider.findFirst(name).orElseThrow().run(writer, writer, words(arguments));
        return new Finished(status, output.toString());
    }

    /** The output of a program that must have succeeded. */
    public String success() {
        assertThat(status).as(output).isZero();
        return output;
    }

    private static String[] words(Object... objects) {
        return Stream.of(objects).map(String::valueOf).toArray(String[]::new);
    }
}
