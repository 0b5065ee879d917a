package com.darkcollective.relix.conformance.tpc;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.Corpus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** A benchmark of the corpus. Without the corpus, a test that uses one is skipped. */
enum Suite {
    TPCH(InputDialect.DUCKDB, 22),
    TPCDS(InputDialect.DUCKDB, 99),
    JOB(InputDialect.POSTGRESQL, 113);

    private final InputDialect dialect;
    private final int size;

    Suite(InputDialect dialect, int size) {
        this.dialect = dialect;
        this.size = size;
    }

    SourceText schemaText() {
        return text(Corpus.require(folder() + "/schema.sql"));
    }

    SymbolTable schema() {
        return SymbolTable.of(Sql.reader(dialect).read(schemaText(), SymbolTable.empty()));
    }

    /** A test for each query, which is given the query's text and its optimized plan. */
    Stream<DynamicTest> tests(BiConsumer<SourceText, RelNode> check) {
        return tests(dialect, check);
    }

    /** The same, with the queries read as this dialect. */
    Stream<DynamicTest> tests(InputDialect from, BiConsumer<SourceText, RelNode> check) {
        SymbolTable schema = schema();
        List<Path> files = Corpus.files(folder() + "/queries");
        assertThat(files).hasSize(size);
        return files.stream()
                .map(Suite::text)
                .map(query -> DynamicTest.dynamicTest(
                        query.name(), () -> check.accept(query, optimize(from, query, schema))));
    }

    private static RelNode optimize(InputDialect from, SourceText query, SymbolTable schema) {
        List<RelNode> queries = Sql.reader(from).read(query, schema).queries();
        assertThat(queries).hasSize(1);
        return QueryOptimizer.standard().optimize(queries.get(0), schema).plan();
    }

    private String folder() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static SourceText text(Path file) {
        try {
            return new SourceText(file.getFileName().toString(), Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
