package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;
import java.util.Optional;

/** A small integer that fails for some values of a term, and a guard that holds only for the others. */
record Hazard(String guard, String value) {
    private static final List<Hazard> OF_NUMBER = List.of(
            new Hazard("# <> 0", "CAST(6 / # AS INTEGER)"),
            new Hazard("ABS(#) + ABS(#) > 0", "(7 % #)"),
            new Hazard("# <> 1", "CAST(FLOOR(1.05 / (# - 1)) AS INTEGER)"),
            new Hazard("# BETWEEN -1 AND 1", "(# * 1073741824 % 5)"),
            new Hazard("ABS(#) + ABS(#) < 3", "((# + 2147483646) % 5)"),
            new Hazard("# BETWEEN -1 AND 1", "(CAST(# * 20000 AS SMALLINT) % 3)"),
            new Hazard("ABS(#) < 3", "CAST(CAST(# * 4 AS NUMERIC(1,0)) AS INTEGER)"),
            new Hazard("# >= 0", "LENGTH(SUBSTRING('abc', 1, CAST(# AS INTEGER)))"),
            new Hazard("# > 0", "CAST(LN(CAST(# AS DOUBLE PRECISION)) AS INTEGER)"),
            new Hazard("# < 1", "(SELECT one.k FROM t1 AS one WHERE one.k <= #)"),
            new Hazard("# <> 0", "(SELECT COUNT(*) FROM t1 AS few WHERE few.k < 6 / #)"));
    private static final List<Hazard> OF_TEXT = List.of(
            new Hazard("LOWER(TRIM(#)) IN ('1', '2', '12')", "CAST(# AS INTEGER)"),
            new Hazard("# IN ('1', '2')", "CAST(CAST(# AS NUMERIC) AS INTEGER)"));
    private static final List<Hazard> OF_EXTREME = List.of(
            new Hazard("# BETWEEN -9 AND 9", "CAST(# * 1000 % 7 AS INTEGER)"),
            new Hazard("# BETWEEN -9 AND 9", "CAST(# AS SMALLINT)"),
            new Hazard("# > 0", "CAST((- #) % 7 AS INTEGER)"),
            new Hazard("# > -9", "CAST(ABS(#) % 7 AS INTEGER)"),
            new Hazard("# / 2 = 0", "CAST((# + #) % 7 AS INTEGER)"));
    private static final List<Hazard> OF_DECIMAL = List.of(
            new Hazard("# <> 0", "CAST(FLOOR(1.05 / #) % 5 AS INTEGER)"),
            new Hazard("ABS(#) < 9", "CAST(CAST(# AS NUMERIC(3,2)) AS INTEGER)"));

    /** A hazard of one of the columns among the terms. */
    static Optional<Hazard> among(Dice dice, List<Term> terms) {
        List<Term> exposed = terms.stream()
                .filter(term -> term.qualified() && !of(term.sort()).isEmpty())
                .toList();
        return exposed.isEmpty() ? Optional.empty() : Optional.of(of(dice, dice.pick(exposed)));
    }

    static Hazard of(Dice dice, Term term) {
        return dice.pick(of(term.sort())).on(term.text());
    }

    private static List<Hazard> of(Sort sort) {
        return switch (sort) {
            case NUMBER -> OF_NUMBER;
            case TEXT -> OF_TEXT;
            case EXTREME -> OF_EXTREME;
            case DECIMAL -> OF_DECIMAL;
            default -> List.of();
        };
    }

    /** With this text in place of each {@code #}. */
    Hazard on(String term) {
        return new Hazard(guard.replace("#", term), value.replace("#", term));
    }

    /** The value behind its guard, which cannot fail. */
    String guarded(Dice dice) {
        return dice.oneOf(
                "CASE WHEN " + guard + " THEN " + value + " END",
                "CASE WHEN " + guard + " THEN " + value + " ELSE 0 END",
                "CASE WHEN NOT (" + guard + ") THEN 1 ELSE " + value + " END",
                "COALESCE(CASE WHEN NOT (" + guard + ") THEN 2 END, " + value + ")");
    }
}
