package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The type that holds every value of a column of MySQL or MariaDB. */
final class MySqlTypes {
    static final Type BYTES = Type.named("bytea");

    private static final Pattern DECLARATION = Pattern.compile("(\\w+)(?:\\((\\d+)(?:,(\\d+))?\\))?");
    private static final Type UNSIGNED_BIGINT = Type.decimal(20, 0);

    private MySqlTypes() {}

    /**
     * A CHAR is read without padding, as the server gives it. Text has no collation, since written SQL names its own.
     *
     * @param declared as in {@code int(10) unsigned}
     * @param reported the driver's name for it, which tells MariaDB's JSON from text, and whether TINYINT(1) is a number
     */
    static Type of(String declared, String reported) {
        Matcher parts = DECLARATION.matcher(declared);
        if (!parts.lookingAt()) {
            return Type.named(declared);
        }
        boolean unsigned = declared.contains(" unsigned");
        int size = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        Type type = switch (parts.group(1)) {
            case "tinyint" -> reported.matches("BOOLEAN|BIT") ? Type.BOOLEAN : Type.SMALLINT;
            case "bit" -> size == 1 ? Type.BOOLEAN : size < Long.SIZE ? Type.BIGINT : UNSIGNED_BIGINT;
            case "year" -> Type.SMALLINT;
            case "smallint" -> unsigned ? Type.INTEGER : Type.SMALLINT;
            case "mediumint" -> Type.INTEGER;
            case "int" -> unsigned ? Type.BIGINT : Type.INTEGER;
            case "bigint" -> unsigned ? UNSIGNED_BIGINT : Type.BIGINT;
            case "decimal" -> Type.decimal(size, Integer.parseInt(parts.group(3)));
            case "float" -> Type.REAL;
            case "double" -> Type.DOUBLE;
            case "char", "varchar" -> Type.VARCHAR;
            case "enum", "set", "tinytext", "text", "mediumtext" -> Type.STRING;
            case "longtext" -> reported.equals("JSON") ? Type.JSON : Type.STRING;
            case "json" -> Type.JSON;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "datetime" -> Type.TIMESTAMP;
            case "timestamp" -> Type.TIMESTAMPTZ;
            case "uuid" -> Type.UUID;
            case "inet4", "inet6" -> Type.named(parts.group(1));
            default -> BYTES; // Binary strings, geometries and vectors.
        };
        // Written SQL reads these as plain numbers.
        return (type.isInteger() && declared.matches("(bit|year).*|.* zerofill")) || type.equals(Type.BOOLEAN)
                ? type.declaredAs(declared)
                : type;
    }

    /** Whether the server compares its values in a way of its own: one like DOUBLE(8,2) only to so many places. */
    static boolean isCarriedOnly(Type type, String declared) {
        return (type.isOpaque() && !type.equals(Type.UUID)) || declared.matches("(float|double)\\(.*|bit\\(64\\)");
    }
}
