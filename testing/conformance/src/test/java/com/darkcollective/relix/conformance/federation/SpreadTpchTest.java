package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.tpc.TpchData;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.Corpus;
import com.darkcollective.relix.testkit.answer.OriginalQuery;
import com.darkcollective.relix.testkit.source.SpreadTpch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** TPC-H across four sources gives the rows that one DuckDB gives, and fetches few. Without PostgreSQL, DuckDB stands in. */
class SpreadTpchTest {
    private static final int PERCENT_ALLOWED = 4;

    private static Map<String, Long> sizes;
    private static Federation federation;
    private static JdbcEngine judge;

    private long fetched;
    private long named;
    private final StringJoiner shares = new StringJoiner("\n");

    @BeforeAll
    static void spread(@TempDir Path folder) {
        SpreadTpch tpch = new SpreadTpch(
                Engines.hasPostgres()
                        ? Engines.postgres().newDatabase()
                        : "jdbc:duckdb:" + folder.resolve("large.duckdb"),
                folder);
        sizes = tpch.load();
        List<Source> sources = new ArrayList<>(List.of(Source.files("part", tpch.parquet())));
        tpch.databases().forEach((name, url) -> sources.add(Source.jdbc(name, url)));
        federation = Federation.of(sources);
        judge = Engines.newDuckDb();
        judge.load(TpchData.fill(Sql.reader(InputDialect.DUCKDB).readSchema(SpreadTpch.schema())));
    }

    @AfterAll
    static void close() {
        federation.close();
        judge.close();
    }

    @TestFactory
    Stream<DynamicTest> theQueriesOfTheGenerator() {
        return checks(
                InputDialect.POSTGRESQL,
                number -> SpreadTpchTest.class.getResourceAsStream("/io/trino/tpch/queries/q" + number + ".sql"));
    }

    @TestFactory
    Stream<DynamicTest> theQueriesOfTheCorpus() {
        Path queries = Corpus.require("tpch/queries");
        return checks(
                InputDialect.DUCKDB, number -> Files.newInputStream(queries.resolve("q%02d.sql".formatted(number))));
    }

    private interface Queries {
        InputStream open(int number) throws IOException;
    }

    private Stream<DynamicTest> checks(InputDialect dialect, Queries queries) {
        return Stream.concat(
                IntStream.rangeClosed(1, 22)
                        .mapToObj(number -> DynamicTest.dynamicTest("q" + number, () -> {
                            try (InputStream in = queries.open(number)) {
                                check("q" + number, dialect, new String(in.readAllBytes(), StandardCharsets.UTF_8));
                            }
                        })),
                Stream.of(DynamicTest.dynamicTest(
                        "few rows are fetched",
                        () -> assertThat(fetched)
                                .as("rows fetched, of %d:%n%s", named, shares)
                                .isPositive()
                                .isLessThanOrEqualTo(named * PERCENT_ALLOWED / 100))));
    }

    private void check(String name, InputDialect dialect, String sql) {
        Run run = Run.of(Run.plan(federation, dialect, sql));
        long rows = SpreadTpch.rowsNamed(sql, sizes);
        fetched += run.fetched();
        named += rows;
        shares.add(name + ": " + run.fetched() + " of " + rows);
        new OriginalQuery(sql, judge::query).check(run.rows(), name + "\n" + run.statements());
    }
}
