package com.darkcollective.relix.bench.federation;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.source.SpreadTpch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One query, with or without the optimizer. */
record Case(Path file, boolean optimized) {
    /** The rows of the answer, and those that came from databases. */
    record Counts(long answered, long fetched) {}

    static Federation open(SpreadTpch tpch) {
        List<Source> sources = new ArrayList<>();
        tpch.files().forEach((name, file) -> sources.add(Source.files(name, file)));
        tpch.databases().forEach((name, url) -> sources.add(Source.jdbc(name, url)));
        return Federation.of(sources);
    }

    String sql() {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Goes from the query's text to its last row. */
    Counts run(Federation federation) {
        SymbolTable symbols = federation.symbols();
        RelNode read = Sql.reader(InputDialect.DUCKDB).readQuery(sql(), symbols);
        RelNode plan =
                optimized ? QueryOptimizer.standard().optimize(read, symbols).plan() : read;
        try (Result result = federation.plan(plan).run()) {
            long answered = 0;
            while (result.next()) {
                answered++;
            }
            return new Counts(
                    answered,
                    result.fetches().stream()
                            .filter(fetch -> fetch.sql().isPresent())
                            .mapToLong(Fetch::rows)
                            .sum());
        }
    }

    static String encode(List<Case> cases) {
        return cases.stream()
                .map(each -> (each.optimized ? "+" : "-") + each.file.getFileName())
                .collect(Collectors.joining("/"));
    }

    static List<Case> decode(String text, Path queries) {
        return Stream.of(text.split("/", -1))
                .map(each -> new Case(queries.resolve(each.substring(1)), each.startsWith("+")))
                .toList();
    }
}
