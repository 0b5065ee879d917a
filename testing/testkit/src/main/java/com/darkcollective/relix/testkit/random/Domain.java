package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.util.Arrays;
import java.util.List;

/** Types that can stand for one another. A column's name tells its domain, so columns with one name can be matched. */
enum Domain {
    INTEGER,
    EXACT,
    DOUBLE,
    STRING,
    BOOLEAN,
    DATE;

    static Domain random(Dice dice) {
        return dice.chance(50) ? INTEGER : dice.oneOf(EXACT, EXACT, EXACT, DOUBLE, STRING, STRING, BOOLEAN, DATE);
    }

    static Domain of(Name name) {
        return Arrays.stream(values())
                .filter(domain -> domain.names().contains(name.text()))
                .findFirst()
                .orElseThrow();
    }

    List<String> names() {
        return switch (this) {
            case INTEGER -> List.of("id", "a", "b", "c");
            case EXACT -> List.of("n", "m");
            case DOUBLE -> List.of("f");
            case STRING -> List.of("s", "t");
            case BOOLEAN -> List.of("p");
            case DATE -> List.of("d");
        };
    }

    /** The type that holds every value of the domain. */
    Type widest() {
        return switch (this) {
            case INTEGER -> Type.BIGINT;
            case EXACT -> Type.NUMBER;
            case DOUBLE -> Type.DOUBLE;
            case STRING -> Type.STRING;
            case BOOLEAN -> Type.BOOLEAN;
            case DATE -> Type.DATE;
        };
    }

    Type type(Dice dice) {
        if (this == INTEGER && dice.chance(80)) {
            return Type.INTEGER;
        }
        return this == EXACT && dice.chance(35) ? Type.decimal(6, 2) : widest();
    }

    boolean isNumeric() {
        return widest().isNumeric();
    }
}
