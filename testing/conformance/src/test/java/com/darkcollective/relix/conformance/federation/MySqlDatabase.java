package com.darkcollective.relix.conformance.federation;

import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.util.List;

/** A new database on MySQL or MariaDB, and a federation that has it as the source {@code db}. */
final class MySqlDatabase implements AutoCloseable {
    final String url;
    final JdbcEngine admin;
    final Federation federation;

    /** The statements run in a mode that lets any value in. */
    MySqlDatabase(MySqlServer server, String statements) {
        Engines.require(server);
        url = server.newDatabase();
        admin = new JdbcEngine(SqlDialect.MYSQL, url, "SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00'");
        execute(statements);
        federation = Federation.of(Source.jdbc("db", url));
    }

    void execute(String statements) {
        List.of(statements.split(";")).forEach(admin::execute);
    }

    String name() {
        return (String) admin.query("SELECT DATABASE()").get(0).get(0);
    }

    Run run(String sql) {
        return Run.of(federation, sql);
    }

    List<Object> values(String sql) {
        return run(sql).values();
    }

    @Override
    public void close() {
        federation.close();
        admin.close();
    }
}
