package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The databases that take keys as one array constant, which they parse several times faster than a list. */
public enum KeyArrays {
    POSTGRESQL("PostgreSQL") {
        @Override
        boolean takes(Type type) {
            return type.isInteger() || type.isPlainText();
        }

        /** It hashes an array only if the elements have the column's own type. */
        @Override
        LiteralOperand array(Type type, List<Object> keys) {
            if (type.isPlainText()) {
                return literal("text[]", "{", keys.stream().map(key -> quoted((String) key)), "}");
            }
            int bytes = type.equals(Type.SMALLINT) ? 2 : type.equals(Type.INTEGER) ? 4 : 8;
            Stream<Object> fitting = keys.stream().filter(key -> fits((Long) key, bytes * Byte.SIZE));
            return literal("int" + bytes + "[]", "{", fitting.map(Object::toString), "}");
        }
    },
    DUCKDB("DuckDB") {
        @Override
        boolean takes(Type type) {
            return type.isInteger();
        }

        @Override
        LiteralOperand array(Type type, List<Object> keys) {
            return literal("BIGINT[]", "[", keys.stream().map(Object::toString), "]");
        }
    };

    private final String dialect;

    KeyArrays(String dialect) {
        this.dialect = dialect;
    }

    abstract boolean takes(Type type);

    abstract LiteralOperand array(Type type, List<Object> keys);

    /** Empty if the database has no array for such keys. */
    public static Optional<KeyArrays> of(Database database, Type type, List<Object> keys) {
        return database.vendor()
                .keyArrays()
                .filter(arrays -> arrays.takes(type))
                .filter(arrays -> Lists.all(keys, key -> key instanceof Long || key instanceof String));
    }

    /** {@code column = ANY (array)}. */
    public Predicate among(Operand column, List<Object> keys) {
        return Predicates.of(new FunctionCall(
                NativeFunction.of(dialect, NativeFunction.Syntax.ANY, "="),
                List.of(column, array(column.type(), keys)),
                FunctionTraits.PURE,
                Type.BOOLEAN,
                SourceLocation.NONE));
    }

    private static LiteralOperand literal(String type, String open, Stream<String> elements, String close) {
        return new LiteralOperand(
                elements.collect(Collectors.joining(",", open, close)), Type.named(type), SourceLocation.NONE);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static boolean fits(long key, int bits) {
        return key >> (bits - 1) == key >> (Long.SIZE - 1);
    }
}
