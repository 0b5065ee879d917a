package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.Quoting;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The type of a column or an expression. */
public final class Type {
    public static final Type UNRESOLVED = new Type(TypeKind.UNRESOLVED);
    public static final Type NULL = new Type(TypeKind.NULL);
    public static final Type BOOLEAN = new Type(TypeKind.BOOLEAN);
    public static final Type SMALLINT = new Type(TypeKind.SMALLINT);
    public static final Type INTEGER = new Type(TypeKind.INTEGER);
    public static final Type BIGINT = new Type(TypeKind.BIGINT);
    /** An exact decimal of any size and scale. */
    public static final Type NUMBER = new Type(TypeKind.DECIMAL);

    public static final Type REAL = new Type(TypeKind.REAL);
    public static final Type DOUBLE = new Type(TypeKind.DOUBLE);
    /** Text of any length, compared by code point. */
    public static final Type STRING = new Type(TypeKind.STRING);

    /** Text that has the values of a STRING, but that is compared with a CHAR as a CHAR. */
    public static final Type VARCHAR = new Type(TypeKind.STRING, "varchar", "varchar", List.of(), List.of());

    /** A CHAR of any length: each value keeps the trailing blanks that it has, and is compared without them. */
    public static final Type BPCHAR = new Type(TypeKind.CHAR);

    public static final Type DATE = new Type(TypeKind.DATE);
    public static final Type TIME = new Type(TypeKind.TIME);
    public static final Type TIMESTAMP = new Type(TypeKind.TIMESTAMP);
    public static final Type TIMESTAMPTZ = new Type(TypeKind.TIMESTAMPTZ);
    public static final Type INTERVAL = new Type(TypeKind.INTERVAL);

    public static final Type UUID = new Type(TypeKind.UUID, "uuid", "uuid", List.of(), List.of());

    /** JSON that is kept as it was written. */
    public static final Type JSON = new Type(TypeKind.JSON, "json", "json", List.of(), List.of());

    /** JSON that is kept parsed, as PostgreSQL's {@code jsonb}. */
    public static final Type JSONB = new Type(TypeKind.JSON, "jsonb", "jsonb", List.of(), List.of());

    /** A part of a record. */
    public record Field(String name, Type type) {}

    private final TypeKind kind;
    private final int precision;
    private final int scale;
    private final String collation;
    private final String name;

    /** The same for every spelling of the name. */
    private final String resolvedName;

    /** The fields of a record, or alone and nameless, the element of an array or the base of a domain. */
    private final List<Field> parts;

    private final List<String> labels;

    private final @Nullable String declaration;

    private Type(TypeKind kind) {
        this(kind, 0, 0, "");
    }

    private Type(TypeKind kind, int precision, int scale, String collation) {
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.collation = collation;
        this.name = "";
        this.resolvedName = "";
        this.parts = List.of();
        this.labels = List.of();
        this.declaration = null;
    }

    Type(TypeKind kind, String name, String resolvedName, List<Field> parts, List<String> labels) {
        this.kind = kind;
        this.precision = 0;
        this.scale = 0;
        this.collation = "";
        this.name = name;
        this.resolvedName = resolvedName;
        this.parts = List.copyOf(parts);
        this.labels = List.copyOf(labels);
        this.declaration = null;
    }

    private Type(Type type, @Nullable String declaration) {
        this.kind = type.kind;
        this.precision = type.precision;
        this.scale = type.scale;
        this.collation = type.collation;
        this.name = type.name;
        this.resolvedName = type.resolvedName;
        this.parts = type.parts;
        this.labels = type.labels;
        this.declaration = declaration;
    }

    public static Type decimal(int precision, int scale) {
        if (precision < 1 || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("there is no type DECIMAL(" + precision + "," + scale + ")");
        }
        return new Type(TypeKind.DECIMAL, precision, scale, "");
    }

    /** CHAR(length). */
    public static Type padded(int length) {
        if (length < 1) {
            throw new IllegalArgumentException("there is no type CHAR(" + length + ")");
        }
        return new Type(TypeKind.CHAR, length, 0, "");
    }

    /** Text under a named collation, about which relix assumes nothing. */
    public static Type collated(String collation) {
        return new Type(TypeKind.STRING, 0, 0, collation);
    }

    /**
     * The opaque type that SQL spells so, with the structure that the spelling shows: {@code uuid}, {@code int4[]},
     * {@code STRUCT(a INTEGER)} or {@code ENUM('a', 'b')}. Any other name gives an OTHER, which equals the enum, the
     * record or the domain that is declared under it.
     */
    public static Type named(String name) {
        return TypeNames.parse(name);
    }

    /** An array of an opaque type. */
    public static Type array(Type element) {
        if (!element.isOpaque()) {
            throw new IllegalArgumentException(
                    "each engine has its own name for an array of " + element + "; use named");
        }
        return TypeNames.array(element.name + "[]", element);
    }

    public static Type record(String name, List<Field> fields) {
        return new Type(TypeKind.RECORD, name, TypeNames.resolve(name), fields, List.of());
    }

    public static Type enumeration(String name, List<String> labels) {
        return new Type(TypeKind.ENUM, name, TypeNames.resolve(name), List.of(), labels);
    }

    public static Type domain(String name, Type base) {
        return new Type(TypeKind.DOMAIN, name, TypeNames.resolve(name), List.of(new Field("", base)), List.of());
    }

    /**
     * This type, as that of a stored column whose engine declares it so, as in {@code varchar(30)}. With null, as that of none.
     * It is equal to this one.
     */
    public Type declaredAs(@Nullable String sql) {
        return Objects.equals(sql, declaration) ? this : new Type(this, sql);
    }

