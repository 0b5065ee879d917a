package com.darkcollective.relix.ast;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** The kinds of type, each with the Java class of its values. NULL is Java's {@code null} in every type. */
public enum TypeKind {
    /** The type of an expression that has not been bound. */
    UNRESOLVED(Void.class),
    /** The type of a bare NULL, and of a parameter that nothing constrains. It converts to any other. */
    NULL(Void.class),
    BOOLEAN(Boolean.class),
    SMALLINT(Long.class),
    INTEGER(Long.class),
    BIGINT(Long.class),
    /** Exact. With a precision every value has the type's scale; without one it is NUMBER, and each has its own. */
    DECIMAL(BigDecimal.class),
    /** Single precision, held in a double. */
    REAL(Double.class),
    DOUBLE(Double.class),
    STRING(String.class),
    /** A string padded to a length, whose trailing blanks do not count in comparisons. */
    CHAR(String.class),
    DATE(LocalDate.class),
    TIME(LocalTime.class),
    TIMESTAMP(LocalDateTime.class),
    TIMESTAMPTZ(Instant.class),
    INTERVAL(Interval.class),
    /** A type that relix knows only by name, and carries through. A literal of it holds its text. */
    OTHER(String.class);

    private final Class<?> valueClass;

    TypeKind(Class<?> valueClass) {
        this.valueClass = valueClass;
    }

    public Class<?> valueClass() {
        return valueClass;
    }
}
