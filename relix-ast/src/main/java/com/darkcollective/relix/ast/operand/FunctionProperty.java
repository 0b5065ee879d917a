package com.darkcollective.relix.ast.operand;

/** What holds of every call of a function. What can depend on the arguments is in {@link FunctionTraits}. */
public enum FunctionProperty {
    NEVER_NULL,
    /** It gives its first argument that is not NULL, and evaluates none after that. */
    FIRST_NOT_NULL,
    /** It is NULL if its first argument is. */
    STRICT_IN_FIRST,
    /** An argument is evaluated only when the implementation asks for it. */
    LAZY,
    /** It gives one of its arguments, or NULL. */
    GIVES_AN_ARGUMENT,
    /** It gives a value of its first argument, or NULL. */
    GIVES_THE_FIRST,
    /** Equal arguments, such as 1.0 and 1.00, give equal results. */
    RESPECTS_EQUALITY,
    /** A call on constants is left to the engine, since the result depends on a collation or may be very large. */
    NEVER_FOLDED,
    /** Every engine computes it alike, even one that has only integers, doubles and text. */
    PORTABLE,
    /** It gives the time at which the query began. */
    READS_THE_CLOCK,
    /** It is native, and its value depends on who asks, or when, or under which settings. */
    READS_THE_SESSION,
    /** It changes the case of letters. */
    CHANGES_CASE,
    /** It rounds its first argument, to as many places as the second says. */
    ROUNDS,
    /** It is native, and not built into its engine, whatever its name. */
    USER_DEFINED,
    /** It gives any number of rows for one call. */
    RETURNS_SET,
    /** It may read tables, or files, that the plan does not show, and so past a row filter. */
    READS_TABLES,

    /** An aggregate whose value is the same in whatever order the rows come. */
    IGNORES_ORDER,
    /** An aggregate that sees only whether a row, or a value, is there. With no argument it is written with a star. */
    COUNTS,
    /** A window function that reads the whole partition, whatever the frame. */
    IGNORES_FRAME,
    /** A window function that gives all peers one value. */
    SAME_FOR_PEERS
}
