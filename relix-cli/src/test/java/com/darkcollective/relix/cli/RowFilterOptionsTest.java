package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFilterOptionsTest {
    private static final String PAY = """
            CREATE TABLE pay (tenant int, cents int, day date, code char(3), rate numeric(4, 1));
            INSERT INTO pay VALUES (1, 10, '2024-01-01', 'abc', 1.5), (2, 20, '2024-02-01', 'x', 2.5);
            CREATE TABLE member (who text, team int); INSERT INTO member VALUES ('o''neil', 2);
            CREATE VIEW everything AS SELECT * FROM pay;
            """;

    private static Outcome run(String filter, String value, String engine) {
        return Outcome.of(
                "run",
                "--format",
                "csv",
                "--engine",
                engine,
                "--row-filter",
                "pay WHERE " + filter,
                "--filter-value",
                value,
                "-e",
                PAY + "SELECT cents FROM everything");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tenant = :t                                                   | t=1          | 10
            pay.tenant = $t                                               | t=2          | 20
            day > :t                                                      | t=2024-01-15 | 20
            :t IS NULL OR code = :t                                       | t=abc        | 10
            rate = :t                                                     | t=2.50       | 20
            tenant = ANY (:t)                                             | t={2,3}      | 20
            EXISTS (SELECT FROM member WHERE who = :t AND team = tenant)  | t=o'neil     | 20
            """)
    void aValueIsReadAsTheTypeOfItsParameter(String filter, String value, String cents) {
        for (String engine : filter.contains("ANY") ? List.of("duckdb") : List.of("duckdb", "reference")) {
            Outcome outcome = run(filter, value, engine);
            assertThat(outcome.lines()).as(outcome.err()).containsExactly("cents", cents);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tenant = :t               | t=1 OR true          | parameter t is INTEGER, which cannot hold
            tenant = :t               | t=1.4                | cannot hold
            code = :t                 | t=abcd               | cannot hold
            day = :t                  | t=2024-01-01 12:00   | cannot hold
            tenant = :t               | u=1                  | no row filter has a parameter named u
            tenant = :t AND cents > :u | t=1                 | parameter u has no value
            tenant = $1               | t=1                  | give it a name
            tenant = :t; SELECT 1     | t=1                  | the end of the row filter
            tennant = :t              | t=1                  | tennant
            """)
    void aFaultGivesNoRows(String filter, String value, String message) {
        for (String engine : List.of("duckdb", "reference")) {
            Outcome outcome = run(filter, value, engine);
            assertThat(outcome.status()).isOne();
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err()).contains(message);
        }
    }

    @Test
    void writtenSqlSaysWhereEachParameterGoes() {
        String[] line = {
            "optimize",
            "--to",
            "postgresql",
            "--row-filter",
            "pay WHERE tenant = :t",
            "-e",
            PAY + "SELECT day FROM pay WHERE cents > $1 AND (true OR $2 > cents)",
            "--json"
        };
        assertThat(Outcome.of(line).out())
                .contains("tenant = $3", "\"parameters\":[1,2,0],\"filterParameters\":{\"3\":\"t\"}");
        line[line.length - 1] = "--why";
        assertThat(Outcome.of(line).out()).startsWith("-- parameter 3 is :t");
        line[line.length - 1] = "--filter-value=t=7";
        assertThat(Outcome.of(line).out()).contains("tenant = 7").doesNotContain("$3");
    }

    @Test
    void aQueryCanNeitherNameAParameterNorChangeWhatAFilterReads(@TempDir Path folder) throws IOException {
        String schema = Files.writeString(folder.resolve("schema.sql"), PAY).toString();
        for (String text : List.of(
                "SELECT :t",
                "SELECT $t",
                "INSERT INTO member VALUES ('x', 1); SELECT * FROM pay",
                "ALTER TABLE pay RENAME TO free; SELECT * FROM free")) {
            Outcome outcome = Outcome.of(
                    "run",
                    "--schema",
                    schema,
                    "--row-filter",
                    "pay WHERE tenant IN (SELECT team FROM member WHERE who = :t)",
                    "--filter-value",
                    "t=x",
                    "-e",
                    text);
            assertThat(outcome.status()).as(text).isOne();
            assertThat(outcome.out()).isEmpty();
        }
    }

    @Test
    void checkTriesValuesForThem() {
        String queries = PAY + "SELECT DISTINCT tenant FROM pay; SELECT max(tenant) FROM pay HAVING count(*) > ";
        assertThat(Outcome.of("check", "--databases", "60", "--row-filter", "pay WHERE tenant = :t", "-e", queries + 0)
                        .out())
                .contains("no difference");
        assertThat(Outcome.of("check", "--databases", "60", "--row-filter", "pay WHERE tenant = :t", "-e", queries + 1)
                        .out())
                .contains("-- :t = ");
    }
}
