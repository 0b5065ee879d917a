package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.QueryChecker;
import com.darkcollective.relix.analysis.check.Verdict;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PostgreSQL accepts the databases that the checker builds. */
class CounterexamplesTest {
    private static final String SCHEMA = """
            CREATE TABLE region (id int PRIMARY KEY, code varchar(2) NOT NULL CHECK (length(code) = 2), at timestamp(0));
            CREATE TABLE shop (tenant smallint, id bigint, region int NOT NULL REFERENCES region, boss int,
              email text NOT NULL CHECK (email LIKE '%@%'), open boolean, PRIMARY KEY (tenant, id));
            CREATE UNIQUE INDEX ON shop (lower(email)) WHERE open;
            CREATE TABLE clerk (id int PRIMARY KEY, tenant smallint NOT NULL, shop int, mentor int NOT NULL REFERENCES clerk,
              low numeric(6, 2), high numeric(6, 2), CHECK (low < high), CONSTRAINT paid CHECK (low > 1000),
              state varchar(8) NOT NULL,
              CONSTRAINT known CHECK (((state)::text = ANY ((ARRAY['hired'::character varying, 'left'::character varying])::text[]))),
              FOREIGN KEY (tenant, shop) REFERENCES shop);
            ALTER TABLE shop ADD FOREIGN KEY (boss) REFERENCES clerk;
            CREATE TABLE hen (id uuid PRIMARY KEY, egg int NOT NULL);
            CREATE TABLE egg (id int PRIMARY KEY, hen uuid NOT NULL REFERENCES hen);
            ALTER TABLE hen ADD FOREIGN KEY (egg) REFERENCES egg;
            """;

    private static Verdict compare(String schema, String first, String second, long seed) {
        Script script = Sql.reader(InputDialect.POSTGRESQL)
                .read(new SourceText("test", schema + first + ";" + second), SymbolTable.empty());
        return QueryChecker.over(SymbolTable.of(script))
                .withSeed(seed)
                .withDatabases(150)
                .compare(script.queries().get(0), script.queries().get(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT s.id FROM shop s JOIN region r ON r.id = region                 | SELECT id FROM shop
            SELECT c.id FROM clerk c JOIN shop s ON (s.tenant, s.id) = (c.tenant, shop) | SELECT id FROM clerk WHERE shop IS NOT NULL
            SELECT c.id FROM clerk c JOIN clerk m ON m.id = c.mentor               | SELECT id FROM clerk
            SELECT egg.id FROM egg JOIN hen ON hen.id = hen                        | SELECT id FROM egg
            SELECT id FROM clerk WHERE state IN ('hired', 'left')                  | SELECT id FROM clerk
            SELECT id FROM clerk WHERE low IS NULL OR (length(state) <= 8 AND low > 7) | SELECT id FROM clerk
            SELECT DISTINCT lower(email) FROM shop WHERE open                      | SELECT lower(email) FROM shop WHERE open
            """)
    void noCounterexampleBreaksAConstraint(String first, String second) {
        Verdict verdict = compare(SCHEMA, first, second, 0);
        assertThat(verdict.counterexample()).isEmpty();
        assertThat(verdict.databasesWithRows()).isGreaterThan(10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CREATE TABLE t (a varchar(3));                                                          | length(a) > 3 | false
            CREATE TABLE t (b int CHECK (b > 0)); ALTER TABLE t RENAME b TO a;                      | a < 0 | false
            CREATE TABLE t (a int CHECK (a > 0));                                                   | a IS NULL | true
            CREATE TABLE t (a int CHECK (a > 0) NOT ENFORCED);                                      | a < 0 | true
            CREATE TABLE t (a int CHECK (a > 0)); ALTER TABLE t DROP CONSTRAINT t_a_check;          | a < 0 | true
            CREATE TABLE t (a int CHECK (a > 0)); CREATE TABLE u () INHERITS (t);                   | a < 0 | true
            CREATE TABLE t (a int); ALTER TABLE t ADD CONSTRAINT c CHECK (a > 0) NOT VALID;         | a < 0 | true
            CREATE TABLE t (a int, CONSTRAINT c CHECK (a > 0) NOT VALID); ALTER TABLE t VALIDATE CONSTRAINT c; | a < 0 | false
            CREATE TABLE u (a int CHECK (a > 0)); CREATE TABLE t (LIKE u);                          | a < 0 | true
            CREATE TABLE u (a int CHECK (a > 0)); CREATE TABLE t (LIKE u INCLUDING ALL);            | a < 0 | false
            CREATE TABLE u (a int PRIMARY KEY CHECK (a > 0)); CREATE TABLE t (a int REFERENCES u);  | a < 0 | false
            CREATE TABLE u (a int PRIMARY KEY CHECK (a > 0)); CREATE TABLE t (a int REFERENCES u DEFERRABLE); | a < 0 | true
            """)
    void onlyWhatAlwaysHoldsIsKept(String schema, String condition, boolean possible) {
        assertThat(compare(schema, "SELECT a FROM t WHERE " + condition, "SELECT a FROM t WHERE false", 0)
                        .differs())
                .isEqualTo(possible);
    }

    @Test
    void theInsertsLoadInTheirOrderAndShowTheDifference() throws SQLException {
        assumeTrue(PostgresServer.isInstalled());
        try (PostgresServer server = PostgresServer.start();
                Connection connection = DriverManager.getConnection(server.url());
                java.sql.Statement statement = connection.createStatement()) {
            statement.execute(SCHEMA);
            connection.setAutoCommit(false);
            for (String rows : List.of(
                    "FROM clerk WHERE shop IS NOT NULL AND low < high",
                    "FROM clerk a JOIN clerk b ON a.mentor = b.id AND b.mentor = a.id AND a.id <> b.id",
                    "FROM shop s JOIN clerk c ON boss = c.id AND shop = s.id AND s.tenant = c.tenant",
                    "FROM shop a JOIN shop b ON a.email = b.email AND a.id <> b.id",
                    "FROM egg")) {
                for (long seed = 0; seed < 2; seed++) {
                    Verdict verdict = compare(SCHEMA, "SELECT 1 " + rows, "SELECT 1 WHERE false", seed);
                    assertThat(verdict.differs()).as(rows).isTrue();
                    for (String insert : verdict.counterexample().orElseThrow().inserts()) {
                        statement.execute(insert);
                    }
                    assertThat(statement.executeQuery("SELECT 1 " + rows).next())
                            .as(rows)
                            .isTrue();
                    connection.rollback();
                }
            }
        }
    }

    @Test
    void aMaterializedViewHoldsTheRowsOfItsQuery() {
        Table sales = Table.of("sales", new TableColumn(Name.of("shop"), Type.INTEGER, true));
        Table shops = Table.of("shops", sales.columns().get(0)).materializing(Notation.parseRelation("δ (sales)"));
        QueryChecker checker = QueryChecker.over(SymbolTable.of(sales, shops)).withDatabases(50);
        RelNode stored = Notation.parseRelation("shops");
        assertThat(checker.compare(stored, Notation.parseRelation("δ (sales)")).differs())
                .isFalse();
        assertThat(checker.compare(stored, Notation.parseRelation("sales"))
                        .counterexample()
                        .orElseThrow()
                        .inserts())
                .hasSize(3)
                .endsWith("REFRESH MATERIALIZED VIEW shops;");
    }
}
