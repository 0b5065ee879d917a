package com.darkcollective.relix.sql;

/** What engines say in different words. A {@link DialectProfile} gives its own for each that it has. */
public enum Construct {
    /** The clause that keeps the first {@code {0}} rows, such as {@code LIMIT {0}}. */
    LIMIT,
    /** The clause that skips the first {@code {0}} rows, such as {@code OFFSET {0}}. */
    OFFSET,
    /** The clause that keeps {@code {0}} rows after it has skipped {@code {1}}. */
    LIMIT_AND_OFFSET,
    /**
     * A clause in the place of LIMIT that keeps every row, but past which the engine moves no filter, such as
     * {@code OFFSET 0}. Without one, a security barrier is refused.
     */
    FENCE,
    /** An expression that fails with the message {@code {0}}, only when it is evaluated. */
    RAISE,
    /** The placeholder of parameter number {@code {0}}, such as <code>${0}</code>. Without one, each is JDBC's {@code ?}. */
    PARAMETER,
    /** The name, after COLLATE, of the order of code points. It is needed without {@link Capability#CODE_POINT_ORDER}. */
    CODE_POINT_COLLATION
}
