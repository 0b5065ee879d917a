package com.darkcollective.relix.analysis.function.builtin;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Related functions, by their folded names. It is filled while its class is initialized, and only read after that. */
final class Family {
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

    final Map<String, ScalarFunction> scalars = new HashMap<>();
    final Map<String, AggregateFunction> aggregates = new HashMap<>();

    Family scalar(String name, Typing typing, ScalarFunction.Implementation body) {
        ScalarFunction function = ScalarFunction.of(name, typing).implementedBy(body);
        scalars.put(function.name().folded(), function);
        return this;
    }

    /** Adds a function whose value only the engine that runs the query knows. */
    Family declared(String name, Typing typing) {
        ScalarFunction function = ScalarFunction.of(name, typing);
        scalars.put(function.name().folded(), function);
        return this;
    }

    Family strict(String name, Typing typing, StrictBody body) {
        return scalar(name, typing, (values, result) -> body.apply(new Arguments(values)));
    }

    Family aggregate(AggregateFunction function) {
        aggregates.put(function.name().folded(), function);
        return this;
    }

    /** Adds an aggregate that ignores NULLs, and is NULL of no values. */
    Family fold(String name, Typing typing, Fold body) {
        return aggregate(AggregateFunction.of(name, typing).implementedBy((rows, result) -> {
            List<Object> values = new ArrayList<>(rows.size());
            for (List<@Nullable Object> row : rows) {
                Object value = row.get(0);
                if (value != null) {
                    values.add(value);
                }
            }
            return values.isEmpty() ? null : body.apply(values, result);
        }));
    }

    /** Adds a function of a row's place in its window, which only an evaluator knows. */
    Family window(String name, Typing typing) {
        return aggregate(AggregateFunction.overWindow(name, typing));
    }
}
