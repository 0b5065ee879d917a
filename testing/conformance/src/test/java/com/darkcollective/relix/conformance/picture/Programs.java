package com.darkcollective.relix.conformance.picture;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.cli.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the command, and the programs that read its pictures. */
final class Programs {
    private Programs() {}

    /** The first of these programs that is on the PATH. */
    static Path find(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(names[0] + " is not on the PATH; see .ci/run"));
    }

    static String example(String name) {
        return Path.of(System.getProperty("relix.root"), "docs", "examples", name)
                .toString();
    }

    /** The file that {@code relix optimize --to format} writes. */
    static Path draw(Path folder, String format, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "optimize",
                "--to",
                format));
        command.addAll(List.of(arguments));
        return run(command, Files.createTempFile(folder, "plan", "." + format));
    }

    /** Fills a file with the output of a command, which must succeed without a warning. */
    static Path run(List<String> command, Path output) throws IOException, InterruptedException {
        Path errors = Path.of(output + ".errors");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        int status = process.waitFor();
        assertThat(errors).content().isEmpty();
        assertThat(status).isZero();
        return output;
    }
}
