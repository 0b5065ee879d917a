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
import java.util.OptionalDouble;

/** A database on an engine, and the queries that run on it. */
enum Setup {
    TPCH_INDEXED(Engine.POSTGRESQL, TpcRows.TPCH, true),
    TPCH_SQLITE(Engine.SQLITE, TpcRows.TPCH, true),
    TPCH_KEYS(Engine.POSTGRESQL, TpcRows.TPCH, false),
    TPCDS(Engine.POSTGRESQL, TpcRows.TPCDS, false);

    final Engine engine;
    final TpcRows data;

    /** Whether it has an application's indexes, views and lookups. */
    final boolean indexed;

    Setup(Engine engine, TpcRows data, boolean indexed) {
        this.engine = engine;
        this.data = data;
        this.indexed = indexed;
    }

    String database() {
        return "bench_" + name().toLowerCase(Locale.ROOT);
    }

    /** The setup with the same rows on which a slow original is likeliest to finish. */
    Setup judge() {
        return this == TPCH_KEYS ? TPCH_INDEXED : this;
    }

    /** Seconds of CPU. The gain with keys alone comes from originals that take minutes, and is only as large as they may run. */
    double defaultCap() {
        return this == TPCH_KEYS ? 15 : 5;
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
        return Files.readString(in(corpus).schemaFile()) + (indexed ? Lookups.views() : "");
    }

    String indexes() {
        return indexed ? Lookups.indexes() : "";
    }

    boolean isIn(Path corpus) {
        return !in(corpus).cases().isEmpty();
    }

    List<Query> queries(Path corpus) throws IOException {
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
        return (Corpus)
                Workload.named(data.name().toLowerCase(Locale.ROOT), corpus).orElseThrow();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
