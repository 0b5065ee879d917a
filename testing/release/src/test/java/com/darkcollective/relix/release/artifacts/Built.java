package com.darkcollective.relix.release.artifacts;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the build has left what it ships. */
final class Built {
    static final String VERSION = System.getProperty("relix.version");
    static final Path ROOT = Path.of(System.getProperty("relix.root"));

    static final List<String> CORE = List.of("ast", "analysis", "optimizer");
    static final List<String> PUBLISHED =
            List.of("ast", "analysis", "optimizer", "sql", "engine", "jdbc", "connector-test", "cli");

    private Built() {}

    static Path target(String module) {
        return ROOT.resolve("relix-" + module).resolve("target");
    }

    static Path jar(String module) {
        return target(module).resolve("relix-" + module + "-" + VERSION + ".jar");
    }

    static List<Path> coreJars() {
        return CORE.stream().map(Built::jar).toList();
    }

    static Path driverJar() {
        return target("cli").resolve("driver/relix-jdbc-" + VERSION + "-all.jar");
    }

    /** The libraries of the command and of the JDBC driver. */
    static List<Path> libraries() throws IOException {
        return Stream.of(Files.readString(target("cli").resolve("libraries.path"))
                        .split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    static Path archive(String extension) {
        return target("cli").resolve("relix-" + VERSION + "." + extension);
    }
}
