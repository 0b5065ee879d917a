package com.darkcollective.relix.jdbc.rewrite;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.postgresql.core.Parser;

/** What can be told of a statement without the catalog. */
final class StatementTexts {
    private static final Pattern QUERY = Pattern.compile(
            "(?:[\\s(]++|--[^\\n\\r]*+|/\\*.*?\\*/)*+(?:select|with|values|table)\\b",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** Nothing but words may follow, so no second statement can. */
    private static final Pattern CONTROL = Pattern.compile(
            "\\s*+(?:(?:begin|start\\s++transaction|commit|end|rollback|abort|savepoint|release|show|set\\s++transaction)"
                    + "\\b[\\w\\s,]*+)?;?\\s*+",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern NUMBERED_PARAMETER = Pattern.compile("[$?]\\d");

    private StatementTexts() {}

    static boolean startsAsAQuery(String sql) {
        return QUERY.matcher(sql).lookingAt();
    }

    /** Whether it can neither read nor write a row, nor change what a later statement means. */
    static boolean touchesNoRows(String sql) {
        return CONTROL.matcher(sql).matches();
    }

    /** How many values the real driver wants for a prepared text. */
    static int placeholders(String sql) throws SQLException {
        return Parser.parseJdbcSql(sql, true, true, false, false, false).get(0).bindPositions.length;
    }

    /** relix reads {@code $1} and {@code ?1} as parameters, and the driver does not. */
    static boolean mayNumberParameters(String sql) {
        return NUMBERED_PARAMETER.matcher(sql).find();
    }
}
