package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB's own functions are read from its catalog's facts, and come back as they were. */
class DuckDbFunctionsTest {
    private static final String TABLE =
            "CREATE TABLE own (i INTEGER, n DECIMAL(5,2), s VARCHAR, d DATE, j JSON, l INTEGER[])";
    private static final SqlReader READER = Sql.reader(InputDialect.DUCKDB);
    private static final SymbolTable SYMBOLS = READER.readSchema(TABLE);

    /** {@code -Drelix.facts.record=true} writes them anew. */
    @Test
    void theFactsAreThoseOfTheCatalog() throws IOException, SQLException {
        Path root = Path.of(System.getProperty("relix.root"));
        Path facts = root.resolve("relix-sql/src/main/resources/com/darkcollective/relix/sql/catalog/duckdb.facts");
        List<String> lines =
                answer(Files.readString(root.resolve("testing/conformance/src/test/resources/duckdb-facts.sql")))
                        .stream()
                        .skip(1)
                        .map(row -> row.get(0))
                        .toList();
        if (Boolean.getBoolean("relix.facts.record")) {
            Files.write(facts, lines);
        }
        assertThat(Files.readAllLines(facts)).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT strftime(d, '%Y/%m') AS a, Regexp_Matches(s, '^a') AS b, levenshtein(s, 'ab') / 2 AS c, hash(i) % 7 AS e FROM own",
                "SELECT string_split(s, ' ') AS a, list_extract(l, 1) + 1 AS b, list_sum(l) AS c, list_sort(l) AS e, list_value(n, 1) AS f FROM own",
                "SELECT j ->> 'a' AS a, j -> 'a' -> 0 AS b, (j -> 'a') IS NULL AS c, json_valid(s) AS e, i << 2 AS f, printf('%d-%s', i, s) AS g FROM own",
                "SELECT median(i) AS a, median(n) AS b, list(s ORDER BY i DESC) AS c, arg_max(s, i) AS e, quantile_cont(i, 0.5) AS f, geomean(i) AS g FROM own",
                "SELECT s FROM own GROUP BY s HAVING median(n) > 1 AND median(i) IN (1, 2) AND CAST(mode(i) AS INTEGER) < 9",
                "SELECT a.i FROM own AS a LEFT JOIN own AS b ON a.i = b.i + 1 WHERE list_contains(a.l, 1) OR typeof(b.i) = 'INTEGER'"
            })
    void aCallComesBackTheSame(String query) throws SQLException {
        OptimizationResult result = QueryOptimizer.standard().optimize(READER.readQuery(query, SYMBOLS), SYMBOLS);
        String written = Sql.writer(SqlDialect.DUCKDB)
                .writeBack(result.plan(), result.original())
                .text();
        assertThat(answer(written)).as(written).containsExactlyInAnyOrderElementsOf(answer(query));
        assertThatThrownBy(() -> Sql.writer(SqlDialect.POSTGRESQL).write(result.plan()))
                .isInstanceOf(UnsupportedSqlException.class);
    }

    /** The types of the columns, and then each row's text. */
    private static List<List<String>> answer(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    TABLE
                            + "; INSERT INTO own VALUES (1, 1.25, 'a b', '2024-02-29', '{\"a\": [1]}', [2, 1]), (2, 3.5, 'c', NULL, '[]', [])");
            try (ResultSet result = statement.executeQuery(query)) {
                List<List<String>> rows = new ArrayList<>(List.of(new ArrayList<>()));
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    rows.get(0).add(result.getMetaData().getColumnTypeName(i));
                }
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= rows.get(0).size(); i++) {
                        row.add(result.getString(i));
                    }
                    rows.add(row);
                }
                return rows;
            }
        }
    }
}
