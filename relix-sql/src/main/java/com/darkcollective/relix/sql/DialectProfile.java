package com.darkcollective.relix.sql;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an engine's SQL has, for {@link Sql#writer(DialectProfile)}. A profile claims nothing by default: what it does
 * not list is restated with what it does, or refused by name.
 *
 * <p>Whatever it lists must have the meaning that the plan gives it, errors included. Every engine is taken to have
 * SELECT with or without FROM, DISTINCT, inner, left and right joins, derived tables, WITH, UNION, GROUP BY, HAVING,
 * ORDER BY, EXISTS, IN, scalar subqueries, CASE, the comparisons, the minus sign, and
 * truth values with AND, OR, NOT and IS. It should also have NULLIF, COUNT, MIN and MAX, which the restatements use.
 *
 * <p>A <em>template</em> is SQL in which {@code {0}} stands for the first operand, {@code {1}} for the second, and so
 * on. Parentheses are added where they are needed. A profile has no state that changes, since threads share it.
 */
public interface DialectProfile {
    /** What messages call the engine. */
    String name();

    /** The name of a table or a column, quoted so that it can be nothing else. It is not empty, and holds no NUL. */
    String identifier(Name name);

    /** The constant for this text, quoted so that it can be nothing else. */
    String string(String text);

    /** What the engine can do beyond what every engine can. */
    default Set<Capability> capabilities() {
        return Set.of();
    }

    /** What the engine's planner does well by itself, for the optimizer's {@code withTarget}. */
    default Planner planner() {
        return Planner.NONE;
    }

    /** The engine's words for a construct, or null if it has none. */
    default @Nullable String spelling(Construct construct) {
        return null;
    }

    /**
     * The name in a CAST of the type that holds these values, and finds the same ones equal. Null if there is none: a
     * column of that type can then only be handed on, counted or tested for NULL.
     */
    default @Nullable String typeName(Type type) {
        return null;
    }

    /** The template of a conversion, or null. The one from {@link Type#STRING} also writes constants such as dates. */
    default @Nullable String cast(Type from, Type to) {
        return null;
    }

    /** The template of an operator on operands of these types, or null. It is never relied on for a zero divisor. */
    default @Nullable String arithmetic(ArithmeticOperator operator, Type left, Type right) {
        return null;
    }

    /**
     * The template of a function on arguments of these types, or null. That of an aggregate or a window function is one
     * call, such as {@code SUM({0})}. In any, <code>{*}</code> lists all the arguments.
     *
     * @param name the function's name in the notation, in lower case
     */
    default @Nullable String function(String name, List<Type> arguments) {
        return null;
    }
}
