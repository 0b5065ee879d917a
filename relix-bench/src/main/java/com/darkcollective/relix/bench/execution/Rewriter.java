package com.darkcollective.relix.bench.execution;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@code relix optimize} in a process of its own, so the SQL is just what a user would get. */
final class Rewriter {
    /** The SQL that relix wrote or, if it wrote none, its error. */
    record Rewrite(@Nullable String sql, String error) {}

    private Rewriter() {}

    /** A rewrite for each query, in order. The folder gets each query, and its rewrite beside it. */
    static List<Rewrite> rewrite(List<Query> queries, List<String> options, Path folder) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                "com.darkcollective.relix.cli.Main",
                "optimize",
                "--json"));
        command.addAll(options);
        for (Query query : queries) {
            command.add(Files.writeString(fileOf(query, folder), query.text()).toString());
        }
        Path errors = folder.resolve("errors.txt");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.onExit().join();

        Map<String, Rewrite> byFile = new HashMap<>();
        ObjectMapper json = new ObjectMapper();
        for (String line : output.lines().toList()) {
            JsonNode result = json.readTree(line);
            byFile.put(
                    result.path("file").asText(),
                    new Rewrite(
                            result.path("sql").textValue(),
                            result.at("/error/message").asText()));
        }
        Rewrite none =
                new Rewrite(null, Files.readString(errors).lines().findFirst().orElse("no output"));
        List<Rewrite> rewrites = new ArrayList<>();
        for (Query query : queries) {
            Rewrite rewrite = byFile.getOrDefault(fileOf(query, folder).toString(), none);
            Files.writeString(folder.resolve(query.name() + ".rewritten.sql"), Objects.toString(rewrite.sql(), ""));
            rewrites.add(rewrite);
        }
        return rewrites;
    }

    private static Path fileOf(Query query, Path folder) {
        return folder.resolve(query.name() + ".sql");
    }
}
