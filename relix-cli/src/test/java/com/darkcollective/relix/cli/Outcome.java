package com.darkcollective.relix.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** What a command line did, run in this process. */
record Outcome(int status, String out, String err) {
    static Outcome of(String... arguments) {
        return reading(new byte[0], arguments);
    }

    static Outcome reading(byte[] standardInput, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(arguments, new ByteArrayInputStream(standardInput), out, err);
        return new Outcome(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** Runs a subcommand with {@code --json} on a text in the notation. */
    static Outcome json(String subcommand, String algebra) {
        return of(subcommand, "--json", "--from", "algebra", "-e", algebra);
    }

    static String example(String name) {
        return Path.of(System.getProperty("relix.root"), "docs", "examples", name)
                .toString();
    }

    List<String> lines() {
        return out.lines().toList();
    }
}
