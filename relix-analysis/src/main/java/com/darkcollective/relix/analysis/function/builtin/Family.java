package com.darkcollective.relix.analysis.function.builtin;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Related functions, by their names. A built-in family is filled while its class is initialized, and only read after that. */
public final class Family {
    /** Only for what PostgreSQL takes as leakproof, and no other engine can make fail. */
    static final FunctionTraits LEAKPROOF = FunctionTraits.PURE.asLeakproof();

    static final FunctionTraits STRICT = FunctionTraits.PURE.asStrict();

    /** The body of a strict function, which never meets a NULL. */
    @FunctionalInterface
    interface StrictBody {
        @Nullable
        Object apply(Arguments arguments);
    }

    /** The body of an aggregate of one argument. It is given the values that are not NULL, when there are any. */
    @FunctionalInterface
    interface Fold {
        @Nullable
        Object apply(List<Object> values, Type result);
    }

    private final Map<String, FunctionDefinition<?>> byName = new HashMap<>();

    /** By dialect, and then by name. What every dialect reads is under the empty name. */
    private final Map<String, Map<String, FunctionDefinition<?>>> bySqlName = new HashMap<>();

    /** Adds a built-in function, which is refused wherever it has no spelling. */
    <F extends FunctionDefinition<F>> F add(F definition) {
        F function = definition.isSpelled() ? definition : definition.spelled("");
        index(function);
        return function;
    }

    /** A copy that has one more function. */
    public Family with(FunctionDefinition<?> function) {
        Family more = new Family();
        more.byName.putAll(byName);
        bySqlName.forEach((dialect, names) -> more.bySqlName.put(dialect, new HashMap<>(names)));
        more.index(function);
        return more;
    }

    private void index(FunctionDefinition<?> function) {
        byName.put(function.name().folded(), function);
        for (String name : function.sqlNames()) {
            int colon = name.indexOf(':');
            String dialect = name.substring(0, Math.max(colon, 0));
            bySqlName.putIfAbsent(dialect, new HashMap<>());
            Objects.requireNonNull(bySqlName.get(dialect)).put(name.substring(colon + 1), function);
        }
    }

    public @Nullable FunctionDefinition<?> named(Name name) {
        return byName.get(name.folded());
    }

    public @Nullable FunctionDefinition<?> read(Name name, String dialect) {
        FunctionDefinition<?> function =
                bySqlName.getOrDefault(dialect, Map.of()).get(name.folded());
        function = function != null
                ? function
                : bySqlName.getOrDefault("", Map.of()).get(name.folded());
        return function != null ? function : named(name);
    }

    public boolean holds(FunctionDefinition<?> function) {
        return named(function.name()) == function;
    }

    public Collection<FunctionDefinition<?>> members() {
        return Collections.unmodifiableCollection(byName.values());
    }

    static ScalarFunction scalar(String name, Typing typing, ScalarFunction.Implementation body) {
        return ScalarFunction.of(name, typing).implementedBy(body);
    }

    static ScalarFunction strict(String name, Typing typing, StrictBody body) {
        return scalar(name, typing, (values, result) -> body.apply(new Arguments(values)));
    }

    /** An aggregate that ignores NULLs, and is NULL of no values. */
    static AggregateFunction fold(String name, Typing typing, Fold body) {
        return AggregateFunction.of(name, typing).onEmptyInput(null).implementedBy((rows, result) -> {
            List<Object> values = new ArrayList<>(rows.size());
            for (List<@Nullable Object> row : rows) {
                Object value = row.get(0);
                if (value != null) {
                    values.add(value);
                }
            }
            return values.isEmpty() ? null : body.apply(values, result);
        });
    }

    static AggregateFunction window(String name, Typing typing, AggregateFunction.WindowImplementation body) {
        return AggregateFunction.overWindow(name, typing).implementedByPlace(body);
    }
}
