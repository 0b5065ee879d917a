package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.Corpus;
import com.darkcollective.relix.testkit.answer.OriginalQuery;
import com.darkcollective.relix.testkit.source.SpreadTpch;
import com.darkcollective.relix.testkit.source.TpchLayout;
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

/**
 * TPC-H across four sources gives the rows that one DuckDB gives, and fetches few. Without PostgreSQL, DuckDB stands in.
 * {@code -Drelix.tpch.scale} chooses the size.
 */
class SpreadTpchTest {
    private static final int PERCENT_ALLOWED = 4;
    private static final double SCALE = Double.parseDouble(System.getProperty("relix.tpch.scale", "0.01"));

    private record Sources(String name, Federation federation, Map<String, Long> sizes) {}

    private static final List<Sources> SPREADS = new ArrayList<>();
    private static JdbcEngine judge;

    @BeforeAll
    static void spread(@TempDir Path parent) throws IOException {
        for (String layout : List.of("kind", "scattered")) {
            Path folder = Files.createDirectory(parent.resolve(layout));
            SpreadTpch tpch = new SpreadTpch(
                    TpchLayout.named(layout).atScale(SCALE),
                    Engines.hasPostgres()
                            ? Engines.postgres().newDatabase()
                            : "jdbc:duckdb:" + folder.resolve("large.duckdb"),
                    folder);
            Map<String, Long> sizes = tpch.load();
            List<Source> sources = new ArrayList<>();
            tpch.files().forEach((name, file) -> sources.add(Source.files(name, file)));
            tpch.databases().forEach((name, url) -> sources.add(Source.jdbc(name, url)));
            SPREADS.add(new Sources(layout, Federation.of(sources), sizes));
            if (judge == null) {
                judge = new JdbcEngine(SqlDialect.DUCKDB, tpch.loadWhole());
            }
        }
    }

    @AfterAll
    static void close() {
        SPREADS.forEach(spread -> spread.federation().close());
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
        return SPREADS.stream().flatMap(spread -> new Tally(spread).checks(dialect, queries));
    }

    private static final class Tally {
        private final Sources spread;
        private final StringJoiner shares = new StringJoiner("\n");
        private long fetched;
        private long named;

        Tally(Sources spread) {
            this.spread = spread;
        }

        Stream<DynamicTest> checks(InputDialect dialect, Queries queries) {
            return Stream.concat(
                    IntStream.rangeClosed(1, 22)
                            .mapToObj(number -> DynamicTest.dynamicTest(spread.name() + " q" + number, () -> {
                                try (InputStream in = queries.open(number)) {
                                    check("q" + number, dialect, new String(in.readAllBytes(), StandardCharsets.UTF_8));
                                }
                            })),
                    Stream.of(DynamicTest.dynamicTest(
                            spread.name() + ": few rows are fetched",
                            () -> assertThat(fetched)
                                    .as("rows fetched, of %d:%n%s", named, shares)
                                    .isPositive()
                                    .isLessThanOrEqualTo(named * PERCENT_ALLOWED / 100))));
        }

        private void check(String name, InputDialect dialect, String sql) {
            Run run = Run.of(Run.plan(spread.federation(), dialect, sql));
            long rows = SpreadTpch.rowsNamed(sql, spread.sizes());
            fetched += run.fetched();
            named += rows;
            shares.add(name + ": " + run.fetched() + " of " + rows);
            new OriginalQuery(sql, judge::query).check(run.rows(), name + "\n" + run.statements());
            assertThat(run.fetched()).as("rows fetched by %s", name).isLessThanOrEqualTo(rows);
        }
    }
}
