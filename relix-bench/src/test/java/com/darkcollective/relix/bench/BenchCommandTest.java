package com.darkcollective.relix.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void theFederationSectionSaysWhenItIsSkipped() {
        assertThat(run("--only", "federation")).isZero();
        assertThat(output.toString())
                .contains("Skipped federation", "RELIX_CORPUS")
                .doesNotContain("Measuring");
    }

    @Test
    void aMissingCorpusIsNamedAndGivesNoFigure() {
        Path json = folder.resolve("figures.json");

        assertThat(run("--quick", "--only", "job", "--json", json.toString())).isZero();
        assertThat(output.toString())
                .contains("Skipped job", folder.resolve("job").toString(), "RELIX_CORPUS");
        assertThat(json).content().isEqualToIgnoringWhitespace("[]");
    }

    @Test
    void anUnknownWorkloadIsBadUsage() {
        assertThat(run("--only", "job,chain")).isEqualTo(2);
        assertThat(output.toString()).contains("Unknown workload 'chain'", "join-chain");
    }

    @Test
    void aFileThatCannotBeWrittenIsFoundBeforeTheRun() {
        assertThat(run("--json", folder.resolve("missing/figures.json").toString()))
                .isEqualTo(2);
        assertThat(output.toString()).contains("Cannot write").doesNotContain("Measuring");
    }

    private int run(String... arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        return new BenchCommand(folder)
                .commandLine()
                .setOut(writer)
                .setErr(writer)
                .execute(arguments);
    }
}
