package com.darkcollective.relix.engine;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlScript;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Two databases in a folder: {@code lite}, in SQLite, and {@code duck}, in DuckDB. */
final class Shop implements AutoCloseable {
    record Run(List<List<Object>> rows, List<Fetch> fetches) {
        List<String> texts() {
            return rows.stream().map(Object::toString).toList();
        }

        /** Each fetch, as {@code source:rows}. */
        List<String> traffic() {
            return fetches.stream()
                    .map(fetch -> fetch.source() + ":" + fetch.rows())
                    .toList();
        }

        String sql(int fetch) {
            return fetches.get(fetch).sql().orElseThrow().replaceAll("\\s+", " ");
        }
    }

    final Federation federation;

    Shop(Path folder, String sqlite, String duckDb, Source... others) {
        List<Source> sources = new ArrayList<>(List.of(others));
        sources.add(Source.jdbc("lite", create("jdbc:sqlite:" + folder.resolve("lite.db"), sqlite)));
        sources.add(Source.jdbc("duck", create("jdbc:duckdb:" + folder.resolve("duck.db"), duckDb)));
        federation = Federation.of(sources);
    }

    static String create(String url, String script) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
            return url;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    ExecutionPlan plan(String script, Object... parameters) {
        return plan(federation.symbols(), script, parameters);
    }

    private ExecutionPlan plan(SymbolTable symbols, String script, Object... parameters) {
        SqlScript read = Sql.reader(InputDialect.POSTGRESQL).readLazily(new SourceText("query", script), symbols);
        return federation.plan(
                QueryOptimizer.standard()
                        .optimize(read.queries().get(0).get(), read.symbols())
                        .plan(),
                Arrays.asList(parameters));
    }

    Run run(String script, Object... parameters) {
        return run(federation.symbols(), script, parameters);
    }

    Run run(SymbolTable symbols, String script, Object... parameters) {
        try (Result result = plan(symbols, script, parameters).run()) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.row());
            }
            return new Run(rows, result.fetches());
        }
    }

    @Override
    public void close() {
        federation.close();
    }
}
