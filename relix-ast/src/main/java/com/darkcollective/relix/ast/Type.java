package com.darkcollective.relix.ast;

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
    public static final Type VARCHAR = new Type(TypeKind.STRING, 0, 0, "", true);

    /** A CHAR of any length: each value keeps the trailing blanks that it has, and is compared without them. */
    public static final Type BPCHAR = new Type(TypeKind.CHAR);

    public static final Type DATE = new Type(TypeKind.DATE);
    public static final Type TIME = new Type(TypeKind.TIME);
    public static final Type TIMESTAMP = new Type(TypeKind.TIMESTAMP);
    public static final Type TIMESTAMPTZ = new Type(TypeKind.TIMESTAMPTZ);
    public static final Type INTERVAL = new Type(TypeKind.INTERVAL);

    private final TypeKind kind;
    private final int precision;
    private final int scale;
    private final String label;
    private final boolean varying;

    private Type(TypeKind kind) {
        this(kind, 0, 0, "");
    }

    private Type(TypeKind kind, int precision, int scale, String label) {
        this(kind, precision, scale, label, false);
    }

    private Type(TypeKind kind, int precision, int scale, String label, boolean varying) {
        this.varying = varying;
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.label = label;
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

    /** A type that relix knows only by its name. */
    public static Type other(String name) {
        return new Type(TypeKind.OTHER, 0, 0, name);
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

    /** The collation of a string or the name of an OTHER type; otherwise empty. */
    public String label() {
        return label;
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
        return kind == TypeKind.STRING && label.isEmpty();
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
        return switch (kind) {
            case DECIMAL -> precision == 0;
            case STRING -> !label.isEmpty();
            case REAL, DOUBLE, CHAR, INTERVAL, OTHER, UNRESOLVED -> true;
            default -> false;
        };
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

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Type type
                        && kind == type.kind
                        && precision == type.precision
                        && scale == type.scale
                        && varying == type.varying
                        && label.equals(type.label));
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind.name(), precision, scale, label);
    }

    /** The type as the notation spells it. */
    @Override
    public String toString() {
        String quotedLabel = "`" + label.replace("`", "``") + "`";
        return switch (kind) {
            case DECIMAL -> precision == 0 ? "NUMBER" : "DECIMAL(" + precision + "," + scale + ")";
            case CHAR -> precision == 0 ? "BPCHAR" : "CHAR(" + precision + ")";
            case STRING -> varying ? "VARCHAR" : label.isEmpty() ? "STRING" : "STRING COLLATE " + quotedLabel;
            case OTHER -> quotedLabel;
            default -> kind.name();
        };
    }
}
