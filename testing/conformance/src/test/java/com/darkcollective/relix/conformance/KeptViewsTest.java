package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** A view that is kept is written by its name, and what is known of its rows still serves. */
class KeptViewsTest {
    private static final String SCHEMA = """
            CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT NOT NULL, pay INTEGER);
            CREATE TABLE rooms (id INTEGER PRIMARY KEY, keeper INTEGER);
            CREATE VIEW directory AS SELECT id, name FROM staff WHERE pay > 0;
            CREATE VIEW names AS SELECT name FROM directory;
            CREATE VIEW lottery AS SELECT id, random() AS draw FROM staff;
            """;

    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable KEPT = READER.readSchema(SCHEMA).withViewsKept();

    @Test
    void aReaderWhoMayUseOnlyTheViewCanRunIt() throws SQLException {
        String sql = written("SELECT name FROM (SELECT * FROM directory) AS d WHERE id = 1", KEPT);
        try (Connection connection =
                        DriverManager.getConnection(Engines.postgres().newDatabase());
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute(SCHEMA + """
                    INSERT INTO staff VALUES (1, 'Ann', 5);
                    CREATE ROLE visitor; GRANT SELECT ON directory TO visitor; SET LOCAL ROLE visitor
                    """);
            try (ResultSet rows = statement.executeQuery(sql)) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString("name")).isEqualTo("Ann");
            }
            assertThatThrownBy(
                            () -> statement.execute(written("SELECT name FROM directory", READER.readSchema(SCHEMA))))
                    .hasMessageContaining("permission denied");
        }
    }

    @Test
    void itsKeysAndNullsAreKnown() {
        assertThat(written("SELECT DISTINCT id FROM directory", KEPT)).isEqualTo("SELECT id FROM directory");
        assertThat(written("SELECT DISTINCT name FROM names", KEPT)).isEqualTo("SELECT DISTINCT name FROM names");
        assertThat(written("SELECT r.id FROM rooms r LEFT JOIN directory d ON d.id = r.keeper", KEPT))
                .doesNotContain("directory");
    }

    @Test
    void itIsAsVolatileAsItsDefinition() {
        assertThat(READER.readQuery("SELECT * FROM lottery", KEPT).isVolatile()).isTrue();
        assertThat(READER.readQuery("SELECT * FROM names", KEPT).isVolatile()).isFalse();
    }

    @Test
    void itCannotBypassARowFilter() {
        Operand condition = Notation.parseExpression("id = 1");
        SymbolTable filtered = KEPT.withRowFilter(RelationName.of("staff"), condition);
        assertThatThrownBy(() -> written("SELECT 1 FROM rooms WHERE EXISTS (SELECT 1 FROM names)", filtered))
                .hasMessageContaining(
                        "names cannot be read by its name, since it would bypass the row filter of staff");
        assertThat(written("SELECT * FROM names", KEPT.withRowFilter(RelationName.of("rooms"), condition)))
                .isEqualTo("SELECT name FROM names");
    }

    @Test
    void onlyItsDatabaseCanEvaluateIt() {
        assertThatThrownBy(() -> ReferenceEvaluator.over(KEPT).evaluate(READER.readQuery("TABLE names", KEPT)))
                .hasMessageContaining("is read by its name");
    }

    @Test
    void oneThatCannotBeReadNeedsOnlyItsColumns() {
        SymbolTable symbols =
                READER.readLeniently(new SourceText("schema", """
                CREATE VIEW cleared AS SELECT id, name FROM staff WHERE undeclared(pay);
                CREATE VIEW dumped AS SELECT NULL::integer AS grade;
                CREATE OR REPLACE VIEW dumped AS SELECT undeclared(pay) AS grade FROM staff;
                CREATE VIEW unknown AS SELECT undeclared(pay) AS grade FROM staff;
                """), KEPT).symbols();
        assertThat(written("SELECT DISTINCT id FROM cleared", symbols)).isEqualTo("SELECT DISTINCT id FROM cleared");
        assertThat(written("TABLE dumped", symbols)).isEqualTo("SELECT grade FROM dumped");
        assertThatThrownBy(() -> written("TABLE unknown", symbols)).hasMessageContaining("undeclared");
        SymbolTable filtered = symbols.withRowFilter(RelationName.of("rooms"), Notation.parseExpression("id = 1"));
        assertThatThrownBy(() -> written("TABLE cleared", filtered))
                .hasMessageContaining("does not know which tables it reads");
    }

    @Test
    void itFollowsRenames() {
        SymbolTable symbols = READER.readLeniently(
                        new SourceText("schema", SCHEMA + """
                ALTER VIEW directory RENAME TO listing;
                ALTER VIEW listing RENAME TO roster;
                """),
                        SymbolTable.empty().withViewsKept())
                .symbols();
        assertThat(written("TABLE names", symbols)).isEqualTo("SELECT name FROM names");
    }

    private static String written(String sql, SymbolTable symbols) {
        RelNode plan = QueryOptimizer.standard()
                .optimize(READER.readQuery(sql, symbols), symbols)
                .plan();
        return Sql.writer(SqlDialect.POSTGRESQL).write(plan).text().replace('\n', ' ');
    }
}
