package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.Device;
import com.darkcollective.relix.cli.output.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a command line did, run in this process. */
record Outcome(int status, String out, String err) {
    static Outcome of(String... arguments) {
        return reading(new byte[0], arguments);
    }

    static Outcome reading(byte[] standardInput, String... arguments) {
        return run(standardInput, false, false, Map.of(), arguments);
    }

    static Outcome onScreen(String... arguments) {
        return run(new byte[0], true, false, Map.of(), arguments);
    }

    static Outcome with(Map<String, String> environment, String... arguments) {
        return run(new byte[0], false, false, environment, arguments);
    }

    static Outcome run(
            byte[] in,
            boolean outIsTerminal,
            boolean errIsTerminal,
            Map<String, String> environment,
            String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(out, Device.of(outIsTerminal, environment), err, Device.of(errIsTerminal, environment));
        int status = Main.run(arguments, new Host(new ByteArrayInputStream(in), terminal, environment));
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
