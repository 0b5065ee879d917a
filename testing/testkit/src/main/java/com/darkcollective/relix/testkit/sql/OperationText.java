package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * PostgreSQL's operators and functions on every sort. None can fail. An endless quotient is rounded at once, so that its
 * last digits decide nothing.
 */
final class OperationText {
    /** {@code <SORT>} is any value of the sort, {@code [SORT]} a term, and <code>{a|b}</code> one of the words. */
    private static final Pattern HOLE = Pattern.compile("<([A-Z]+)>|\\[([A-Z]+)]|\\{([^}]+)}");

    private static final String FIELD = "{YEAR|QUARTER|MONTH|WEEK|DAY|DOW|DOY}";
    private static final String SPAN = "{+|-} INTERVAL '{1 day|1 month|90 minutes|1 year 2 days|24 hours}'";
    private static final String UNIT = "'{year|month|week|day|hour}'";

    private final Dice dice;
    private final ValueText values;

    OperationText(Dice dice, ValueText values) {
        this.dice = dice;
        this.values = values;
    }

    /** A value of a sort, made from others of its own. */
    String within(TermScope scope, Sort sort) {
        return fill(scope, dice.pick(within(sort)));
    }

    /** A small integer or a text, made from a value of another sort. */
    String from(TermScope scope, Sort source, Sort sort) {
        return fill(scope, dice.pick(sort == Sort.NUMBER ? numberFrom(source) : textFrom(source)));
    }

    private static List<String> within(Sort sort) {
        return switch (sort) {
            case NUMBER ->
                List.of(
                        "(CAST(<NUMBER> AS INTEGER) / {2|(-2)})",
                        "((<NUMBER> + 40) + (<NUMBER> - 41))",
                        "MOD(<NUMBER>, 3)");
            case TEXT ->
                List.of(
                        "{UPPER|LOWER|TRIM|REVERSE}(<TEXT>)",
                        "{LEFT|RIGHT}(<TEXT>, CAST(<NUMBER> AS INTEGER))",
                        "SUBSTRING(<TEXT>, CAST(<NUMBER> AS INTEGER){, 1|, 2|})",
                        "REPLACE(<TEXT>, <TEXT>, 'b')",
                        "CONCAT(<TEXT>, <NUMBER>)",
                        "{LPAD|RPAD}(<TEXT>, 3, 'x')",
                        "SPLIT_PART(<TEXT>, 'a', {1|2|-1})",
                        "CAST(<TEXT> AS VARCHAR(1))");
            case TRUTH -> List.of("(NOT <TRUTH>)");
            case EXTREME ->
                List.of(
                        "(<EXTREME> {/|%} {2|1000})",
                        "CAST(<EXTREME> AS BIGINT)",
                        "(<EXTREME> / 2 {+|-} <EXTREME> / 4)",
                        "((ABS(<EXTREME> / 2) - 2147483647) + 2147483647)",
                        "((GREATEST(<EXTREME>, 0) - 100) + (LEAST([EXTREME], 0) / 2 + 60))",
                        "{GREATEST|LEAST}(<EXTREME>, <EXTREME>)");
            case DECIMAL ->
                List.of(
                        "(<DECIMAL> {+|-} <DECIMAL>)",
                        "(<DECIMAL> {+|-|*} <NUMBER>)",
                        "([DECIMAL] * [DECIMAL])",
                        "(<DECIMAL> * {1.05|0.1|2})",
                        "{FLOOR|CEIL}([DECIMAL] / NULLIF([DECIMAL], 0))",
                        "{ROUND|TRUNC}([DECIMAL] / NULLIF(<DECIMAL>, 0), {0|2|4})",
                        "ROUND(<DECIMAL> / {3|7|0.35}, 3)",
                        "([DECIMAL] / {4|0.5|100})",
                        "(<DECIMAL> % {0.3|2})",
                        "{ROUND|TRUNC}(<DECIMAL>{, 1|, -1|})",
                        "{ABS|SIGN|FLOOR|CEIL}(<DECIMAL>)",
                        "CAST(<DECIMAL> % 1000 AS NUMERIC{(6,1)|(9,5)|(4)})",
                        "CAST({[DECIMAL]|[NUMBER]|[EXTREME]} AS NUMERIC)",
                        "CAST(CAST([DECIMAL] AS TEXT) AS NUMERIC)",
                        "{GREATEST|LEAST}(<DECIMAL>, <DECIMAL>)");
            case FLOAT ->
                List.of(
                        "(<FLOAT> {+|-} <FLOAT>)",
                        "(<FLOAT> {+|*} {2|0.5|[NUMBER]})",
                        "(<FLOAT> / {2|3})",
                        "{ABS|FLOOR|CEIL|ROUND}(<FLOAT>)",
                        "CAST({<FLOAT>|<FLOAT>|[DECIMAL]|[EXTREME]} AS {REAL|DOUBLE PRECISION})",
                        "{GREATEST|LEAST}(<FLOAT>, <FLOAT>)");
            case PADDED -> List.of("CAST({<TEXT>|<PADDED>} AS CHAR({1|2|4}))");
            case DATE ->
                List.of(
                        "(<DATE> {+|-} CAST(<NUMBER> AS INTEGER))",
                        "CAST({<TIMESTAMP>|<INSTANT>} AS DATE)",
                        "GREATEST(<DATE>, <DATE>)");
            case TIMESTAMP ->
                List.of(
                        "({<TIMESTAMP>|<DATE>} " + SPAN + ")",
                        "DATE_TRUNC(" + UNIT + ", <TIMESTAMP>)",
                        "CAST({<DATE>|<INSTANT>} AS TIMESTAMP)");
            case INSTANT ->
                List.of(
                        "(<INSTANT> " + SPAN + ")",
                        "DATE_TRUNC(" + UNIT + ", {<INSTANT>|<DATE>})",
                        "CAST({<DATE>|<TIMESTAMP>} AS TIMESTAMPTZ)");
        };
    }