    /** What {@link #declaredAs} was given. It holds only of a table's column: an expression may merely have copied it. */
    public @Nullable String declaration() {
        return declaration;
    }

    public TypeKind kind() {
        return kind;
    }

    /** The digits of a DECIMAL or the length of a CHAR; otherwise 0, as it is for NUMBER. */
    public int precision() {
        return precision;
    }

    public int scale() {
        return scale;
    }

    /** The collation of a string. Empty for code point order, and for any other type. */
    public String collation() {
        return collation;
    }

    /** The name of an opaque type, as SQL spelt it. */
    public String name() {
        return name;
    }

    /** The name that all spellings of an opaque type share. It has a schema only if that is not a default one. */
    public String resolvedName() {
        return isOpaque() ? resolvedName : toString();
    }

    /** The type of an array's elements. */
    public Type element() {
        return onlyPart(TypeKind.ARRAY);
    }

    /** This type or, for a domain, the one at the bottom of it, which holds every value that the domain's checks refuse. */
    public Type withoutDomain() {
        return kind == TypeKind.DOMAIN ? base().withoutDomain() : this;
    }

    /** The type that a domain restricts. */
    public Type base() {
        return onlyPart(TypeKind.DOMAIN);
    }

    private Type onlyPart(TypeKind expected) {
        if (kind != expected) {
            throw new IllegalStateException(this + " is no " + expected);
        }
        return parts.get(0).type();
    }

    /** The fields of a record; otherwise none. */
    public List<Field> fields() {
        return kind == TypeKind.RECORD ? parts : List.of();
    }

    /** The labels of an enum, least first; otherwise none. */
    public List<String> labels() {
        return labels;
    }

    /** Whether only an engine can compare such values or compute with them. relix carries each as its text. */
    public boolean isOpaque() {
        return kind.has(TypeKind.Fact.OPAQUE);
    }

    /** Whether an engine that lacks this opaque type can compare the text of stored values in their place. */
    public boolean comparesAsItsText() {
        return kind.has(TypeKind.Fact.COMPARES_AS_ITS_TEXT);
    }

    /** Whether no comparison of such values can fail. */
    public boolean hasLeakproofComparison() {
        return kind.has(TypeKind.Fact.LEAKPROOF_COMPARISON);
    }

    /** Whether this is a record, with its fields known or not. */
    public boolean isRow() {
        return kind == TypeKind.RECORD || resolvedName.equals("record");
    }

    public boolean isInteger() {
        return kind == TypeKind.SMALLINT || kind == TypeKind.INTEGER || kind == TypeKind.BIGINT;
    }

    public boolean isExactNumeric() {
        return isInteger() || kind == TypeKind.DECIMAL;
    }

    public boolean isFloatingPoint() {
        return kind == TypeKind.REAL || kind == TypeKind.DOUBLE;
    }

    public boolean isNumeric() {
        return isExactNumeric() || isFloatingPoint();
    }

    public boolean isText() {
        return kind == TypeKind.STRING || kind == TypeKind.CHAR;
    }

    /** Whether this is STRING or VARCHAR, which have the same values and compare them by code point. */
    public boolean isPlainText() {
        return kind == TypeKind.STRING && collation.isEmpty();
    }

    /** The most digits that an exact numeric can have before its point. */
    public int integerDigits() {
        return switch (kind) {
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> precision == 0 ? Integer.MAX_VALUE : precision - scale;
        };
    }

    /** Whether two values can be equal and yet be told apart, as 1.0 and 1.00 can, or 0.0 and -0.0. */
    public boolean hasDistinguishableEquals() {
        return kind.has(TypeKind.Fact.DISTINGUISHABLE_EQUALS)
                || (kind == TypeKind.DECIMAL && precision == 0)
                || !collation.isEmpty();
    }

    /** Whether a cast to {@code target} succeeds for every value: it neither parses nor narrows. */
    public boolean alwaysCastsTo(Type target) {
        if (kind == TypeKind.UNRESOLVED) {
            return false;
        }
        if (kind == TypeKind.NULL || equals(target) || target.isText()) {
            return true;
        }
        return switch (target.kind) {
            case SMALLINT, INTEGER, BIGINT ->
                kind == TypeKind.BOOLEAN || (isInteger() && integerDigits() <= target.integerDigits());
            case DECIMAL ->
                isExactNumeric()
                        && (target.precision == 0
                                || (integerDigits() <= target.integerDigits() && scale <= target.scale));
            case REAL -> isInteger();
            case DOUBLE -> isNumeric();
            case DATE, TIMESTAMP, TIMESTAMPTZ ->
                kind == TypeKind.DATE || kind == TypeKind.TIMESTAMP || kind == TypeKind.TIMESTAMPTZ;
            default -> false;
        };
    }

    /** Opaque types are equal by their resolved names, however much of their structure is known. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Type type
                        && (kind == type.kind || (isOpaque() && type.isOpaque()))
                        && precision == type.precision
                        && scale == type.scale
                        && resolvedName.equals(type.resolvedName)
                        && collation.equals(type.collation));
    }

    @Override
    public int hashCode() {
        return isOpaque() ? resolvedName.hashCode() : 31 * (31 * kind.name().hashCode() + precision) + scale;
    }

    /** The type as the notation spells it. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> precision == 0 ? "NUMBER" : "DECIMAL(" + precision + "," + scale + ")";
            case CHAR -> precision == 0 ? "BPCHAR" : "CHAR(" + precision + ")";
            case STRING ->
                equals(VARCHAR)
                        ? "VARCHAR"
                        : collation.isEmpty() ? "STRING" : "STRING COLLATE " + Quoting.quote(collation, '`');
            default -> isOpaque() ? Quoting.quote(name, '`') : kind.name();
        };
    }
}
