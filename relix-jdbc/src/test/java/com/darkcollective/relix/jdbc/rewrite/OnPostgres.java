package com.darkcollective.relix.jdbc.rewrite;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.darkcollective.relix.testkit.source.PostgresServer;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test a schema of its own, with two connections, on a server that the tests start. */
@Timeout(60)
abstract class OnPostgres {
    /** The key makes its DISTINCT needless. */
    static final String DISTINCT = "SELECT DISTINCT id, name FROM item";

    private static final AtomicInteger SCHEMAS = new AtomicInteger();
    private static PostgresServer server;

    String schema;
    String url;
    Client app;
    Client other;

    @BeforeEach
    void connect() throws SQLException {
        assumeTrue(System.getProperty("relix.engines", "").contains("postgresql"), "needs -Pengines");
        if (server == null) {
            server = PostgresServer.start();
        }
        schema = "s" + SCHEMAS.incrementAndGet();
        url = server.url() + "&currentSchema=" + schema;
        app = new Client(url);
        other = new Client(url);
        other.run("""
                CREATE SCHEMA %1$s; CREATE ROLE %1$s_reader; GRANT USAGE ON SCHEMA %1$s TO PUBLIC;
                CREATE TABLE item (id int PRIMARY KEY, name text NOT NULL);
                INSERT INTO item VALUES (1, 'a'), (2, 'b');
                CREATE TABLE tag (item int REFERENCES item, label text);
                SET lock_timeout = '5s'""".formatted(schema));
    }

    @AfterEach
    void disconnect() throws SQLException {
        if (app != null) {
            app.close();
            other.close();
        }
    }

    static String stateOf(Client.Step step) {
        try {
            step.run();
            return "no error";
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }
}
