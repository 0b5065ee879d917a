package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.source.LimitException;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** relix's faults as JDBC's, with the SQLStates that PostgreSQL has for their kinds. */
final class Faults {
    /** The reader refuses as it reports a slip, and only its words tell the two apart. */
    private static final Pattern UNSUPPORTED = Pattern.compile(" not supported|^expected one query");

    private Faults() {}

    static SQLException of(RuntimeException fault) {
        String message = fault.getMessage();
        if (fault instanceof SourceException failed) {
            return switch (failed.reason()) {
                case FAULT -> new SQLException(message, "58000", fault);
                case CANCELLED -> new SQLException(message, "57014", fault);
                case TIMED_OUT -> new SQLTimeoutException(message, "57014", fault);
                case OVER_LIMIT -> new SQLNonTransientException(message, "54000", fault);
                case SCHEMA_CHANGED -> new SQLTransientException(message, "40001", fault);
            };
        }
        if (!(fault instanceof RelixException refusal)) {
            return new SQLException(fault.toString(), "XX000", fault);
        }
        if (fault instanceof UnsupportedSqlException
                || UNSUPPORTED.matcher(refusal.problem()).find()) {
            return new SQLFeatureNotSupportedException(message, "0A000", fault);
        }
        if (fault instanceof LimitException) {
            return new SQLNonTransientException(message, "54000", fault);
        }
        return fault instanceof SyntaxException || fault instanceof BindingException
                ? new SQLSyntaxErrorException(message, fault instanceof SyntaxException ? "42601" : "42000", fault)
                : new SQLDataException(message, "22000", fault);
    }

    static SQLFeatureNotSupportedException unsupported(String what) {
        return new SQLFeatureNotSupportedException(what + " is not supported by a federation", "0A000");
    }

    /** The element at one of JDBC's indexes, which start at 1. */
    static <E extends @Nullable Object> E at(List<E> list, int index, String what) throws SQLException {
        if (index < 1 || index > list.size()) {
            throw new SQLException("there is no " + what + " " + index + ", of " + list.size(), "07009");
        }
        return list.get(index - 1);
    }

    static void requireNotNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw new SQLDataException(what + " cannot be negative", "22023");
        }
    }
}
