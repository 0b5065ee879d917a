package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type that each SQL type name stands for. */
public final class SqlTypes {
    private static final int REAL_BITS = 24;
    private static final int DOUBLE_BITS = 53;
    private static final int MOST_DIGITS = 1000;
    private static final int MOST_CHARACTERS = 10 << 20;

    private SqlTypes() {}

    /** The type that a name stands for. One that relix does not know is carried by that name. */
    public static Type of(TypeName name, Translation translation) {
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
        return type == null ? opaque(name.words(), translation) : type;
    }

    private static Type opaque(String words, Translation translation) {
        Type named = Type.named(words);
        if (named.kind() != TypeKind.ARRAY) {
            return translation.declaredTypes.getOrDefault(named, named);
        }
        if (named.element().isText() && translation.semantics.varyingText().equals(Type.STRING)) {
            return Type.named("varchar[]"); // The dialect has one type of text.
        }
        Type element = translation.declaredTypes.get(named.element());
        return element == null ? named : Type.array(element);
    }

    public static Type collated(Type type, Name collation) {
        return type.kind() == TypeKind.STRING && !collation.folded().equals("default")
                ? Type.collated(collation.text())
                : type;
    }

    /** PostgreSQL's own name for a type, which it gives to a column that is only a cast. */
    public static String internalName(TypeName name) {
        String element = name.words().replaceFirst("(\\[])+$", "").replaceFirst("^(\\w+|\"[^\"]*\")\\.", "");
        return switch (element) {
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
            case "time without time zone" -> "time";
            default -> element.replace("\"", "");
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
            case "text", "string" -> Type.STRING;
            case "varchar", "character varying", "char varying" -> semantics.varyingText();
            case "character", "char" -> semantics.fixedText(1);
            case "bpchar" -> semantics.fixedText(1).isPlainText() ? Type.STRING : Type.BPCHAR;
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
            case "varchar", "character varying", "char varying" -> semantics.varyingText();
            case "character", "char", "bpchar" -> semantics.fixedText(size);
            case "float" -> size <= REAL_BITS ? Type.REAL : size <= DOUBLE_BITS ? Type.DOUBLE : null;
            default -> decimal(words, size, 0);
        };
    }

    private static @Nullable Type decimal(String words, int precision, int scale) {
        boolean valid = precision >= 1 && precision <= MOST_DIGITS && scale <= precision;
        return valid && List.of("decimal", "dec", "numeric").contains(words) ? Type.decimal(precision, scale) : null;
    }
}
