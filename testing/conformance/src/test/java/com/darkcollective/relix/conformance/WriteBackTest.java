package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An expression that goes back to PostgreSQL keeps its name, its type and its text, also when it is read again. */
class WriteBackTest {
    private static final String TABLES = resource("awkward.sql");
    private static final SymbolTable SYMBOLS = SymbolTable.of(read(TABLES, SymbolTable.empty()));
    private static final List<String> FAILURE = List.of("an error");
    private static JdbcEngine postgres;

    @BeforeAll
    static void start() {
        postgres = Engines.newPostgres(Engines.postgres().url());
        postgres.execute("SET TimeZone = 'America/New_York'");
        postgres.execute(TABLES.replace("CREATE TABLE", "CREATE TEMPORARY TABLE"));
    }

    @AfterAll
    static void stop() {
        if (postgres != null) {
            postgres.close();
        }
    }

    static Stream<String> expressions() {
        return Stream.of("expressions.txt", "write-back.txt")
                .flatMap(name -> resource(name).lines())
                .filter(line -> !line.isBlank() && !line.startsWith("#") && !line.contains("only duckdb"))
                .map(line -> line.split(" -- ", -1)[0]);
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void comesBackAsItWas(String expression) {
        String query = "SELECT " + expression + " FROM t";
        List<String> original = outcome(query);
        String once;
        try {
            once = written(query);
        } catch (RelixException refused) {
            assertThat(original).as(refused.getMessage()).isEqualTo(FAILURE);
            return;
        }

        assertThat(outcome(once)).as(once).isEqualTo(original);
        assertThat(outcome(written(once))).as(written(once)).isEqualTo(original);
    }

    private static String written(String query) {
        RelNode plan = QueryOptimizer.standard()
                .optimize(read(query, SYMBOLS).queries().get(0), SYMBOLS)
                .plan();
        return Sql.writer(SqlDialect.POSTGRESQL)
                .withTargetCollation()
                .write(plan)
                .text();
    }

    private static List<String> outcome(String sql) {
        try (Statement statement = postgres.connection().createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            ResultSetMetaData heading = rows.getMetaData();
            List<String> outcome = new ArrayList<>();
            while (rows.next()) {
                outcome.add("[" + rows.getString(1) + "]");
            }
            Collections.sort(outcome);
            outcome.add(0, heading.getColumnLabel(1) + " " + heading.getColumnTypeName(1));
            return outcome;
        } catch (SQLException failure) {
            return FAILURE;
        }
    }

    private static Script read(String sql, SymbolTable symbols) {
        return Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("test.sql", sql), symbols);
    }

    private static String resource(String name) {
        try (InputStream in = WriteBackTest.class.getResourceAsStream("/meaning/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
