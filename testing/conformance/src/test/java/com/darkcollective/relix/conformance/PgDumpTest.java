package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlScript;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the real pg_dump writes serves as a schema, and the queries rewritten over it give the database's own rows. */
class PgDumpTest {
    private static final String DATABASE = """
            CREATE SCHEMA shop;
            CREATE TYPE shop.mood AS ENUM ('sad', 'glad');
            CREATE TYPE shop.point AS (x int, y int);
            CREATE DOMAIN shop.serial_number AS text CHECK (VALUE <> '');
            CREATE SEQUENCE shop.ticket START 100;
            CREATE TABLE shop.customer (
                id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
                email varchar(80) NOT NULL UNIQUE,
                "Nick Name" text COLLATE "C",
                mood shop.mood DEFAULT 'glad',
                tags text[] DEFAULT '{}',
                profile jsonb,
                token uuid DEFAULT gen_random_uuid(),
                home shop.point,
                card shop.serial_number,
                term interval year to month,
                seen timestamp(3) with time zone DEFAULT now());
            CREATE TABLE shop.purchase (
                id serial PRIMARY KEY,
                customer bigint NOT NULL REFERENCES shop.customer ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
                ticket int DEFAULT nextval('shop.ticket') UNIQUE DEFERRABLE,
                amount numeric(9,2) CHECK (amount > 0),
                doubled numeric GENERATED ALWAYS AS (amount * 2) STORED,
                during int4range,
                EXCLUDE USING gist (during WITH &&)) WITH (fillfactor = 70);
            CREATE TABLE event (id int, day date, PRIMARY KEY (id, day)) PARTITION BY RANGE (day);
            CREATE TABLE event_old PARTITION OF event FOR VALUES FROM (MINVALUE) TO ('2020-01-01');
            CREATE TABLE event_new PARTITION OF event DEFAULT;
            CREATE TABLE animal (id int PRIMARY KEY);
            CREATE TABLE cat (lives int DEFAULT 9) INHERITS (animal);
            CREATE UNLOGGED TABLE purchase (note text);
            CREATE INDEX ON shop.customer USING gin (profile);
            CREATE UNIQUE INDEX ON shop.customer (lower(email)) WHERE mood = 'glad';
            CREATE STATISTICS shop.spread ON customer, amount FROM shop.purchase;
            ALTER TABLE shop.purchase CLUSTER ON purchase_pkey, REPLICA IDENTITY FULL, ALTER amount SET STATISTICS 50;
            CREATE FUNCTION shop.touch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.seen := now(); RETURN NEW; END; $$;
            CREATE FUNCTION shop.sign_of(n int) RETURNS int LANGUAGE sql
                BEGIN ATOMIC SELECT 1 AS "end"; SELECT CASE WHEN n > 0 THEN 1 ELSE 0 END; END;
            CREATE AGGREGATE shop.total(int) (SFUNC = int4pl, STYPE = int);
            CREATE TRIGGER touch BEFORE INSERT OR UPDATE ON shop.customer FOR EACH ROW EXECUTE FUNCTION shop.touch();
            CREATE RULE keep AS ON DELETE TO animal DO INSTEAD (SELECT 1; SELECT 2);
            ALTER TABLE shop.purchase ENABLE ROW LEVEL SECURITY;
            CREATE POLICY own ON shop.purchase FOR SELECT USING (customer > 0);
            COMMENT ON TABLE shop.customer IS 'It''s; CREATE TABLE no (a int);';
            GRANT SELECT, INSERT ON shop.customer TO PUBLIC;
            GRANT CREATE ON SCHEMA shop TO PUBLIC;
            ALTER DEFAULT PRIVILEGES IN SCHEMA shop GRANT SELECT ON TABLES TO PUBLIC;
            CREATE VIEW shop.spending AS
                SELECT c.id, c.email, coalesce(sum(p.amount), 0) AS spent, count(*) FILTER (WHERE p.amount > 5) AS large
                FROM shop.customer c LEFT JOIN shop.purchase p ON p.customer = c.id
                WHERE c.email LIKE '%@%' AND c.email NOT IN ('x', 'y') AND c.id IN (1, 2) GROUP BY c.id;
            CREATE VIEW shop.ranked WITH (security_barrier) AS
                SELECT id, rank() OVER (ORDER BY amount DESC) FROM shop.purchase p
                WHERE EXISTS (SELECT 1 FROM event e WHERE e.id = p.id AND extract(year FROM e.day) > 2000);
            CREATE VIEW shop.tagged AS SELECT id, email FROM shop.customer WHERE tags @> '{vip}' GROUP BY id;
            CREATE MATERIALIZED VIEW shop.days AS SELECT day FROM event;
            INSERT INTO shop.customer (email, tags, profile) VALUES ('a@x', '{vip}', '{"k": 1}'), ('b@x', '{}', NULL);
            INSERT INTO shop.purchase (customer, amount) VALUES (1, 4), (1, 8);
            INSERT INTO event VALUES (1, '2019-05-05'), (1, '2024-05-05');
            INSERT INTO animal VALUES (1);
            INSERT INTO cat VALUES (1);
            """;

    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static URI server;
    private static Connection database;
    private static SqlScript dump;

