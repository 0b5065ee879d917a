package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own can show. */
@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessTest {
    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    private Process process;
    private List<String> launcher = List.of();

    @AfterEach
    void endTheProcess() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    @Test
    void optimizesWithoutLoadingADriver() throws Exception {
        start("-verbose:class", "optimize", Outcome.example("loans.sql"));
        assertThat(text(process.getInputStream()))
                .contains("OptimizeCommand source:", "\nRules\n")
                .doesNotContain("org.duckdb", "org.sqlite", "org.postgresql", "java.sql.DriverManager");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void keepsTheLogOfADriverOutOfSight() throws Exception {
        // The driver gives up on this URL, which has too many slashes, before it connects.
        start(
                "-Xmx256m",
                "run",
                "--source",
                "a=jdbc:postgresql://127.0.0.1:0/a/b?password=hunter2",
                "-e",
                "SELECT * FROM t");
        assertThat(text(process.getErrorStream())).contains("error").doesNotContain("hunter2", "WARNING");
        assertThat(process.waitFor()).isEqualTo(1);
    }

    /** SIGTERM runs the same hooks as Ctrl-C, which the children of a background job ignore. */
    @Test
    void showsProgressAndCleansUpWhenInterrupted() throws Exception {
        Path file = Databases.create(
                folder, "duckdb", "CREATE VIEW endless AS SELECT max(i) AS n FROM range(1000000000000000) r (i)");
        start(
                "-Drelix.stderr.terminal=true",
                "run",
                "--source",
                "slow=" + file,
                "--source",
                "returns=" + Outcome.example("returns.csv"),
                "-e",
                "SELECT * FROM endless, returns; SELECT 1");
        StringBuilder shown = new StringBuilder();
        while (!shown.toString().endsWith(" s: 0 rows from slow")) {
            int next = process.getErrorStream().read();
            assertThat(next).as(shown.toString()).isNotNegative();
            shown.append((char) next);
        }
        process.toHandle().destroy();
        assertThat(text(process.getErrorStream())).endsWith("\r\u001B[K").doesNotContain("\n");
        assertThat(text(process.getInputStream())).isEmpty();
        assertThat(process.waitFor()).isNotZero();
        assertThat(temporary).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"--format=table, 4", "--format=csv, 1", "--json, 0"})
    void printsAnAnswerThatIsLargerThanTheHeap(String format, int otherLines) throws Exception {
        int rows = 30_000;
        Path file = Databases.create(folder, "sqlite", """
                CREATE TABLE seed (s TEXT);
                INSERT INTO seed VALUES (printf('%.1000c', 'x') || 'é');
                CREATE VIEW wide AS
                WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 30000) SELECT s FROM seed, c""");
        start("-Xmx24m", "run", format, "--source", "s=" + file, "-e", "SELECT s FROM wide");
        int values = 0;
        int lines = 0;
        char[] buffer = new char[1 << 13];
        try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
            for (int length = out.read(buffer); length >= 0; length = out.read(buffer)) {
                for (int i = 0; i < length; i++) {
                    values += buffer[i] == 'é' ? 1 : 0;
                    lines += buffer[i] == '\n' ? 1 : 0;
                }
            }
        }
        assertThat(text(process.getErrorStream())).isEmpty();
        assertThat(values).isEqualTo(rows);
        assertThat(lines).isEqualTo(format.equals("--json") ? 1 : rows + otherLines);
        assertThat(process.waitFor()).isZero();
        assertThat(temporary).isEmptyDirectory();
    }

    /** A limit on the size of a file stops a write as a full disk does. */
    @ParameterizedTest
    @CsvSource({"returns.csv, returns", "shop.sqlite, orders"})
    @DisabledOnOs(OS.WINDOWS)
    void saysThatTheTemporaryFolderIsFullAndLeavesNothingInIt(String file, String table) throws Exception {
        launcher = List.of("sh", "-c", "ulimit -f 200 && exec \"$@\"", "sh");
        start("-Xmx256m", "run", "--source", "returns=" + Outcome.example(file), "-e", "SELECT * FROM " + table);
        assertFailsInOneLine(temporary.toString(), "-Djava.io.tmpdir=");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void saysThatTheTemporaryFolderIsMissing() throws Exception {
        start("-Djava.io.tmpdir=" + folder.resolve("missing"), "run", "-e", "SELECT 1");
        assertThat(text(process.getErrorStream()))
                .contains("temporary folder", "missing")
                .doesNotContain("\tat ");
        assertThat(process.waitFor()).isEqualTo(1);
    }

    @Test
    void saysThatAFileNeedsMoreMemory() throws Exception {
        Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n1," + "x".repeat(15 << 20));
        start("-Xmx24m", "run", "--source", "t=" + file, "-e", "SELECT * FROM t");
        assertFailsInOneLine("out of memory", "-Xmx");
    }

    private void assertFailsInOneLine(String... parts) throws Exception {
        assertThat(text(process.getErrorStream()).lines())
                .singleElement()
                .satisfies(line -> assertThat(line).contains(parts));
        assertThat(process.waitFor()).isEqualTo(1);
    }

    private void start(String javaOption, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + temporary,
                javaOption,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment()
                .keySet()
                .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")); // Java announces them.
        builder.environment().put("TERM", "xterm");
        process = builder.start();
    }

    private static String text(InputStream stream) throws IOException {
        return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    }
}
