package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.ResolvedFunction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function, an operator or a form of syntax that only one engine computes. relix never evaluates a call of it. The
 * call has its type and traits, so a plan that holds one can be bound, printed and written with no catalog.
 *
 * @param engine the name of the engine's dialect
 * @param schema the schema that the query named, or empty
 * @param word what {@code syntax} says it is
 * @param argumentNames the names under which the last arguments are given
 */
public record NativeFunction(
        String engine,
        Syntax syntax,
        String schema,
        String word,
        List<String> argumentNames,
        Set<FunctionProperty> properties)
        implements ResolvedFunction {

    /** How a call is spelt. A writer checks the word, so none can carry SQL of its own. */
    public enum Syntax {
        /** {@code word(a, b)}. */
        CALL,
        /** {@code word(a, VARIADIC b)}. */
        VARIADIC,
        /** {@code word(a) WITHIN GROUP (ORDER BY b)}, whose sort keys are what is aggregated. */
        ORDERED_SET,
        /** {@code word a}, or {@code a word b}. */
        OPERATOR,
        /** {@code a word ANY (b)}, over an array. */
        ANY,
        /** {@code a word ALL (b)}, over an array. */
        ALL,
        /** {@code CAST(a AS word)}, to a domain or to a type with a size. */
        CAST,
        /** The row of a table or a query, of the call's type, with a field for each argument under its name. */
        WHOLE_ROW,
        /** {@code a COLLATE word}. */
        COLLATE,
        /** {@code (a).word}. */
        FIELD,
        /** {@code a[b][c:]}, for which the word is {@code [?][?:]}. */
        SUBSCRIPT,
        /** A form that has key words, such as {@code ARRAY[a, b]} or {@code CURRENT_TIME}. The word names it. */
        FORM
    }

    public NativeFunction {
        argumentNames = List.copyOf(argumentNames);
        properties = Set.copyOf(properties);
    }

    public static NativeFunction of(String engine, Syntax syntax, String word, FunctionProperty... properties) {
        return new NativeFunction(engine, syntax, "", word, List.of(), Set.of(properties));
    }

    /** What a scalar or an aggregate call calls, if that is native. Null for any other expression. */
    public static @Nullable NativeFunction calledBy(Operand expression) {
        ResolvedFunction function = expression instanceof FunctionCall scalar
                ? scalar.function()
                : expression instanceof AggregateCall aggregate ? aggregate.function() : null;
        return function instanceof NativeFunction own ? own : null;
    }

    @Override
    public Name name() {
        return Name.of(word);
    }

    @Override
    public boolean has(FunctionProperty property) {
        return properties.contains(property);
    }

    /** What two calls must share to be the same, given their operands. */
    public Object identity() {
        return List.of(engine, syntax, schema, word, argumentNames);
    }
}
