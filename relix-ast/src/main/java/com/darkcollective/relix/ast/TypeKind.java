package com.darkcollective.relix.ast;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/**
 * The kinds of type, each with the Java class of its values and the facts that rules may use. NULL is Java's
 * {@code null} in every type.
 */
public enum TypeKind {
    /** The type of an expression that has not been bound. */
    UNRESOLVED(Void.class, Fact.DISTINGUISHABLE_EQUALS, Fact.LEAKPROOF_COMPARISON),
    /** The type of a bare NULL, and of a parameter that nothing constrains. It converts to any other. */
    NULL(Void.class, Fact.LEAKPROOF_COMPARISON),
    BOOLEAN(Boolean.class, Fact.LEAKPROOF_COMPARISON),
    SMALLINT(Long.class, Fact.LEAKPROOF_COMPARISON),
    INTEGER(Long.class, Fact.LEAKPROOF_COMPARISON),
    BIGINT(Long.class, Fact.LEAKPROOF_COMPARISON),
    /**
     * Exact. With a precision every value has the type's scale; without one it is NUMBER, and each has its own. To be
     * compared, two are brought to one scale, which they may not fit.
     */
    DECIMAL(BigDecimal.class),
    /** Single precision, held in a double. */
    REAL(Double.class, Fact.DISTINGUISHABLE_EQUALS, Fact.LEAKPROOF_COMPARISON),
    DOUBLE(Double.class, Fact.DISTINGUISHABLE_EQUALS, Fact.LEAKPROOF_COMPARISON),
    STRING(String.class, Fact.LEAKPROOF_COMPARISON),
    /** A string whose trailing blanks do not count in comparisons. With a length it is padded to that. */
    CHAR(String.class, Fact.DISTINGUISHABLE_EQUALS, Fact.LEAKPROOF_COMPARISON),
    DATE(LocalDate.class, Fact.LEAKPROOF_COMPARISON),
    TIME(LocalTime.class, Fact.LEAKPROOF_COMPARISON),
    TIMESTAMP(LocalDateTime.class, Fact.LEAKPROOF_COMPARISON),
    TIMESTAMPTZ(Instant.class, Fact.LEAKPROOF_COMPARISON),
    INTERVAL(Interval.class, Fact.DISTINGUISHABLE_EQUALS, Fact.LEAKPROOF_COMPARISON),
    /** A type of an engine's own, of which relix knows only the name. */
    OTHER(String.class, Fact.OPAQUE, Fact.DISTINGUISHABLE_EQUALS),
    UUID(String.class, Fact.OPAQUE, Fact.DISTINGUISHABLE_EQUALS, Fact.COMPARES_AS_ITS_TEXT, Fact.LEAKPROOF_COMPARISON),
    /** {@link Type#JSON} or {@link Type#JSONB}. */
    JSON(String.class, Fact.OPAQUE, Fact.DISTINGUISHABLE_EQUALS),
    /** Values of its {@link Type#element()}. */
    ARRAY(String.class, Fact.OPAQUE, Fact.DISTINGUISHABLE_EQUALS),
    /** A value for each of its {@link Type#fields()}. */
    RECORD(String.class, Fact.OPAQUE, Fact.DISTINGUISHABLE_EQUALS),
    /** One of its {@link Type#labels()}, in their order. */
    ENUM(String.class, Fact.OPAQUE, Fact.DISTINGUISHABLE_EQUALS),
    /** Those values of its {@link Type#base()} that pass constraints which only the engine knows. */
    DOMAIN(String.class, Fact.OPAQUE, Fact.DISTINGUISHABLE_EQUALS);

    /** What {@link Type} tells of a kind. */
    enum Fact {
        OPAQUE,
        COMPARES_AS_ITS_TEXT,
        DISTINGUISHABLE_EQUALS,
        LEAKPROOF_COMPARISON
    }

    private final Class<?> valueClass;
    private final int facts;

    TypeKind(Class<?> valueClass, Fact... facts) {
        this.valueClass = valueClass;
        int bits = 0;
        for (Fact fact : facts) {
            bits |= bit(fact);
        }
        this.facts = bits;
    }

    public Class<?> valueClass() {
        return valueClass;
    }

    boolean has(Fact fact) {
        return (facts & bit(fact)) != 0;
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
    private static int bit(Fact fact) {
        return 1 << fact.ordinal();
    }
}
