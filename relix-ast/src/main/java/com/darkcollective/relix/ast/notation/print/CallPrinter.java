package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes calls of functions, aggregates and window functions. */
final class CallPrinter {
    private final StringBuilder out;
    private final ExpressionPrinter expressions;

    CallPrinter(StringBuilder out, ExpressionPrinter expressions) {
        this.out = out;
        this.expressions = expressions;
    }

    void function(FunctionCall call) {
        Runnable arguments = () -> expressions.list("(", call.operands(), expressions::write, ")");
        if (call.function() instanceof NativeFunction own) {
            describe(own, call.type(), call.traits(), arguments);
            out.append(')');
        } else {
            out.append(Words.function(call.name()));
            arguments.run();
        }
    }

    void aggregate(AggregateCall call) {
        aggregate(call, null);
    }

    void window(WindowCall call) {
        aggregate(call.function(), call);
    }

    private void aggregate(AggregateCall call, @Nullable WindowCall window) {
        Runnable clauses = () -> {
            arguments(call, window != null);
            if (window != null) {
                over(window);
            }
        };
        if (call.function() instanceof NativeFunction own) {
            describe(own, call.type(), call.traits(), clauses);
            out.append(" AGGREGATE)");
        } else {
            out.append(Words.function(name(call)));
            clauses.run();
        }
    }

    /** A native call says all that binding cannot look up. That it is leakproof is not said, since a script could lie. */
    private void describe(NativeFunction function, Type type, FunctionTraits traits, Runnable arguments) {
        out.append("NATIVE(").append(Words.column(Name.of(function.engine()))).append(' ');
        out.append(words(function.syntax())).append(' ');
        out.append(function.schema().isEmpty() ? "" : Words.column(Name.of(function.schema())) + ".");
        out.append(Words.column(function.name()));
        arguments.run();
        clause("NAMING ", function.argumentNames(), name -> out.append(Words.column(Name.of(name))));
        out.append(function.has(FunctionProperty.RETURNS_SET) ? " SETOF " : " RETURNS ")
                .append(type);
        out.append(traits.isVolatile() ? " VOLATILE" : "").append(traits.isStrict() ? " STRICT" : "");
        out.append(traits.mayFail() ? "" : " TOTAL");
    }

    private void arguments(AggregateCall call, boolean windowed) {
        if (!call.keys().isEmpty()) {
            expressions.list(
                    "(",
                    call.keys(),
                    keys -> keys.forEach(position -> out.append('#').append(position + 1)),
                    ")");
            return;
        }
        out.append(call.isDistinct() ? "(DISTINCT " : "(");
        // OVER already tells RANK() from a scalar function. Elsewhere the star does.
        boolean bare = windowed
                && !call.isDistinct()
                && call.orderBy().isEmpty()
                && !call.name().folded().equals("count");
        expressions.list(call.arguments().isEmpty() && !bare ? "*" : "", call.arguments(), expressions::write, "");
        clause("ORDER BY ", call.orderBy(), expressions::sortKey);
        out.append(')');
        Operand filter = call.filter();
        if (filter != null) {
            expressions.list(" FILTER (WHERE ", List.of(filter), expressions::write, ")");
        }
    }

    private void over(WindowCall call) {
        out.append(" OVER (");
        clause("PARTITION BY ", call.partitionBy(), expressions::write);
        clause("ORDER BY ", call.orderBy(), expressions::sortKey);
        clause("", call.frame().equals(WindowFrame.DEFAULT) ? List.of() : List.of(call), this::frame);
        out.append(')');
    }

    /** A bound aggregate is shown in upper case, where that is still the same name. */
    private static Name name(AggregateCall call) {
        Name upper = Name.of(call.name().text().toUpperCase(Locale.ROOT));
        return call.type() != Type.UNRESOLVED && upper.matches(call.name()) ? upper : call.name();
    }

    private <T> void clause(String keyword, List<T> items, Consumer<T> item) {
        if (!items.isEmpty()) {
            expressions.list(out.charAt(out.length() - 1) == '(' ? keyword : " " + keyword, items, item, "");
        }
    }

    private void frame(WindowCall call) {
        WindowFrame frame = call.frame();
        out.append(frame.unit()).append(" BETWEEN ");
        bound(frame.start(), call.startOffset());
        out.append(" AND ");
        bound(frame.end(), call.endOffset());
        out.append(frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion()));
    }

    private void bound(WindowFrame.Bound bound, @Nullable Operand offset) {
        if (offset instanceof LiteralOperand constant) {
            out.append(ConstantText.literal(constant)).append(' ');
        } else if (offset != null) {
            expressions.list("(", List.of(offset), expressions::write, ") ");
        }
        out.append(words(bound));
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }
}
