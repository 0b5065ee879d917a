package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call whose parts, but for its window, are translated. */
record Invocation(
        Expr.Call call,
        List<Operand> arguments,
        List<SortKey> order,
        @Nullable Operand filter,
        SourceLocation location) {
    /** An argument without its name, or its VARIADIC. */
    static Expr value(Expr argument) {
        return argument instanceof Expr.Variadic variadic
                ? value(variadic.array())
                : argument instanceof Expr.NamedArgument named ? named.value() : argument;
    }

    /** Whether it has none of the clauses of an aggregate or a window function. */
    boolean isScalar() {
        return !call.star() && !call.distinct() && order.isEmpty() && filter == null && call.window() == null;
    }

    Invocation with(List<Operand> others) {
        return new Invocation(call, others, order, filter, location);
    }

    boolean isVariadic() {
        return !arguments.isEmpty() && call.arguments().get(arguments.size() - 1) instanceof Expr.Variadic;
    }

    /** The names of the last arguments. */
    List<String> names() {
        List<String> names = new ArrayList<>();
        for (Expr written : call.arguments()) {
            if ((written instanceof Expr.Variadic variadic ? variadic.array() : written)
                    instanceof Expr.NamedArgument named) {
                names.add(named.name().text());
            } else if (!names.isEmpty()) {
                throw new BindingException("an argument with no name cannot follow a named one", location);
            }
        }
        return names;
    }
}
