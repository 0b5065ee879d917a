package com.darkcollective.relix.bench.execution;

import com.darkcollective.relix.bench.workload.Corpus;
import com.darkcollective.relix.bench.workload.Workload;
import com.darkcollective.relix.testkit.source.TpcRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database on an engine, and the queries that run on it. */
enum Setup {
    TPCH_INDEXED(Engine.POSTGRESQL, TpcRows.TPCH, true),
    TPCH_SQLITE(Engine.SQLITE, TpcRows.TPCH, true),
    TPCH_KEYS(Engine.POSTGRESQL, TpcRows.TPCH, false),
    TPCDS(Engine.POSTGRESQL, TpcRows.TPCDS, false),
    STAR(Engine.POSTGRESQL, null, false),
    STAR_VIEWS(Engine.POSTGRESQL, null, false);

    final Engine engine;

    /** Null for the star schema, whose rows the database generates. */
    final @Nullable TpcRows data;

    /** Whether it has an application's indexes, views and lookups. */
    final boolean indexed;

    Setup(Engine engine, @Nullable TpcRows data, boolean indexed) {
        this.engine = engine;
        this.data = data;
        this.indexed = indexed;
    }

    String database() {
        return "bench_" + (data == null ? STAR : this).name().toLowerCase(Locale.ROOT);
    }

    /** The setup with the same rows on which a slow original is likeliest to finish. */
    Setup judge() {
        return this == TPCH_KEYS ? TPCH_INDEXED : this;
    }

    /** Seconds of CPU. The gain with keys alone comes from originals that take minutes, and is only as large as they may run. */
    double defaultCap() {
        return this == TPCH_KEYS ? 15 : 5;
    }

    List<String> relixOptions() {
        return this == STAR_VIEWS
                ? Stream.concat(engine.relixOptions.stream(), Stream.of("--use-materialized-views"))
                        .toList()
                : engine.relixOptions;
    }

    List<Facts> facts() {
        return indexed ? List.of(Facts.values()) : List.of(Facts.SOURCE, Facts.SCHEMA);
    }

    /** The least geometric mean of the speedups, where the project has set one. */
    OptionalDouble leastMean(Facts facts) {
        if (indexed) {
            return OptionalDouble.of(0.97);
        }
        return this == TPCH_KEYS && facts == Facts.SOURCE ? OptionalDouble.of(1.3) : OptionalDouble.empty();
    }

    /** The tables and views, in PostgreSQL's SQL. */
    String tables(Path corpus) throws IOException {
        if (data == null) {
            return Lookups.resource("star.sql");
        }
        return Files.readString(in(corpus).schemaFile()) + (indexed ? Lookups.views() : "");
    }

    String indexes() {
        return indexed ? Lookups.indexes() : "";
    }

    boolean isIn(Path corpus) {
        return data == null || !in(corpus).cases().isEmpty();
    }

    List<Query> queries(Path corpus) throws IOException {
        if (data == null) {
            return Lookups.in("dashboard.sql", engine);
        }
        List<Query> queries = new ArrayList<>();
        for (String name : in(corpus).cases()) {
            String text = Files.readString(in(corpus).queryFile(name));
            queries.add(new Query(name, text, engine.spell(text)));
        }
        if (indexed) {
            queries.addAll(Lookups.on(engine));
        }
        return queries;
    }

    private Corpus in(Path corpus) {
        return (Corpus) Workload.named(Objects.requireNonNull(data).name().toLowerCase(Locale.ROOT), corpus)
                .orElseThrow();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
