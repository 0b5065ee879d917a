package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Spread;
import com.darkcollective.relix.bench.report.Startup;
import com.darkcollective.relix.bench.workload.Corpus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times the whole process of {@code ./relix optimize} by turns with a bare JVM's, and weighs the jars that it built. */
public final class Launches {
    private static final Path ROOT = Path.of(System.getProperty("relix.root", "."));
    private static final List<String> CORE = List.of("relix-ast", "relix-analysis", "relix-optimizer");
    private static final int UNCOUNTED = 3;

    private Launches() {}

    /** Takes the corpus's first query. The runs that are not counted let the launcher build what it needs. */
    public static Startup measure(Corpus queries, Effort effort) throws IOException, InterruptedException {
        String name = queries.cases().get(0);
        List<String> optimize = List.of(
                ROOT.resolve("relix").toString(),
                "optimize",
                "--schema",
                queries.schemaFile().toString(),
                "--from",
                queries.dialect().name().toLowerCase(Locale.ROOT),
                queries.queryFile(name).toString());
        int runs = UNCOUNTED + effort.corpusSchedule().rounds();
        double[] command = new double[runs], bare = new double[runs];
        for (int run = 0; run < runs; run++) {
            command[run] = time(optimize);
            bare[run] = time(List.of(Fork.java(), "-version"));
        }
        long bytes = 0;
        for (String module : CORE) {
            bytes += Files.size(jar(module));
        }
        return new Startup(
                queries.label() + " " + name,
                Spread.of(Arrays.stream(command, UNCOUNTED, runs)).median(),
                Spread.of(IntStream.range(UNCOUNTED, runs).mapToDouble(run -> command[run] / bare[run])),
                bytes);
    }

    private static double time(List<String> words) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", words) + " failed: " + output);
        }
        return (double) (System.nanoTime() - start);
    }

    /** The newest, since those of earlier versions may lie beside it. */
    private static Path jar(String module) throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve(module).resolve("target"))) {
            return files.filter(
                            file -> String.valueOf(file.getFileName()).matches(module + "-[\\d.]+(-SNAPSHOT)?\\.jar"))
                    .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
                    .orElseThrow();
        }
    }
}
