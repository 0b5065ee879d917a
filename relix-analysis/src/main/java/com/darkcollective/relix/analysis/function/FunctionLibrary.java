package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.analysis.function.builtin.Builtins;
import com.darkcollective.relix.analysis.function.builtin.Family;
import com.darkcollective.relix.ast.Name;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable set of functions, each under a name of its own. */
public final class FunctionLibrary {
    private static final FunctionLibrary STANDARD = new FunctionLibrary(new Family());

    private final Family added;

    private FunctionLibrary(Family added) {
        this.added = added;
    }

    /** The built-in functions. */
    public static FunctionLibrary standard() {
        return STANDARD;
    }

    /** A function cannot be replaced, since a printed plan names it. */
    public FunctionLibrary with(FunctionDefinition<?> function) {
        if (named(function.name()) != null) {
            throw new IllegalArgumentException("there is already a function named " + function);
        }
        return new FunctionLibrary(added.with(function));
    }

    public @Nullable ScalarFunction scalar(Name name) {
        return named(name) instanceof ScalarFunction function ? function : null;
    }

    public @Nullable AggregateFunction aggregate(Name name) {
        return named(name) instanceof AggregateFunction function ? function : null;
    }

    private @Nullable FunctionDefinition<?> named(Name name) {
        FunctionDefinition<?> function = this == STANDARD ? null : added.named(name);
        return function != null ? function : Builtins.named(name);
    }

    /** The function that a name means in the SQL of a dialect, or null. */
    public @Nullable FunctionDefinition<?> read(Name name, String dialect) {
        FunctionDefinition<?> function = Builtins.read(name, dialect);
        return function != null ? function : added.read(name, dialect);
    }

    /** The names of all the functions, in alphabetical order. */
    public List<String> names() {
        return Stream.concat(Builtins.all().stream(), added.members().stream())
                .map(function -> function.name().text())
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }
}
