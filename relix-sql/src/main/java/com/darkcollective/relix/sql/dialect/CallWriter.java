package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes calls by the spellings of their functions. A dialect's own subclass does what a template cannot. */
public class CallWriter {
    final Dialect dialect;

    CallWriter(Dialect dialect) {
        this.dialect = dialect;
    }

    /** A function that only a writer calls, on the way to its SQL. */
    static ScalarFunction internal(String name) {
        return ScalarFunction.of(name, arguments -> null);
    }

    public Fragment call(FunctionCall call, List<Fragment> given) {
        List<Fragment> arguments = given;
        if (call.is(ConditionalFunctions.NULL_IF)) {
            if (call.type().kind() == TypeKind.CHAR && !dialect.can(Capability.PADDED_CHAR)) {
                return dialect.fill(
                        "CASE WHEN RTRIM({0}) = RTRIM({1}) THEN NULL ELSE {0} END", given, "NULLIF of a CHAR", call);
            }
            arguments = Lists.map(given, argument -> dialect.compared(argument, call.type()));
        } else if (isExtreme(call)) {
            arguments = Lists.map(given, argument -> dialect.ordered(argument, call.type()));
        }
        ScalarFunction function = ScalarFunction.calledBy(call);
        String template = template(call, arguments.size());
        String fails = call.traits().mayFail() ? function.spelling(dialect.name, "fails", arguments.size()) : null;
        Function<List<Fragment>, Fragment> body = values -> {
            Fragment written = template == null
                    ? Fragment.call(ownName(function), values)
                    : dialect.fill(template, values, function.toString(), call);
            return fails == null
                    ? written
                    : dialect.failing(fails, values, "an argument of " + function + " is out of range", written, call);
        };
        boolean repeats = call.isVolatile()
                && (fails != null || (template != null && Templates.fill(template, arguments) == null));
        return repeats ? evaluatedOnce(arguments, body, call) : body.apply(arguments);
    }

    /** Whether a call gives the greatest or the least of several values. */
    static boolean isExtreme(FunctionCall call) {
        return call.operands().size() > 1
                && (call.is(ConditionalFunctions.GREATEST) || call.is(ConditionalFunctions.LEAST));
    }

    /** The arguments of such a call, for an engine whose own gives NULL if any is. Each falls back on the others. */
    final List<Fragment> neverNull(FunctionCall call, List<Fragment> arguments, int largest) {
        if (call.isVolatile()
                || (long) arguments.size() * Fragment.list(arguments).size() > largest) {
            throw dialect.unsupported(
                    "this " + call.name(),
                    "that takes repeating its arguments, which here are volatile or very large",
                    call);
        }
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> Fragment.call(
                        "COALESCE", Lists.concat(arguments.subList(i, arguments.size()), arguments.subList(0, i))))
                .toList();
    }

    /** The template for a call, scalar or not, or null if its function is written under its own name. */
    @Nullable
    String template(Operand call, int arguments) {
        FunctionDefinition<?> function = FunctionDefinition.calledBy(call);
        if (function.engine() != null && !function.engine().equals(dialect.name)) {
            throw dialect.unsupported(
                    function.toString(),
                    "only " + function.engine()
                            + (NativeFunction.calledBy(call) == null
                                    ? " has that function"
                                    : " computes that, for such arguments"),
                    call);
        }
        String asWritten =
                call instanceof FunctionCall scalar && !scalar.synonym().isEmpty()
                        ? function.spelling(dialect.name, "as " + scalar.synonym(), arguments)
                        : null;
        if (asWritten != null) {
            return asWritten;
        }
        return function.isSpelled() ? spelling(function, function.caseOf(call), arguments, call) : null;
    }

    private String spelling(FunctionDefinition<?> function, String when, int arguments, AstNode node) {
        String special = function.spelling(dialect.name, when, arguments);
        String template = special != null ? special : function.spelling(dialect.name, "", arguments);
        if (template == null || template.equals("-")) {
            throw dialect.unsupported(
                    function.toString(),
                    template == null ? "it has no such function" : "it has none for these arguments",
                    node);
        }
        return template;
    }

    /** A call of a built-in function that the plan does not hold. */
    final Fragment call(ScalarFunction function, String when, List<Fragment> arguments, AstNode node) {
        return dialect.fill(spelling(function, when, arguments.size(), node), arguments, function.toString(), node);
    }

    private String ownName(FunctionDefinition<?> function) {
        String name = function.name().text();
        return Identifiers.isWord(name) ? name.toUpperCase(Locale.ROOT) : dialect.quoted(name);
    }

    /** Where the engine has lambdas, one lets a body repeat a volatile first argument, if the others are constants. */
    final Fragment evaluatedOnce(List<Fragment> arguments, Function<List<Fragment>, Fragment> body, AstNode node) {
        String let = let();
        List<Fragment> others = arguments.subList(1, arguments.size());
        if (let == null
                || !arguments.get(0).has(Fragment.Trait.VOLATILE)
                || Lists.any(
                        others, other -> other.level() >= 0 || !other.canBeRepeated() || other.readsSeveralRows())) {
            return body.apply(arguments);
        }
        return dialect.fill(
                let,
                List.of(arguments.get(0), body.apply(Lists.concat(List.of(Fragment.atom("evaluated")), others))),
                "this expression",
                node);
    }

    /** The name under which an aggregate or a window function is written. */
    final String nameOf(AggregateCall call) {
        String template = template(call, call.arguments().size());
        return template == null
                ? ownName(AggregateFunction.calledBy(call))
                : template.substring(template.startsWith("(") ? 1 : 0, template.indexOf("(", 1));
    }

    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (joinsText(call) && !FreeColumns.of(call.arguments().get(1)).isEmpty()) {
            throw dialect.unsupported("this " + call.name(), "it takes only a constant separator", call);
        }
        Fragment written = aggregate.as(nameOf(call), aggregate.arguments());
        return call.is(Aggregates.REAL_SUM) ? dialect.castTo(Type.REAL, written, call) : written;
    }

    static boolean joinsText(AggregateCall call) {
        return call.arguments().size() == 2 && call.is(Statistics.STRING_AGG);
    }

    /** The bits that say which of these keys a grouping set omits, the last key's being the lowest. */
    public Fragment grouping(List<Fragment> keys) {
        return Fragment.call("GROUPING", keys);
    }

    /** A key of a window, or of the order of an aggregate. */
    public Fragment key(Fragment value) {
        return value;
    }

    /** The ORDER BY of a window that has none, where the engine insists on one. */
    public @Nullable Fragment noWindowOrder(WindowCall call) {
        return null;
    }

    /** Whether a window function is written with its frame. */
    public boolean takesFrame(WindowCall call) {
        return true;
    }

    /** The template that computes {1} with {0} under the name {@code evaluated}, or null if the engine has no lambdas. */
    @Nullable
    String let() {
        return null;
    }
}
