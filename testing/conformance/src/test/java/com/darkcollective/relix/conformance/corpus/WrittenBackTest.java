package com.darkcollective.relix.conformance.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.conformance.engine.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each query under {@code written-back} comes back from PostgreSQL with the same names, types and text. */
class WrittenBackTest {
    private static final Path SETS =
            Path.of(System.getProperty("relix.root"), "testing/conformance/src/test/resources/written-back");

    static Stream<String> sets() throws IOException {
        try (Stream<Path> folders = Files.list(SETS)) {
            return folders
                    .map(folder -> folder.getFileName().toString())
                    .filter(name -> name.matches(System.getProperty("relix.sets", ".*")))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("sets")
    void everyQueryIsTheSame(String name) throws IOException, SQLException {
        List<String> others = new ArrayList<>();
        try (CorpusSet set = new CorpusSet(SETS.resolve(name), Engines.postgres())) {
            assertThat(set.queries()).isNotEmpty();
            for (CorpusSet.Query query : set.queries()) {
                CorpusSet.Verdict verdict = set.judge(query);
                if (verdict.outcome() != CorpusSet.Outcome.SAME) {
                    others.add(verdict.outcome() + " " + query.sql() + "\n    "
                            + verdict.detail().replaceAll("\\s+", " ") + "\n");
                }
            }
        }
        assertThat(others).isEmpty();
    }
}
