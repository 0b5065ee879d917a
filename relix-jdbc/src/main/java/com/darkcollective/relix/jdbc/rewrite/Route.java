package com.darkcollective.relix.jdbc.rewrite;

import java.sql.SQLException;

/** The way of one text on one connection. A prepared statement keeps its route, and takes it for each execution. */
public interface Route {
    /**
     * Carries out an execution. For a text that is known to go as written, that is all that it does.
     *
     * @throws SQLException the real driver's, or with SQLState 42501 if row filters refuse the statement
     */
    <T> T execute(Execution<T> execution) throws SQLException;
}
