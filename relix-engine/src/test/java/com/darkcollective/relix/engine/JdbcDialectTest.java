package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.engine.connector.JdbcDialect;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A database of which relix has only a profile, found as a service. */
class JdbcDialectTest {
    /** Listed in META-INF/services. Its prefix is longer than SQLite's own. */
    public static final class Plain implements JdbcDialect, DialectProfile {
        @Override
        public List<String> urlPrefixes() {
            return List.of("jdbc:sqlite:file:/./", "jdbc:driverless:");
        }

        @Override
        public DialectProfile profile() {
            return this;
        }

        @Override
        public String name() {
            return "plain SQL";
        }

        @Override
        public String identifier(Name name) {
            return "[" + name.text() + "]";
        }

        @Override
        public String string(String text) {
            return "'" + text.replace("'", "''") + "'";
        }

        @Override
        public String typeName(Type type) {
            return type.isInteger() ? type.toString() : null;
        }
    }

    @TempDir
    Path folder;

    private Federation federation() throws SQLException {
        String path = folder.resolve("plain.sqlite").toUri().getRawPath();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:file:" + path);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE pay (id int); INSERT INTO pay VALUES (1), (2);
                    CREATE TABLE p_y (id int); INSERT INTO p_y VALUES (3);
                    CREATE VIEW ply AS SELECT id FROM pay""");
        }
        return Federation.of(Source.jdbc("plain", "jdbc:sqlite:file:/." + path));
    }

    private static ExecutionPlan plan(Federation federation, String sql, SymbolTable symbols) {
        RelNode query = Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols);
        return federation.plan(
                QueryOptimizer.standard().optimize(query, symbols).plan());
    }

    private static List<Object> values(ExecutionPlan plan) {
        List<Object> values = new ArrayList<>();
        try (Result result = plan.run()) {
            while (result.next()) {
                values.addAll(result.row());
            }
        }
        return values;
    }

    @Test
    void itIsSentTheSqlOfItsProfile() throws SQLException {
        try (Federation federation = federation()) {
            ExecutionPlan plan = plan(federation, "SELECT id FROM ply WHERE id > 1", federation.symbols());
            assertThat(plan.fetches().get(0).sql()).contains("[id] > 1");
            assertThat(values(plan)).containsExactly(2L);
        }
    }

    @Test
    void noViewGoesPastARowFilter() throws SQLException {
        try (Federation federation = federation()) {
            SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
            SymbolTable filtered = reader.readRowFilter("pay WHERE id = 2", federation.symbols());
            assertThatThrownBy(() -> plan(federation, "SELECT id FROM ply", filtered))
                    .hasMessageContaining("ply needs a row filter of its own");
            assertThat(values(plan(federation, "SELECT id FROM pay", filtered))).containsExactly(2L);
            assertThat(values(plan(federation, "SELECT id FROM p_y", filtered))).containsExactly(3L);
            SymbolTable both = reader.readRowFilter("ply WHERE id = 2", filtered);
            assertThat(values(plan(federation, "SELECT id FROM ply", both))).containsExactly(2L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:driverless:ann/hush@db", "jdbc:driverless:db;PWD={a;hush%}"})
    void itsUrlIsNeverShown(String url) {
        try (Federation federation = Federation.of(Source.jdbc("plain", url))) {
            assertThatThrownBy(() -> plan(federation, "SELECT * FROM t", federation.symbols()))
                    .hasMessageContainingAll("source plain", "No suitable driver")
                    .hasMessageNotContaining("hush");
        }
    }
}
