package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.Statistics;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.notation.TreePrinter;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.WrittenSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowFiltersTest {
    private static final String PAY =
            "CREATE TABLE pay (owner TEXT, cents INTEGER); INSERT INTO pay VALUES ('ada', 1), ('ben', 2)";

    @Test
    void aFilterHoldsWhereverTheTableIs(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("filed.csv"), "owner,cents\nada,5\nben,6\n");
        try (Shop shop = new Shop(folder, PAY, PAY.replace("1)", "3)"), Source.files("filed", csv))) {
            SymbolTable symbols = shop.federation
                    .symbols()
                    .with(Notation.parse("Inline := [\n| owner | cents |\n| ada | 7 |\n| ben | 8 |\n]")
                            .declarations());
            for (RelationName table : new RelationName[] {
                RelationName.of("lite", "pay"), RelationName.of("duck", "pay"),
                RelationName.of("filed"), RelationName.of("Inline")
            }) {
                symbols = symbols.withRowFilter(table, Notation.parseExpression("owner = 'ada'"));
            }

            Shop.Run run = shop.run(
                    symbols,
                    "SELECT a.cents, b.cents, c.cents, d.cents FROM lite.pay a, duck.pay b, filed c, inline d");

            assertThat(run.texts()).containsExactly("[1, 3, 5, 7]");
            assertThat(run.traffic()).contains("lite:1", "duck:1");
        }
    }

    @Test
    void hiddenRowsOfParquetAreNotCounted(@TempDir Path folder) {
        Path file = folder.resolve("filed.parquet");
        Shop.create("jdbc:duckdb:", PAY + "; COPY pay TO '" + file + "'");
        try (Federation federation = Federation.of(Source.files("filed", file))) {
            SymbolTable open = federation.symbols();
            SymbolTable filtered =
                    open.withRowFilter(RelationName.of("filed"), Notation.parseExpression("owner = 'ada'"));
            assertThat(Stream.of(open, filtered)
                            .map(symbols -> Sql.reader(InputDialect.POSTGRESQL)
                                    .readQuery("SELECT sum(cents) FROM filed", symbols))
                            .flatMap(query -> federation.plan(query).parquetScans().stream())
                            .map(scan -> scan.countRows(Limits.none())))
                    .containsExactly(2L, 1L);
        }
    }

    @Test
    void noSpellingOfATableEscapesItsFilter(@TempDir Path folder) {
        List<RelationName> spellings =
                List.of(RelationName.of("pay"), RelationName.of("duck", "pay"), RelationName.of("main", "PAY"));
        try (Shop shop = new Shop(folder, "CREATE TABLE other (x INTEGER)", PAY)) {
            for (RelationName guarded : spellings) {
                SymbolTable symbols =
                        shop.federation.symbols().withRowFilter(guarded, Notation.parseExpression("owner = 'ada'"));
                assertThat(spellings)
                        .allSatisfy(read -> assertThat(shop.run(symbols, "SELECT " + read + ".cents FROM " + read)
                                        .texts())
                                .containsExactly("[1]"));
            }
        }
    }

    @Test
    void aScriptCannotChangeWhatAFilterReads(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("allowed.csv"), "who,level\nada,1\n");
        try (Shop shop = new Shop(folder, PAY, "CREATE TABLE other (x INTEGER)", Source.files("allowed", csv))) {
            SymbolTable symbols = shop.federation
                    .symbols()
                    .withRowFilter(RelationName.of("pay"), Notation.parseExpression("owner = ANY { π who (allowed) }"));
            assertThat(shop.run(symbols, "SELECT cents FROM pay").texts()).containsExactly("[1]");
            assertThat(shop.run(symbols, "WITH allowed AS (SELECT 'ben' AS who) SELECT cents FROM pay")
                            .texts())
                    .containsExactly("[1]");

            for (String declaration : List.of(
                    "CREATE VIEW allowed AS SELECT 'ben' AS who",
                    "CREATE TABLE s.allowed (who text); INSERT INTO s.allowed VALUES ('ben')",
                    "INSERT INTO allowed VALUES ('ben', 1)")) {
                assertThatThrownBy(() -> shop.run(symbols, declaration + "; SELECT cents FROM pay"))
                        .hasMessageMatching(".*allowed (cannot be declared|is declared here).*");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noPlanShowsWhetherAHiddenRowHoldsAValue(boolean filterFirst, @TempDir Path folder) {
        String teams = "CREATE TABLE team (cents INTEGER); INSERT INTO team VALUES (1)";
        try (Shop shop = new Shop(folder, teams, PAY)) {
            UnaryOperator<SymbolTable> filter =
                    symbols -> symbols.withRowFilter(RelationName.of("pay"), Notation.parseExpression("cents = 1"));
            BiFunction<String, Boolean, List<Object>> shown = (owner, filtered) -> {
                Statistics statistics = StatisticsFile.parse(new SourceText("file", """
                        {"tables": {"pay": {"rows": 9000, "columns": {"owner": {"distinct": 300, "common": {"%s": 0.9}}}}}}""".formatted(owner)));
                SymbolTable symbols = shop.federation.symbols();
                symbols = (filtered && filterFirst ? filter.apply(symbols) : symbols).withStatistics(statistics);
                symbols = filtered && !filterFirst ? filter.apply(symbols) : symbols;
                RelNode plan = QueryOptimizer.standard()
                        .optimize(
                                Sql.reader(InputDialect.POSTGRESQL)
                                        .readQuery(
                                                "SELECT 1 FROM pay JOIN team USING (cents) WHERE owner = 'ben'",
                                                symbols),
                                symbols)
                        .plan();
                return List.of(
                        TreePrinter.print(
                                plan,
                                operator -> new PropertyDeriver()
                                        .estimatedRows(operator)
                                        .toString()),
                        shop.federation.plan(plan).fetches().stream()
                                .map(fetch -> fetch.sql() + fetch.estimatedRows())
                                .toList());
            };

            assertThat(shown.apply("ben", false)).isNotEqualTo(shown.apply("eve", false));
            assertThat(shown.apply("ben", true)).isEqualTo(shown.apply("eve", true));
            assertThat(shown.apply("ben", true).toString()).contains("9000");
        }
    }

    @Test
    void onePlanServesEveryTenant(@TempDir Path folder) {
        try (Shop shop = new Shop(folder, PAY, "CREATE TABLE other (x INTEGER)")) {
            SymbolTable symbols = shop.federation
                    .symbols()
                    .withRowFilter(RelationName.of("pay"), Notation.parseExpression("owner = $who"));
            RelNode plan = QueryOptimizer.standard()
                    .optimize(
                            Sql.reader(InputDialect.POSTGRESQL)
                                    .readQuery("SELECT a.cents FROM pay a, pay b WHERE a.owner <> $1", symbols),
                            symbols)
                    .plan();
            assertThat(Binder.bind(Notation.parseRelation(plan.toString()), shop.federation.symbols())
                            .plan())
                    .isEqualTo(plan);
            Map.of("ada", 1L, "ben", 2L).forEach((who, cents) -> {
                try (Result result = shop.federation
                        .plan(plan, List.of("eve"), Map.of("who", who))
                        .run()) {
                    assertThat(result.next()).isTrue();
                    assertThat(result.row()).containsExactly(cents);
                    assertThat(result.next()).isFalse();
                }
            });
            assertThatThrownBy(() -> shop.federation.plan(plan, List.of("eve", "ada")))
                    .hasMessageContaining("who has no value");

            WrittenSql sql =
                    Sql.writer(SqlDialect.SQLITE).withPositionalParameters().write(plan);
            assertThat(sql.parameters()).containsExactlyInAnyOrder(0, 0, 1);
            assertThat(sql.filterParameters()).hasSize(2).allSatisfy((index, name) -> {
                assertThat(name).isEqualTo("who");
                assertThat(sql.parameters().get(index - 1)).isZero();
            });
        }
    }
}
