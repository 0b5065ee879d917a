package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;

/** The type of a value. A column's name tells its sort, and there are few names, so that they often clash. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
enum Sort {
    NUMBER("INTEGER", List.of("a", "b", "c", "k"), List.of("0", "1", "1", "2", "2", "3", "(-1)")),
    // Lower case alone, on which all collations agree.
    TEXT("VARCHAR", List.of("s", "t", "u", "v"), List.of("''", "'a'", "'a'", "'ab'", "'b'")),
    TRUTH("BOOLEAN", List.of("p", "q", "r", "w"), List.of("TRUE", "FALSE"));

    private final String type;
    private final List<String> names;
    private final List<String> literals;

    Sort(String type, List<String> names, List<String> literals) {
        this.type = type;
        this.names = names;
        this.literals = literals;
    }

    static Sort any(Dice dice) {
        return dice.chance(72) ? NUMBER : dice.chance(70) ? TEXT : TRUTH;
    }

    static Sort ofColumn(String name) {
        return NUMBER.names.contains(name) ? NUMBER : TEXT.names.contains(name) ? TEXT : TRUTH;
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
