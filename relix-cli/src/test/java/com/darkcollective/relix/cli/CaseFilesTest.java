package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CaseFilesTest {
    @TempDir
    Path folder;

    static Stream<CaseFile> cases() {
        return Stream.concat(Cases.algebra().stream(), Cases.in("cases/sql").stream());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesItsRowsOnTheDefaultEngine(CaseFile file) throws IOException {
        Path path = Files.writeString(folder.resolve(file.name()), file.text());
        Outcome outcome = Outcome.of("run", "--json", path.toString());
        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.lines()).hasSize(1);
        file.checkRows(rows(outcome.out()));
        if (!file.text().contains("SEED")) {
            assertThat(outcome.err()).as("DuckDB runs it").isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void checkFindsNoDifferenceFromItsOptimizedPlan(CaseFile file) throws IOException {
        Path path = Files.writeString(folder.resolve(file.name()), file.text());
        Outcome outcome = Outcome.of("check", "--databases", "200", path.toString());
        assertThat(outcome.out()).contains("no difference in");
        assertThat(outcome.status()).isZero();
    }

    private static List<List<Object>> rows(String line) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(line.substring(line.indexOf("\"rows\":") + 7))) {
            json.nextToken();
            while (json.nextToken() == JsonToken.START_ARRAY) {
                List<Object> row = new ArrayList<>();
                for (JsonToken token = json.nextToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
                    row.add(
                            token == JsonToken.VALUE_NULL
                                    ? null
                                    : token.isNumeric() ? json.getDecimalValue() : json.getText());
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
