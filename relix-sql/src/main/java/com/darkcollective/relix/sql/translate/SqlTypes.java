package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.dialect.Semantics;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type that each SQL type name stands for. */
final class SqlTypes {
    private static final int REAL_BITS = 24;
    private static final int DOUBLE_BITS = 53;
    private static final int MOST_DIGITS = 1000;
    private static final int MOST_CHARACTERS = 10 << 20;

    private SqlTypes() {}

    static Type of(TypeName name, Semantics semantics, SourceText source) {
        List<Integer> sizes = name.modifiers();
        Type type = switch (sizes.size()) {
            case 0 -> plain(name.words(), semantics);
            case 1 -> sized(name.words(), sizes.get(0), semantics);
            case 2 -> decimal(name.words(), sizes.get(0), sizes.get(1));
            default -> null;
        };
        if (type == null) {
            String modifiers = sizes.isEmpty() ? "" : "(" + String.join(",", Lists.map(sizes, String::valueOf)) + ")";
            throw new SyntaxException(
                    "the type " + name.words() + modifiers + " is not supported", source.at(name.at()));
        }
        return type;
    }

    private static @Nullable Type plain(String words, Semantics semantics) {
        return switch (words) {
            case "boolean", "bool" -> Type.BOOLEAN;
            case "smallint", "int2" -> Type.SMALLINT;
            case "integer", "int", "int4" -> Type.INTEGER;
            case "bigint", "int8" -> Type.BIGINT;
            case "decimal", "dec", "numeric" -> semantics.bareDecimal();
            case "real", "float4" -> Type.REAL;
            case "float" -> semantics.bareFloat();
            case "double precision", "double", "float8" -> Type.DOUBLE;
            case "text", "string", "varchar", "character varying", "char varying" -> Type.STRING;
            case "character", "char" -> semantics.fixedText(1);
            case "date" -> Type.DATE;
            case "time", "time without time zone" -> Type.TIME;
            case "timestamp", "timestamp without time zone" -> Type.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> Type.TIMESTAMPTZ;
            case "interval" -> Type.INTERVAL;
            default -> null;
        };
    }

    private static @Nullable Type sized(String words, int size, Semantics semantics) {
        if (size < 1 || size > MOST_CHARACTERS) {
            return null;
        }
        return switch (words) {
            case "varchar", "character varying", "char varying" -> Type.STRING;
            case "character", "char" -> semantics.fixedText(size);
            case "float" -> size <= REAL_BITS ? Type.REAL : size <= DOUBLE_BITS ? Type.DOUBLE : null;
            default -> decimal(words, size, 0);
        };
    }

    private static @Nullable Type decimal(String words, int precision, int scale) {
        boolean valid = precision >= 1 && precision <= MOST_DIGITS && scale <= precision;
        return valid && List.of("decimal", "dec", "numeric").contains(words) ? Type.decimal(precision, scale) : null;
    }
}
