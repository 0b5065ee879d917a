package com.darkcollective.relix.sql.semantics;

/** A reading that only some dialects give to SQL. Each says what holds in a dialect that lists it. */
public enum Convention {
    // Names.

    /** An unquoted name is folded to lower case, and the case of a quoted one matters. */
    FOLDS_NAMES,
    /** A computed column with no alias is named by its text, and not by its function or {@code ?column?}. */
    NAMES_COLUMNS_BY_TEXT,
    /** The second {@code a} of a subquery is called {@code a_1}. */
    NUMBERS_REPEATED_COLUMNS,
    /** A select item's alias can be used in the rest of its SELECT, and not only in GROUP BY and ORDER BY. */
    REUSES_ALIASES,
    /** Each name of a WITH RECURSIVE is in scope from the start of the clause, and not only in its own step. */
    RECURSIVE_NAMES_REACH_BACK,
    /** A WITH in front of a recursive union can take the recursion's own name from its step. */
    INNER_WITH_HIDES_RECURSION,
    /** A derived table can read the tables before it without saying LATERAL. */
    LATERAL_BY_DEFAULT,

    // Grammar.

    /** A query may start with FROM. */
    FROM_FIRST,
    /** {@code ==} is {@code =}. */
    DOUBLE_EQUALS,
    /** {@code x NOT NULL} is {@code x IS NOT NULL}. */
    POSTFIX_NOT_NULL,
    /** A list may end with a comma. */
    TRAILING_COMMAS,
    /** {@code 0x1F}, {@code 0o17} and {@code 0b11} are integers. */
    RADIX_PREFIXES,
    /** {@code INTERVAL 3 DAYS} has a unit, and not an alias. */
    PLURAL_UNITS,
    /** CREATE FUNCTION makes a macro, which hides the built-in function of its name. */
    MACROS,
    /** The rows of an INSERT may stop short of the last columns. */
    SHORT_INSERTS,

    /** Arrays, rows, subscripts, any operator and sized casts are read as PostgreSQL's, and resolved in its catalog. */
    NATIVE_FORMS,

    /** An overload is chosen by what its conversions cost, and its catalog leaves some types of results open. */
    CHOOSES_OVERLOADS_BY_COST,

    // Queries.

    /** NULL sorts as the largest value, and so comes first in descending order. Elsewhere it always comes last. */
    NULL_SORTS_HIGH,
    /** A column of USING has the common type of its two sides, and not the type of one. */
    WIDENS_MERGED_COLUMNS,
    /** A column of USING stays where its left column was, and is not listed first. */
    MERGES_COLUMNS_IN_PLACE,
    /** Rows compare as values in which NULL equals NULL. */
    ROWS_ARE_STRUCTS,
    /** The conjuncts of a WHERE are tested in the order of their cost. */
    CHEAPEST_CONJUNCT_FIRST,
    /** An expression above grouping sets may read the wrong key, of two that a merged subquery takes from one column. */
    CONFUSES_ALIKE_KEYS,
    /** Two volatile aggregates or window calls that are written alike are each evaluated. */
    EVALUATES_EACH_AGGREGATE,
    /** BETWEEN evaluates its value once, and not once for each bound. */
    BETWEEN_EVALUATES_ONCE,
    /** The default of a LAG or a LEAD is cast to the type of the value. */
    CASTS_LAG_DEFAULT,

    // Numbers.

    /** {@code 7 / 2} is 3. Elsewhere {@code /} divides in floating point, and {@code //} truncates. */
    DIVIDES_INTEGERS,
    /** A zero divisor is an error, as is a floating-point overflow. Elsewhere it gives an infinity or NaN in floating point, and otherwise NULL. */
    ZERO_DIVISOR_FAILS,
    /** A decimal can have any number of digits, so that a literal with an exponent, or a long one, is exact. */
    UNBOUNDED_DECIMALS,
    /** Arithmetic on a REAL and an exact number is in single precision, and not in double. */
    KEEPS_SINGLE_PRECISION,
    /** FLOAT with no size is a REAL, and not a DOUBLE. */
    FLOAT_IS_REAL,
    /** {@code CAST('1.5' AS INTEGER)} is 2, and not an error. */
    ROUNDS_TEXT_TO_INTEGERS,
    /** The text of a whole floating-point number ends in {@code .0}. */
    SHOWS_FLOATING_POINT,
    /** Powers, roots, logarithms and deviations of decimals are decimals. */
    DECIMAL_MATHEMATICS,
    /** FLOOR, ROUND and the like of an integer or a REAL give a DOUBLE. */
    ROUNDS_INTEGERS_AS_DOUBLES,
    /** ROUND takes a floating-point half away from zero, and not to the even neighbour. */
    ROUNDS_HALF_AWAY,
    /** NULLIF has the type in which its arguments are compared. */
    NULLIF_HAS_COMPARED_TYPE,
    /** A SUM of REALs is in single precision. */
    SUMS_IN_SINGLE_PRECISION,
    /** An AVG of exact numbers is a DOUBLE. */
    AVERAGES_IN_FLOATING_POINT,
    /** NTILE is an INTEGER, and not a BIGINT. */
    NTILE_IS_INTEGER,

    // Text.

    /** CHAR(n) is padded, VARCHAR is not TEXT, and a cast to VARCHAR(n) cuts the text. */
    SIZED_TEXT,
    /** A LIKE that names no escape character has the backslash. */
    BACKSLASH_ESCAPES_LIKE,
    /** SUBSTRING takes text as a pattern, even if it spells a number. */
    SUBSTRING_PATTERNS,
    /** SUBSTRING counts a negative start from the end, and reads a negative length backwards. */
    SUBSTRING_FROM_THE_END,
    /** To SPLIT_PART, part 0 is empty, and an empty separator parts the characters. */
    LENIENT_SPLIT_PART,
    /** CONCAT writes a boolean as one letter. */
    BOOLEAN_AS_LETTER,

    // Dates and times.

    /** Noon is one day after noon, even where the clocks changed in between. */
    SUBTRACTS_INSTANTS_BY_CALENDAR,
    /** The fields of a date are whole numbers, but for the epoch, and there is a year 0. */
    INTEGER_DATE_FIELDS,
    /** The text of a time before Christ has {@code (BC)} after its date, and not {@code BC} at its end. */
    ERA_AFTER_THE_DATE,
    /** DATE_TRUNC takes a date as an instant. */
    TRUNCATES_DATES_AS_INSTANTS
}
