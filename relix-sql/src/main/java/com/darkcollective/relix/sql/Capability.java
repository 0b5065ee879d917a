package com.darkcollective.relix.sql;

/** What an engine can do with the meaning that the plan gives it. The writer restates, or refuses, what it cannot. */
public enum Capability {
    /** Decimals are not floating point. */
    EXACT_DECIMALS,
    /** A decimal can have any number of digits, and each value its own scale. */
    UNBOUNDED_DECIMALS,
    /** Dates, times, single precision and NaN are its own, and its casts and functions check what they are given. */
    NATIVE_TYPES,
    /** Text sorts by its code points, with no collation named. */
    CODE_POINT_ORDER,
    /** NULLS FIRST and NULLS LAST. */
    NULL_ORDERING,
    /** With neither of those words, NULL sorts as the smallest value. */
    NULL_SORTS_LOW,
    /** With neither, NULL sorts as the largest value. */
    NULL_SORTS_HIGH,
    /** With neither, NULL comes last in both directions. */
    NULL_SORTS_LAST,
    /** IS DISTINCT FROM and IS NOT DISTINCT FROM. */
    NULL_SAFE_EQUALITY,
    /** A LIKE to which case matters, and which has no escape character but the one after ESCAPE. */
    LIKE,
    /** The same, ignoring the case of every letter. */
    ILIKE,
    /** {@code (VALUES …) AS t (a, b)}. */
    NAMED_VALUES,
    /** The columns of {@code (VALUES …) AS t} are {@code column1}, {@code column2} and so on. */
    NUMBERED_VALUES,
    /** SELECT DISTINCT ON, under an ORDER BY that starts with its keys. */
    DISTINCT_ON,
    /** Any expression as a LIMIT or an OFFSET, even one that reads an outer row. NULL limits nothing. */
    COMPUTED_LIMIT,
    /** FETCH FIRST … WITH TIES. */
    WITH_TIES,
    /** FOR UPDATE and its kin, with PostgreSQL's meaning. */
    ROW_LOCKS,
    /** ONLY and TABLESAMPLE, with PostgreSQL's meaning and its methods. */
    SCAN_OPTIONS,
    /** A derived table that reads the tables before it. */
    LATERAL,
    /** INTERSECT and EXCEPT. */
    INTERSECT_AND_EXCEPT,
    /** INTERSECT ALL and EXCEPT ALL. */
    BAG_SET_OPERATIONS,
    /** {@code FILTER (WHERE …)} on an aggregate. */
    AGGREGATE_FILTER,
    /** An ORDER BY inside an aggregate. */
    AGGREGATE_ORDER,
    /** OVER, with frames of ROWS and of a RANGE. */
    WINDOWS,
    /** Frames of GROUPS, and EXCLUDE. */
    GROUPS_AND_EXCLUDE,
    /** DISTINCT in a window function. */
    DISTINCT_IN_WINDOW,
    /** GROUPING SETS, ROLLUP and GROUPING. */
    GROUPING_SETS,
    /** The empty grouping set gives a row even for no input. */
    TOTAL_OF_NO_ROWS,
    /** A FULL JOIN on an equality. */
    FULL_JOIN,
    /** {@code FULL JOIN … USING}, after which the bare name is the merged column. */
    JOIN_USING,
    /** A FULL JOIN on any other condition too. */
    FULL_JOIN_WITHOUT_EQUALITY,
    /** A subquery in the ON of an outer join that reads more than the side which is padded. */
    SUBQUERY_IN_OUTER_JOIN,
    /** An outer join that reads an outer row in its ON, and a FULL JOIN that reads one anywhere or has a subquery in its ON. */
    ANY_OUTER_JOIN,
    /** A scalar subquery in an ON that reads the row, or any subquery there that reads both sides. */
    ANY_SUBQUERY_IN_JOIN,
    /** A subquery that reads a column from beyond the query right around it. */
    DEEP_CORRELATION,
    /** {@code x IN (SELECT …)} is unknown where a NULL decides, even outside a filter. */
    IN_SUBQUERY_AS_VALUE,
    /** {@code x < ALL (…)} and the like. */
    QUANTIFIED_COMPARISON,
    /** {@code (a, b) > (1, 2)} and {@code (a, b) IN ((1, 2), (3, 4))}, unknown where a NULL decides. */
    ROW_COMPARISON,
    /** {@code (a, b) IN (…)}, unknown where a NULL decides. */
    ROW_IN_SUBQUERY,
    /** A scalar subquery with two rows is an error. */
    SCALAR_SUBQUERY_CHECKS_ROWS,
    /** A CHAR is always stored with its padding. */
    PADDED_CHAR,
    /** The default of a LAG or a LEAD keeps its digits, and is not cast to the scale of the value. */
    EXACT_LAG_DEFAULT,
    /** {@code AS MATERIALIZED}. */
    MATERIALIZED,
    /** No filter enters a WITH query that is {@code MATERIALIZED}. */
    MATERIALIZED_FENCE,
    /** AND, OR, COALESCE and an aggregate's FILTER keep an operand from the rows that do not need it, as CASE does. */
    LAZY_OPERANDS,
    /** A subquery or a long IN list is evaluated when a row needs it, and not joined to all rows beforehand. */
    LAZY_SUBQUERIES,
    /** WITH RECURSIVE, with UNION ALL. */
    RECURSION,
    /** The step of a recursion may read the working table inside a derived table. */
    NESTED_RECURSIVE_READ,
    /** PostgreSQL's system columns, such as {@code ctid}, and its system catalogs. */
    SYSTEM_CATALOGS,
    /** A statement takes the parameters that it mentions, typed by their use, and none may be left out. */
    PARAMETERS_BY_USE,
    /** A SELECT with no items. */
    EMPTY_SELECT_LIST,
    /** An offset of a frame that is not a constant. */
    COMPUTED_FRAME_OFFSETS,
    /** A recursion that drops rows it has already found. */
    RECURSIVE_UNION
}
