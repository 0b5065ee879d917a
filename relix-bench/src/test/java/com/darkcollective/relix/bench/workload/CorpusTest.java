package com.darkcollective.relix.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.darkcollective.relix.bench.side.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CorpusTest {
    @ParameterizedTest
    @EnumSource(names = {"RELIX", "CALCITE"})
    void eachSideIsGivenDatesAsLiterals(Side side, @TempDir Path folder) throws IOException {
        Files.createDirectories(folder.resolve("tpch/queries"));
        Files.writeString(folder.resolve("tpch/schema.sql"), "CREATE TABLE t (d date, s text);");
        Files.writeString(
                folder.resolve("tpch/queries/1.sql"),
                "SELECT CAST(s AS date) FROM t WHERE d >= CAST('1994-01-01' AS date) AND d < cast ('1995-01-01' AS DATE)"
                        + " AND d NOT IN ('1994-05-05', DATE '1994-06-06')");
        Workload tpch = Workload.named("tpch", folder).orElseThrow();

        assertThat(tpch.problem("1").sql())
                .isEqualTo("SELECT CAST(s AS date) FROM t WHERE d >= DATE '1994-01-01' AND d < DATE '1995-01-01'"
                        + " AND d NOT IN (DATE '1994-05-05', DATE '1994-06-06')");
        assertThat(side.prepare(tpch, "1").check()).isEqualTo(new Survey(1, 1, 0, 0, 0, 0));
    }

    @ParameterizedTest
    @EnumSource(names = {"RELIX", "CALCITE"})
    void eachSidePushesTheFiltersOfAQueryWithReservedAliases(Side side, @TempDir Path folder) throws IOException {
        Files.createDirectories(folder.resolve("job/queries"));
        Files.writeString(folder.resolve("job/schema.sql"), "CREATE TABLE t (a integer PRIMARY KEY, s text);");
        Files.writeString(folder.resolve("job/queries/1a.sql"), """
                SELECT MIN(at.s) AS character FROM t AS at, t AS u
                WHERE at.a = u.a AND at.a = 5 AND u.s != 'x' AND u.s LIKE '%at $1%';
                """);
        Workload job = Workload.named("job", folder).orElseThrow();

        assertThat(job.cases()).containsExactly("1a");
        assertThat(side.prepare(job, "1a").check()).isEqualTo(new Survey(2, 2, 2, 0, 0, 0));
    }

    @Test
    void onLikeWorkRelixLeavesTheJoinsThatCalciteLeaves(@TempDir Path folder) throws IOException {
        Files.createDirectories(folder.resolve("tpch/queries"));
        Files.writeString(folder.resolve("tpch/schema.sql"), "CREATE TABLE t (a integer PRIMARY KEY, b integer);");
        Files.writeString(folder.resolve("tpch/queries/1.sql"), "SELECT t.a FROM t LEFT JOIN t AS u ON u.a = t.b");
        Workload like = Workload.named("tpch", folder).orElseThrow();

        assertThat(Side.CALCITE.prepare(like, "1").check().scans()).isEqualTo(2);
        assertThat(Side.RELIX.prepare(like, "1").check().scans()).isEqualTo(2);
        assertThat(Side.RELIX.prepare(new DefaultPipeline(like), "1").check().scans())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"RELIX", "CALCITE"})
    void eachSidePushesEveryFilterOfTheJoinOrderBenchmark(Side side) {
        Workload job = Workload.named("job", Corpus.defaultFolder()).orElseThrow();
        assumeFalse(job.cases().isEmpty(), "the corpus is missing");

        assertThat(job.cases())
                .hasSize(113)
                .allSatisfy(name -> assertThat(
                                job.shortfalls(name, side.prepare(job, name).check()))
                        .isEmpty());
    }
}
