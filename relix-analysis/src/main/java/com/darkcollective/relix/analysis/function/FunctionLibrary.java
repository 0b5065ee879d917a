package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.analysis.function.builtin.Builtins;
import com.darkcollective.relix.ast.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable set of functions, each under a name of its own. */
public final class FunctionLibrary {
    private static final FunctionLibrary STANDARD = new FunctionLibrary(Map.of(), Map.of());

    private final Map<String, ScalarFunction> scalars;
    private final Map<String, AggregateFunction> aggregates;

    private FunctionLibrary(Map<String, ScalarFunction> scalars, Map<String, AggregateFunction> aggregates) {
        this.scalars = scalars;
        this.aggregates = aggregates;
    }

    /** The built-in functions. */
    public static FunctionLibrary standard() {
        return STANDARD;
    }

    public FunctionLibrary with(ScalarFunction function) {
        return new FunctionLibrary(adding(scalars, function.name(), function), aggregates);
    }

    public FunctionLibrary with(AggregateFunction function) {
        return new FunctionLibrary(scalars, adding(aggregates, function.name(), function));
    }

    public @Nullable ScalarFunction scalar(Name name) {
        ScalarFunction added = scalars.get(name.folded());
        return added != null ? added : Builtins.scalar(name);
    }

    public @Nullable AggregateFunction aggregate(Name name) {
        AggregateFunction added = aggregates.get(name.folded());
        return added != null ? added : Builtins.aggregate(name);
    }

    /** The names of all the functions, in alphabetical order. */
    public List<String> names() {
        return Stream.of(
                        Builtins.names().stream(),
                        scalars.values().stream().map(ScalarFunction::name),
                        aggregates.values().stream().map(AggregateFunction::name))
                .flatMap(names -> names)
                .map(Name::text)
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    /** A function cannot be replaced, since rules know what the built-in ones mean. */
    private <F> Map<String, F> adding(Map<String, F> functions, Name name, F function) {
        if (scalar(name) != null || aggregate(name) != null) {
            throw new IllegalArgumentException("there is already a function named " + name);
        }
        Map<String, F> more = new HashMap<>(functions);
        more.put(name.folded(), function);
        return more;
    }
}
