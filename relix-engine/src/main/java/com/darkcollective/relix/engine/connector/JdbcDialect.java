package com.darkcollective.relix.engine.connector;

import com.darkcollective.relix.sql.DialectProfile;
import java.util.List;

/**
 * A kind of database that is reached over JDBC. A service, found by {@link java.util.ServiceLoader}. Its tables are those
 * that its driver lists, and it is sent as much of a query as its profile allows, joins and aggregates included.
 */
public interface JdbcDialect {
    /** How its URLs start, such as {@code jdbc:h2:}. Of several dialects that match a URL, that with the longest prefix has it. */
    List<String> urlPrefixes();

    DialectProfile profile();
}
