package com.darkcollective.relix.analysis.routine;

import com.darkcollective.relix.ast.Type;
import java.util.List;
import java.util.Set;

/**
 * One overload of a function, an aggregate or an operator of an engine's own.
 *
 * @param parameters those that a call gives. One with no name has the empty one, and a variadic one has its array type
 * @param optional how many of the last parameters have a default
 * @param result a record's fields are the routine's output columns
 * @param column the name of its one output parameter, or empty
 */
public record Routine(
        Kind kind,
        String schema,
        String name,
        List<Type.Field> parameters,
        int optional,
        Type result,
        String column,
        Set<Trait> traits) {

    /** How it is called. */
    public enum Kind {
        FUNCTION,
        OPERATOR,
        AGGREGATE,
        /** An aggregate whose last arguments stand in WITHIN GROUP. */
        ORDERED_SET,
        WINDOW
    }

    /** What its catalog says of it. */
    public enum Trait {
        /** Two calls in one statement can differ. */
        VOLATILE,
        STRICT,
        LEAKPROOF,
        /** It fails for no argument. */
        TOTAL,
        /** It may read tables or files. */
        READS_TABLES,
        /** Its value depends on who asks, or when, or under which settings. */
        READS_THE_SESSION,
        RETURNS_SET,
        VARIADIC,
        /** An operator that is the equality, or the order, by which its type is sorted and grouped. */
        COMPARES
    }

    public Routine {
        parameters = List.copyOf(parameters);
        traits = Set.copyOf(traits);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
