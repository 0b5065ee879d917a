package com.darkcollective.relix.testkit.sql;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;

/**
 * What queries may be made of.
 *
 * @param postgres whether they are for PostgreSQL alone; if not, they keep to what DuckDB answers alike
 * @param own whether they also have the forms of {@link OwnText}
 * @param theme the sorts that the tables have besides small integers, text and truths
 */
record Vocabulary(boolean postgres, boolean own, List<Sort> theme, List<RelationText> tables) {
    static final Vocabulary SHARED = new Vocabulary(false, false, List.of(), TableText.TABLES);

    Sort anySort(Dice dice) {
        return themed(dice, 45)
                ? dice.pick(theme)
                : dice.chance(72) ? Sort.NUMBER : dice.chance(70) ? Sort.TEXT : Sort.TRUTH;
    }

    /** A sort to compare. */
    Sort testedSort(Dice dice) {
        return themed(dice, 40) ? dice.pick(theme) : dice.chance(85) ? Sort.NUMBER : Sort.TEXT;
    }

    /** A sort to join or correlate on. */
    Sort keySort(Dice dice) {
        return themed(dice, 25) ? dice.pick(theme) : Sort.NUMBER;
    }

    /** The weight of a choice that only PostgreSQL is given. */
    int ifPostgres(int weight) {
        return postgres ? weight : 0;
    }

    int ifOwn(int weight) {
        return own ? weight : 0;
    }

    private boolean themed(Dice dice, int percent) {
        return !theme.isEmpty() && dice.chance(percent);
    }
}