    @BeforeAll
    static void createAndDump() throws SQLException, IOException {
        JdbcEngine engine = (JdbcEngine) Engines.of(SqlDialect.POSTGRESQL);
        engine.execute("CREATE DATABASE dumped");
        server = URI.create(engine.connection().getMetaData().getURL().substring("jdbc:".length()));
        database = DriverManager.getConnection("jdbc:" + url() + "&preferQueryMode=simple");
        try (Statement statement = database.createStatement()) {
            statement.execute(DATABASE);
        }
        dump = dump("--no-sync");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        if (database != null) {
            database.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--no-sync", "--quote-all-identifiers", "--create", "--use-set-session-authorization"})
    void readsEveryTableAndView(String option) throws IOException {
        SqlScript script = dump(option);
        assertThat(script.unreadViews()).isEmpty();
        assertThat(script.queries()).isEmpty();
        assertThat(script.declarations())
                .extracting(each -> each.name().toString())
                .containsExactlyInAnyOrder(
                        "shop.tagged",
                        "shop.customer",
                        "shop.purchase",
                        "shop.spending",
                        "shop.ranked",
                        "shop.days",
                        "public.event",
                        "public.event_old",
                        "public.event_new",
                        "public.animal",
                        "public.cat",
                        "public.purchase");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT DISTINCT id, mood FROM shop.customer | false
            SELECT DISTINCT email FROM shop.customer    | false
            SELECT DISTINCT day, id FROM event          | false
            SELECT DISTINCT id FROM event               | true
            SELECT DISTINCT id FROM animal              | true
            SELECT DISTINCT ticket FROM shop.purchase WHERE ticket > 0 | true
            """)
    void dropsADistinctOnlyOnAKeyThatHolds(String sql, boolean stays) throws SQLException {
        assertThat(rewritten(sql).contains("DISTINCT")).isEqualTo(stays);
        givesTheSameRows(sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM shop.customer WHERE profile IS NOT NULL",
                "SELECT c.mood, c.tags, p.* FROM shop.customer c JOIN shop.purchase p ON p.customer = c.id WHERE c.mood = 'glad'",
                "SELECT id FROM shop.customer WHERE card IS NULL",
                "SELECT count(note) FROM purchase p",
                "SELECT * FROM shop.spending",
                "SELECT * FROM shop.ranked WHERE id > 0",
                "SELECT count(*) FROM shop.days"
            })
    void givesTheSameRows(String sql) throws SQLException {
        assertThat(rows(rewritten(sql))).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows(sql));
    }

    private static String rewritten(String sql) {
        RelNode plan = READER.readQuery(sql, dump.symbols());
        return Sql.writer(SqlDialect.POSTGRESQL)
                .write(QueryOptimizer.standard().optimize(plan, dump.symbols()).plan())
                .text();
    }

    private static SqlScript dump(String option) throws IOException {
        String text = PostgresServer.run(
                Path.of(System.getProperty("java.io.tmpdir")), "pg_dump", "--schema-only", option, url());
        return READER.readLeniently(new SourceText("dump.sql", text), SymbolTable.empty());
    }

    private static String url() {
        return "postgresql://" + server.getAuthority() + "/dumped?user=relix";
    }

    private static List<List<String>> rows(String sql) throws SQLException {
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
