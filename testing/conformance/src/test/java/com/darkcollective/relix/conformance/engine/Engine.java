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
    default List<List<Object>> query(String sql) {
        return query(sql, List.of());
    }

    /** The rows of a query with these values bound to its question marks. */
    List<List<Object>> query(String sql, List<Object> values);

    /** The engine refused a statement, or failed while running it. */
    final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failure(String sql, Exception cause) {
            super(cause.getMessage() + "\n" + sql, cause);
        }
    }
}