    private static List<String> numberFrom(Sort source) {
        return switch (source) {
            case NUMBER, TRUTH -> List.of("CAST(<TRUTH> AS INTEGER)");
            case TEXT -> List.of("POSITION(<TEXT> IN <TEXT>)");
            case EXTREME -> List.of("CAST(<EXTREME> % 7 AS INTEGER)");
            case DECIMAL -> List.of("CAST(<DECIMAL> % 5 AS INTEGER)");
            case FLOAT -> List.of("CAST(GREATEST(LEAST(<FLOAT>, 9), -9) AS INTEGER)");
            case PADDED -> List.of("LENGTH(<PADDED>)");
            case DATE -> List.of("((<DATE> - <DATE>) % 5)", "CAST(EXTRACT(" + FIELD + " FROM <DATE>) AS INTEGER)");
            case TIMESTAMP, INSTANT ->
                List.of(
                        "CAST(EXTRACT(" + FIELD + " FROM <" + source + ">) AS INTEGER)",
                        "CAST(EXTRACT({HOUR|MINUTE|SECOND} FROM <" + source + ">) AS INTEGER)",
                        "CAST(EXTRACT(EPOCH FROM <" + source + ">) % 7 AS INTEGER)");
        };
    }

    private static List<String> textFrom(Sort source) {
        return source == Sort.PADDED
                ? List.of("CAST(<PADDED> AS TEXT)", "(<PADDED> || 'b')", "UPPER(<PADDED>)", "CONCAT(<PADDED>, 'b')")
                : List.of("CAST([" + source + "] AS TEXT)");
    }

    String fill(TermScope scope, String template) {
        return HOLE.matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group(1) != null
                                ? values.value(scope, Sort.valueOf(hole.group(1)))
                                : hole.group(2) != null
                                        ? values.term(scope, Sort.valueOf(hole.group(2)))
                                        : fill(scope, dice.oneOf(hole.group(3).split("\\|", -1)))));
    }
}
