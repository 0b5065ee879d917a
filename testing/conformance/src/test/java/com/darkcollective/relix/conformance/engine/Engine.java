package com.darkcollective.relix.conformance.engine;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.sql.SqlDialect;
import java.util.List;

/** A real SQL engine, shared by the tests of one run. */
public interface Engine {
    SqlDialect dialect();

    /** Drops every table, then creates those of the symbols, with their rows. */
    void load(SymbolTable symbols);

    /** The rows of a query, in the classes that {@link Rows} compares. */
    List<List<Object>> query(String sql);

    /** The engine refused a statement, or failed while running it. */
    final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failure(String sql, Exception cause) {
            super(cause.getMessage() + "\n" + sql, cause);
        }
    }
}
