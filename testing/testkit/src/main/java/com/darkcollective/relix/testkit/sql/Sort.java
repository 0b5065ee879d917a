package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A family of types. A column's name tells its sort, and there are few names, so that they often clash. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
enum Sort {
    NUMBER("INTEGER", List.of("a", "b", "c", "k"), List.of("0", "1", "1", "2", "2", "3", "(-1)")),
    // Lower case alone, on which all collations agree.
    TEXT("VARCHAR", List.of("s", "t", "u", "v"), List.of("''", "'a'", "'a'", "'ab'", "'b'")),
    TRUTH("BOOLEAN", List.of("p", "q", "r", "w"), List.of("TRUE", "FALSE")),
    /** Integers at the ends of their types. */
    EXTREME("BIGINT", "e", "1", "(-1)", "32767", "2147483647", "(-2147483648)", "3000000000", "9223372036854775807"),
    DECIMAL("NUMERIC", "m", "0.35", "1.05", "0.1", "2.50", "3.0", "(-0.125)", "100.0", "0.0001", "0.00"),
    FLOAT(
            "DOUBLE PRECISION",
            "f",
            "CAST(0.1 AS REAL)",
            "CAST(0.1 AS DOUBLE PRECISION)",
            "CAST(2.5 AS REAL)",
            "CAST(-1 AS DOUBLE PRECISION)"),
    PADDED(
            "CHAR(3)",
            "h",
            "CAST('a' AS CHAR(3))",
            "CAST('a' AS CHAR(2))",
            "CAST('ab' AS CHAR(4))",
            "CAST('' AS CHAR(1))"),
    DATE("DATE", "d", "DATE '2024-01-31'", "DATE '2024-03-10'", "DATE '2024-11-03'", "DATE '1969-12-31'"),
    TIMESTAMP(
            "TIMESTAMP",
            "ts",
            "TIMESTAMP '2024-03-10 00:00:00'",
            "TIMESTAMP '2024-03-10 02:30:00'",
            "TIMESTAMP '2024-11-03 01:30:00'"),
    INSTANT(
            "TIMESTAMPTZ",
            "tz",
            "TIMESTAMPTZ '2024-03-10 07:00:00+00'",
            "TIMESTAMPTZ '2024-11-03 01:30:00-05'",
            "TIMESTAMPTZ '2024-03-10 00:00:00'");

    private final String type;
    private final List<String> names;
    private final List<String> literals;

    Sort(String type, List<String> names, List<String> literals) {
        this.type = type;
        this.names = names;
        this.literals = literals;
    }

    Sort(String type, String stem, String... literals) {
        this(type, List.of(stem + 1, stem + 2, stem + 3, stem + 4), List.of(literals));
    }

    static Sort ofColumn(String name) {
        return Arrays.stream(values())
                .filter(sort -> sort.names.contains(name))
                .findFirst()
                .orElseThrow();
    }

    /** Different names for up to four columns. */
    static List<String> names(Dice dice, List<Sort> sorts) {
        List<String> names = new ArrayList<>();
        for (Sort sort : sorts) {
            names.add(dice.pick(
                    sort.names.stream().filter(name -> !names.contains(name)).toList()));
        }
        return names;
    }

    /** This sort, or at times another that is compared with it through an implicit cast. */
    Sort comparable(Dice dice) {
        return switch (this) {
            case NUMBER, TEXT, TRUTH -> this;
            case EXTREME -> dice.oneOf(this, this, NUMBER, DECIMAL);
            case DECIMAL -> dice.oneOf(this, this, this, NUMBER, EXTREME);
            case FLOAT -> dice.oneOf(this, this, NUMBER, DECIMAL, EXTREME);
            case PADDED -> dice.oneOf(this, TEXT);
            case DATE, TIMESTAMP, INSTANT -> dice.oneOf(this, this, DATE, TIMESTAMP, INSTANT);
        };
    }

    String type() {
        return type;
    }

    String literal(Dice dice) {
        return dice.pick(literals);
    }

    String literalOrNull(Dice dice) {
        return dice.chance(15) ? "CAST(NULL AS " + type + ")" : literal(dice);
    }
}
