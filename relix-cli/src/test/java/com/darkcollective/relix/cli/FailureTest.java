package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.cli.output.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
    @TempDir
    Path folder;

    @Test
    void showsTheLineAndACaret() {
        assertThat(Outcome.of("optimize", "-e", "CREATE TABLE t (amount int);\r\n\tSELECT '東', amuont FROM t"))
                .isEqualTo(new Outcome(1, "", """
                -e:2:14: error: unknown column amuont; did you mean amount?
                      SELECT '東', amuont FROM t
                                   ^
                """));
    }

    @Test
    void clipsALongLine() {
        List<String> lines = Outcome.of("optimize", "-e", "SELECT " + "1, ".repeat(500) + "x" + ", 1".repeat(500))
                .err()
                .lines()
                .toList();
        assertThat(lines.get(1)).hasSizeLessThan(170).startsWith("  …").endsWith("…");
        assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf('x'));
    }

    @Test
    void goesOnAfterAFailedQueryOrInput() throws IOException {
        Outcome outcome = Outcome.of(
                "run",
                "--json",
                "--engine=reference",
                "-e",
                "SELECT 1 / 0; SELECT 1 + ; SELECT 2 a",
                "missing.sql",
                "-e",
                "SELECT 3 a",
                file("z.relix", "Z; VALUES (a) {(4)}"));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .isEqualTo(
                                        "{\"file\":\"-e\",\"error\":{\"message\":\"division by zero\",\"line\":1,\"column\":10}}"),
                        line -> assertThat(line).contains("expected an expression"),
                        line -> assertThat(line).contains("[[2]]"),
                        line -> assertThat(line)
                                .isEqualTo(
                                        "{\"file\":\"missing.sql\",\"error\":{\"message\":\"no such file\",\"line\":null,\"column\":null}}"),
                        line -> assertThat(line).contains("[[3]]"),
                        line -> assertThat(line).contains("unknown relation Z"),
                        line -> assertThat(line).contains("[[4]]"));
    }

    @Test
    void readsEachInputOnItsOwn() throws IOException {
        String schema = file("schema.sql", "CREATE TABLE t (a int)");
        assertThat(Outcome.of(
                                "run",
                                "--json",
                                "--schema",
                                schema,
                                "-e",
                                "CREATE TABLE t (b int); SELECT * FROM t",
                                "-e",
                                "SELECT * FROM t")
                        .out())
                .containsSubsequence("[\"b\"]", "[\"a\"]");
    }

    @Test
    void refusesAnInputWithNothingToDo() throws IOException {
        assertFails("is empty", "optimize", file("empty.sql", ""));
        assertFails("holds no query", "optimize", file("comment.relix", "-- soon"));
        assertFails("holds no query", "optimize", "-e", "CREATE TABLE t (a int)");
        assertFails("is a folder", "optimize", folder.toString());
        assertFails("no such file", "optimize", "--schema", "missing.sql", "-e", "SELECT 1");
        assertFails("declares nothing", "optimize", "--schema", file("query.sql", "SELECT 1"), "-e", "SELECT 1");
    }

    @Test
    void checksDefinitionsThatNoQueryUses() throws IOException {
        String table = "table T (a: INT); query T;";
        assertFails("cyclic", "optimize", file("cycle.relix", table + "V := { W }; W := { V }"));
        assertFails(
                "unknown column",
                "optimize",
                file("def.relix", table + "def f(n: INT): relation := { σ zzz = n (T) }"));
        assertFails(
                "unknown relation",
                "optimize",
                file("hidden.relix", table + "V := { WITH W := { T } (W) }; W := { Nothing }"));
        assertFails("cyclic", "optimize", "--schema", file("schema.relix", "V := { V }"), "-e", "SELECT 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAByteOrderMark(String charset) {
        byte[] text = "\uFEFFSELECT\r\n'é😀' a".getBytes(Charset.forName(charset));
        assertThat(Outcome.reading(text, "run", "--json", "-").out()).contains("[[\"é😀\"]]");
    }

    @Test
    void guessesAtNoOtherEncoding() {
        assertThat(Outcome.reading("SELECT\n 'café'".getBytes(StandardCharsets.ISO_8859_1), "run", "-")
                        .err())
                .startsWith("-:2:6: error: this is not valid UTF-8");
        assertThat(Outcome.reading("SELECT 1".getBytes(StandardCharsets.UTF_16LE), "run", "-")
                        .err())
                .contains("save it as UTF-8");
        assertFails("locale's encoding", "run", "-e", "SELECT 'caf\uFFFD'");
    }

    @Test
    void stopsReadingAnEndlessInput() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return ' ';
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return length;
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        assertThat(Main.run(
                        new String[] {"run", "-"},
                        new Host(endless, new Terminal(OutputStream.nullOutputStream(), err), Map.of())))
                .isEqualTo(1);
        assertThat(err.toString(StandardCharsets.UTF_8)).contains("limit of 16 MiB");
    }

    @Test
    void failsIfTheOutputCannotBeWritten() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        assertThat(Main.run(
                        new String[] {"rules"},
                        new Host(InputStream.nullInputStream(), new Terminal(closed, err), Map.of())))
                .isEqualTo(1);
        assertThat(err.toString(StandardCharsets.UTF_8)).contains("cannot write the output");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            optimize                           | no input
            optimise q.sql                     | did you mean optimize?
            optimize --disable SEL-999 q.sql   | no rule has the code 'SEL-999'
            optimize --to pdf q.sql            | --to
            run --engine other q.sql           | --engine
            run --from mysql q.sql             | --from
            run --jsno q.sql                   | --jsno
            run --format xlsx q.sql            | table, csv or excel-csv
            run --json --format csv q.sql      | cannot be used together
            run --explain --stats q.sql        | cannot be used together
            run --source a.csv q.sql           | NAME=WHERE
            run --source a= q.sql              | NAME=WHERE
            run --source a=x --source A=y q.sql | A
            run --source a=postgres://h/d q.sql | JDBC URL
            run --timeout 0 q.sql              | --timeout
            run --timeout soon q.sql           | --timeout
            run --csv dates=dmy q.sql          | needs a --source of files
            run --source a=x --csv b.dates=dmy q.sql | named b
            run --source a=x --csv dates q.sql | OPTION=VALUE
            run --source a=x --csv dates=odd q.sql | dmy, mdy or ymd
            """)
    void explainsBadUsage(String arguments, String message) {
        Outcome outcome = Outcome.of(arguments.split(" ", -1));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message, "--help");
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static void assertFails(String message, String... arguments) {
        Outcome outcome = Outcome.of(arguments);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message);
    }
}
