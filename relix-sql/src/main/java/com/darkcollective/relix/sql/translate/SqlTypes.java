package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.dialect.Semantics;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type that each SQL type name stands for. */
final class SqlTypes {
    private static final int MICROSECOND_DIGITS = 6;
    private static final int REAL_BITS = 24;
    private static final int DOUBLE_BITS = 53;
    private static final int MOST_PLACES = 18;
    private static final int MOST_DIGITS = 1000;
    private static final int MOST_CHARACTERS = 10 << 20;

    private SqlTypes() {}

    /** The type that a name stands for. One that relix does not know is carried by that name. */
    static Type of(TypeName name, Translation translation) {
        Semantics semantics = translation.semantics;
        List<Integer> sizes = name.modifiers();
        Type type = switch (sizes.size()) {
            case 0 -> plain(name.words(), semantics);
            case 1 -> sized(name.words(), sizes.get(0), semantics);
            case 2 -> decimal(name.words(), sizes.get(0), sizes.get(1));
            default -> null;
        };
        if (type == null && plain(name.words(), semantics) != null) {
            String modifiers = "(" + String.join(",", Lists.map(sizes, String::valueOf)) + ")";
            throw translation.unsupported("the type " + name.words() + modifiers, name.at());
        }
        return type == null ? Type.other(name.words()) : type;
    }

    /** A cast, with whatever its size does to the value. */
    static Operand cast(Operand value, TypeName name, Translation translation) {
        Type type = of(name, translation);
        boolean sized = !name.modifiers().isEmpty();
        if (sized
                && (type.kind() == TypeKind.OTHER
                        || (!type.isText()
                                && !type.isNumeric()
                                && name.modifiers().get(0) < MICROSECOND_DIGITS))) {
            throw translation.unsupported("a cast to " + name.words() + " with a size", name.at());
        }
        if (!sized
                && type.kind() == TypeKind.OTHER
                && !translation.semantics.hasUnboundedDecimals()
                && value.type().isNumeric()) {
            throw translation.unsupported("a cast of a number to " + name.words(), name.at());
        }
        if (name.words().equals("text")
                && value instanceof LiteralOperand literal
                && literal.value() instanceof String text
                && value.type().equals(Type.STRING)
                && text.endsWith(" ")) {
            // A bare literal beside a CHAR is a CHAR, and loses its blanks. One cast to text keeps them.
            return new CastOperand(value, type, value.location());
        }
        Operand cast = value.type().kind() == TypeKind.STRING && type.equals(Type.STRING)
                ? value
                : converted(value, type, translation);
        if (!sized || !type.equals(Type.STRING) || !translation.semantics.cutsText()) {
            return cast;
        }
        return translation.call(
                "Left", List.of(cast, LiteralOperand.of(name.modifiers().get(0))), value.location());
    }

    /** A conversion, as the source dialect makes it. */
    static Operand converted(Operand value, Type type, Translation translation) {
        if (type.equals(Type.STRING) && value.type().isFloatingPoint() && translation.semantics.showsFloatingPoint()) {
            return translation.call(
                    value.type().equals(Type.REAL) ? "RealText" : "FloatText", List.of(value), value.location());
        }
        Operand cast = translation.cast(type.isText() ? withItsPlaces(value, translation) : value, type);
        boolean rounds = cast instanceof CastOperand
                && type.isInteger()
                && value.type().isText()
                && translation.semantics.roundsTextToIntegers();
        return rounds ? translation.cast(translation.cast(value, Semantics.ROUNDED_TEXT), type) : cast;
    }

    /** A decimal that was rounded to constant places shows that many. DuckDB adds none that it did not have. */
    private static Operand withItsPlaces(Operand value, Translation translation) {
        if (!(value instanceof FunctionCall call
                && call.type().equals(Type.NUMBER)
                && List.of("round", "trunc").contains(call.name().folded())
                && call.operands().size() == 2
                && call.operands().get(1) instanceof LiteralOperand literal
                && literal.value() instanceof Long places
                && places <= MOST_PLACES)) {
            return value;
        }
        long most = translation.semantics.hasUnboundedDecimals()
                ? places
                : call.operands().get(0).type().scale();
        return translation.cast(value, Type.decimal(38, (int) Math.max(0, Math.min(places, most))));
    }

    static Operand collate(Operand value, Name collation, Translation translation) {
        if (!value.type().isText()) {
            throw new BindingException("COLLATE takes text, not " + value.type(), value.location());
        }
        return CastOperand.of(value, collated(Type.STRING, collation), value.location());
    }

    static Type collated(Type type, Name collation) {
        return type.kind() == TypeKind.STRING && !collation.folded().equals("default")
                ? Type.collated(collation.text())
                : type;
    }

    /** PostgreSQL's own name for a type, which it gives to a column that is only a cast. */
    static String internalName(TypeName name) {
        return switch (name.words()) {
            case "integer", "int" -> "int4";
            case "smallint" -> "int2";
            case "bigint" -> "int8";
            case "decimal", "dec" -> "numeric";
            case "real" -> "float4";
            case "float", "double precision" -> "float8";
            case "boolean" -> "bool";
            case "character varying" -> "varchar";
            case "character", "char" -> "bpchar";
            case "timestamp with time zone" -> "timestamptz";
            case "timestamp without time zone" -> "timestamp";
            default -> name.words();
        };
    }

    private static @Nullable Type plain(String words, Semantics semantics) {
        return switch (words) {
            case "boolean", "bool" -> Type.BOOLEAN;
            case "smallint", "int2", "smallserial", "tinyint", "utinyint" -> Type.SMALLINT;
            case "integer", "int", "int4", "serial", "usmallint" -> Type.INTEGER;
            case "bigint", "int8", "bigserial", "uinteger" -> Type.BIGINT;
            case "hugeint", "ubigint" -> Type.decimal(38, 0);
            case "decimal", "dec", "numeric" -> semantics.bareDecimal();
            case "real", "float4" -> Type.REAL;
            case "float" -> semantics.bareFloat();
            case "double precision", "double", "float8" -> Type.DOUBLE;
            case "text", "string", "varchar", "character varying", "char varying" -> Type.STRING;
            case "character", "char" -> semantics.fixedText(1);
            case "date" -> Type.DATE;
            case "time", "time without time zone" -> Type.TIME;
            case "timestamp", "timestamp without time zone", "datetime" -> Type.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> Type.TIMESTAMPTZ;
            case "interval" -> Type.INTERVAL;
            default -> null;
        };
    }

    private static @Nullable Type sized(String words, int size, Semantics semantics) {
        if (words.startsWith("time") || words.equals("interval")) {
            return plain(words, semantics);
        }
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
