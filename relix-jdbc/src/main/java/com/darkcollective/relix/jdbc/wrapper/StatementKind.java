package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Reason;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a statement was opened, so that another can be opened like it.
 *
 * @param cursor its results' type, concurrency and holdability, as far as they were given
 * @param verbatim why it is never rewritten, if so
 */
record StatementKind(List<Integer> cursor, @Nullable Reason verbatim) {
    static final StatementKind DEFAULT = new StatementKind(List.of(), null);
    static final StatementKind CALL = new StatementKind(List.of(), Reason.NOT_A_QUERY);
    static final StatementKind DRIVERS_OWN = new StatementKind(List.of(), Reason.UNCERTAIN);

    static StatementKind ofPlain(Call createStatement) {
        return withCursor(createStatement, 0);
    }

    static StatementKind ofPrepared(Call prepareStatement) {
        if (prepareStatement.arity() > 2) {
            return withCursor(prepareStatement, 1);
        }
        return asksForKeys(prepareStatement) ? CALL : DEFAULT;
    }

    /** Of {@code execute} or {@code prepareStatement}, whose second argument names the generated keys. */
    static boolean asksForKeys(Call call) {
        return call.arity() == 2
                && !Integer.valueOf(Statement.NO_GENERATED_KEYS).equals(call.argument(1));
    }

    private static StatementKind withCursor(Call call, int first) {
        List<Integer> cursor = new ArrayList<>();
        for (int i = first; i < call.arity(); i++) {
            if (call.argument(i) instanceof Integer option) {
                cursor.add(option);
            }
        }
        boolean readOnly = cursor.isEmpty() || cursor.get(1) == ResultSet.CONCUR_READ_ONLY;
        return new StatementKind(cursor, readOnly ? null : Reason.UPDATABLE);
    }

    boolean updatable() {
        return verbatim == Reason.UPDATABLE;
    }

    Statement create(Connection connection) throws SQLException {
        return switch (cursor.size()) {
            case 0 -> connection.createStatement();
            case 2 -> connection.createStatement(cursor.get(0), cursor.get(1));
            default -> connection.createStatement(cursor.get(0), cursor.get(1), cursor.get(2));
        };
    }

    PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        return switch (cursor.size()) {
            case 0 -> connection.prepareStatement(sql);
            case 2 -> connection.prepareStatement(sql, cursor.get(0), cursor.get(1));
            default -> connection.prepareStatement(sql, cursor.get(0), cursor.get(1), cursor.get(2));
        };
    }
}
