package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.semantics.Convention;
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
        if (type != null) {
            return type;
        }
        Type unsized =
                plain(name.words().startsWith("interval ") && !name.isArray() ? "interval" : name.words(), semantics);
        if (unsized != null && !semantics.has(Convention.NATIVE_FORMS)) {
            throw translation.unsupported("the type " + name.spelling(), name.at());
        }
        return unsized != null ? unsized : opaque(name, translation);
    }

    private static Type opaque(TypeName name, Translation translation) {
        Type named = Type.named(name.words());
        if (named.kind() == TypeKind.UUID || named.kind() == TypeKind.JSON) {
            return named;
        }
        TypeCatalog catalog = translation.catalog();
        if (name.words().startsWith("_")
                && !name.isArray()
                && translation.semantics.has(Convention.NATIVE_FORMS)
                && catalog.find(named) == null) {
            return of(
                    new TypeName(name.words().substring(1) + "[]", name.modifiers(), name.at()),
                    translation); // Its name in the catalog.
        }
        if (name.isArray() && translation.semantics.has(Convention.NATIVE_FORMS)) {
            return catalog.isDomain(named)
                    ? catalog.described(named)
                    : catalog.arrayOf(of(name.element(), translation));
        }
        if (name.isArray() && named.element().isText()) {
            return Type.named("varchar[]"); // The dialect has one type of text.
        }
        return catalog.described(named);
    }

    /** Whether a cast to this name does more than give a value this type: it checks a domain, or has a size that the type lacks. */
    static boolean saysMore(TypeName name, Type type, Translation translation) {
        List<Integer> sizes = name.modifiers();
        String words = name.isArray() ? name.element().words() : name.words();
        if (words.startsWith("interval ")
                || words.equals("bit")
                || !name.options().isEmpty()) {
            return true;
        }
        if (name.isArray()) {
            return !sizes.isEmpty()
                    || words.matches("char(acter)?")
                    || translation.catalog().isDomain(Type.named(words));
        }
        if (plain(words, translation.semantics) == null) {
            return !sizes.isEmpty() || translation.catalog().isDomain(Type.named(words));
        }
        return !sizes.isEmpty() && !type.isText() && !type.isFloatingPoint() && type.precision() == 0;
    }

    /** Whether the value that a cast gave may be written so that it has another size than the cast's. */
    public static boolean losesItsSize(TypeName name, Operand cast) {
        if (name.modifiers().isEmpty()) {
            return cast.kind() == Kind.ATTRIBUTE
                    && name.words().matches("varchar|character varying|numeric|decimal|bpchar|(time|interval).*");
        }
        return !cast.contains(Kind.ATTRIBUTE)
                && NativeFunction.calledBy(cast) == null
                && name.words().matches("varchar|character varying|numeric|decimal");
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
            case "float" -> !name.modifiers().isEmpty() && name.modifiers().get(0) <= REAL_BITS ? "float4" : "float8";
            case "double precision" -> "float8";
            case "boolean" -> "bool";
            case "character varying", "char varying" -> "varchar";
            case "character", "char" -> "bpchar";
            case "timestamp with time zone" -> "timestamptz";
            case "timestamp without time zone" -> "timestamp";
            case "time without time zone" -> "time";
            case "time with time zone" -> "timetz";
            case "bit varying" -> "varbit";
            default -> element.startsWith("interval ") ? "interval" : element.replace("\"", "");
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
        boolean valid = precision >= 1 && precision <= MOST_DIGITS && scale >= 0 && scale <= precision;
        return valid && List.of("decimal", "dec", "numeric").contains(words) ? Type.decimal(precision, scale) : null;
    }
}
