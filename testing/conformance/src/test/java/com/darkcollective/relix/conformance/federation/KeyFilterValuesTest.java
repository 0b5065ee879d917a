package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A key that is sent to a source is a value, whatever it holds. */
class KeyFilterValuesTest {
    private static final List<String> KEYS = List.of(
            "",
            "it's",
            "\"",
            "\\",
            "\\'",
            "ends in \\",
            "?",
            "??",
            "$1",
            "$$",
            ":name",
            "{fn now()}",
            "{d '2024-01-01'}",
            "%",
            "a; b",
            "-- c",
            "/* d",
            "') OR ('' = '",
            "line\nbreak",
            "NULL",
            "😀");
    private static final int OTHER_ROWS = 300;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(
            value = SqlDialect.class,
            names = {"DUCKDB", "POSTGRESQL", "SQLITE"})
    void onlyTheRowsWithThoseKeysAreFetched(SqlDialect dialect) {
        Run run = join(KEYS, dialect);

        assertThat(run.values()).containsExactlyInAnyOrderElementsOf(KEYS);
        assertThat(run.fetched()).isEqualTo(KEYS.size());
    }

    @ParameterizedTest
    @EnumSource(
            value = SqlDialect.class,
            names = {"DUCKDB", "POSTGRESQL", "SQLITE"})
    void aKeyDoesNotEndAtAZero(SqlDialect dialect) {
        assertThat(join(List.of("it's\0 more", "\0", "?"), dialect).values()).containsExactly("?");
    }

    private Run join(List<String> keys, SqlDialect dialect) {
        String url = dialect == SqlDialect.POSTGRESQL
                ? Engines.postgres().newDatabase()
                : "jdbc:" + dialect.name().toLowerCase(Locale.ROOT) + ":" + folder.resolve("words");
        try (JdbcEngine engine = new JdbcEngine(dialect, url)) {
            engine.createInFull(table(
                    "words",
                    Stream.concat(KEYS.stream(), IntStream.range(0, OTHER_ROWS).mapToObj(i -> "word " + i))));
        }
        try (Federation federation = Federation.of(Source.jdbc("large", url))) {
            SymbolTable symbols = federation.symbols().with(List.of(table("picks", keys.stream())));
            RelNode query = Sql.reader(InputDialect.POSTGRESQL)
                    .readQuery("SELECT words.w FROM words JOIN picks ON words.w = picks.w", symbols);
            return Run.of(federation.plan(
                    QueryOptimizer.standard().optimize(query, symbols).plan()));
        }
    }

    private static Table table(String name, Stream<String> values) {
        return new Table(
                        RelationName.of(name),
                        List.of(new TableColumn(Name.of("w"), Type.STRING, true)),
                        SourceLocation.NONE)
                .withRows(values.map(List::of).toList());
    }
}
