package com.darkcollective.relix.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The public benchmark queries and data, which are not part of the repository. */
public final class Corpus {
    private Corpus() {}

    /** A file or folder of the corpus, such as {@code job/schema.sql}. If it is missing, the running test is skipped. */
    public static Path require(String part) {
        Path path = root().resolve(part);
        Assumptions.assumeTrue(
                Files.exists(path),
                () -> "skipped: " + path + " is missing; set RELIX_CORPUS to the folder of the corpus");
        return path;
    }

    /** The files of a folder of the corpus, by name. */
    public static List<Path> files(String folder) {
        try (Stream<Path> files = Files.list(require(folder))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path root() {
        String given = System.getenv("RELIX_CORPUS");
        return given != null && !given.isEmpty()
                ? Path.of(given)
                : Path.of(System.getProperty("relix.root", "."), "..", "shared", "corpus")
                        .toAbsolutePath()
                        .normalize();
    }
}
