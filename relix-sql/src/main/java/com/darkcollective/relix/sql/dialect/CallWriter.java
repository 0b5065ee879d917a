package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes calls of functions for a dialect. */
public class CallWriter {
    final Dialect dialect;
    final Templates functions;

    CallWriter(Dialect dialect, Templates functions) {
        this.dialect = dialect;
        this.functions = functions;
    }

    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        String function = call.name().folded();
        List<Operand> operands = call.operands();
        if (function.equals("concat")) {
            return Fragment.joined(
                    Precedence.CONCATENATION,
                    " || ",
                    Lists.map(arguments, argument -> argument.atLeast(Precedence.ATOM)));
        }
        if (function.equals("nullif") && call.type().kind() == TypeKind.CHAR && !dialect.can(Capability.PADDED_CHAR)) {
            return dialect.fill(
                    "CASE WHEN RTRIM({0}) = RTRIM({1}) THEN NULL ELSE {0} END", arguments, "NULLIF of a CHAR", call);
        }
        if (function.equals("nullif")) {
            return Fragment.call("NULLIF", Lists.map(arguments, argument -> dialect.compared(argument, call.type())));
        }
        if (function.equals("concatws")) {
            return Fragment.call("CONCAT_WS", arguments);
        }
        if (arguments.size() == 1
                && (List.of("coalesce", "greatest", "least").contains(function)
                        || (List.of("floor", "ceil", "round", "trunc").contains(function)
                                && call.type().isInteger()))) {
            return arguments.get(0);
        }
        if (function.equals("substring")
                && operands.get(1) instanceof LiteralOperand start
                && start.value() instanceof Long position
                && position > 0) {
            return guarded(call, arguments, Fragment.call("SUBSTR", arguments));
        }
        if (function.equals("greatest") || function.equals("least")) {
            return extreme(call, Lists.map(arguments, argument -> dialect.ordered(argument, call.type())));
        }
        String spelling = spelling(call);
        String template = functions.find(spelling, arguments.size());
        boolean repeats = call.isVolatile()
                && ((template != null && Templates.fill(template, arguments) == null)
                        || functions.find(call.name().text() + ".fails", arguments.size()) != null);
        Function<List<Fragment>, Fragment> body = given -> guarded(call, given, call(spelling, given, call));
        return repeats ? evaluatedOnce(arguments, body, call) : body.apply(arguments);
    }

    /** Where the engine has lambdas, one lets a body repeat a volatile first argument, if the others are constants. */
    final Fragment evaluatedOnce(List<Fragment> arguments, Function<List<Fragment>, Fragment> body, AstNode node) {
        String let = let();
        List<Fragment> others = arguments.subList(1, arguments.size());
        if (let == null
                || !arguments.get(0).has(Fragment.Trait.VOLATILE)
                || Lists.any(
                        others,
                        other -> other.level() >= 0
                                || !other.canBeRepeated()
                                || other.has(Fragment.Trait.AGGREGATE)
                                || other.has(Fragment.Trait.WINDOW))) {
            return body.apply(arguments);
        }
        return dialect.fill(
                let,
                List.of(arguments.get(0), body.apply(Lists.concat(List.of(Fragment.atom("drawn")), others))),
                "this expression",
                node);
    }

    /** The name of a call's template. Exact and floating-point numbers are rounded by different ones. */
    private String spelling(FunctionCall call) {
        boolean floating = call.type().isFloatingPoint();
        return switch (call.name().folded()) {
            case "round" -> floating ? "RoundEven" : "Round";
            case "roundaway" -> floating ? "RoundAway" : "Round";
            case "trunc", "floor", "ceil" ->
                floating ? variant(call, "float") : call.name().text();
            case "lpad", "rpad" ->
                mayBeEmpty(call, 2) ? variant(call, "empty") : call.name().text();
            case "splitpart" ->
                mayBeEmpty(call, 1) ? variant(call, "empty") : call.name().text();
            default -> call.name().text();
        };
    }

    /** The template for a special case of a function, if the engine needs one. */
    private String variant(FunctionCall call, String when) {
        String special = call.name().text() + "." + when;
        return functions.find(special, call.operands().size()) == null
                ? call.name().text()
                : special;
    }

    private static boolean mayBeEmpty(FunctionCall call, int position) {
        return position < call.operands().size()
                && !(call.operands().get(position) instanceof LiteralOperand literal && !"".equals(literal.value()));
    }

    /** Raises the error that the engine's own function would not. The template {@code Name.fails} says when. */
    private Fragment guarded(FunctionCall call, List<Fragment> arguments, Fragment written) {
        String condition =
                call.traits().mayFail() ? functions.find(call.name().text() + ".fails", arguments.size()) : null;
        return condition == null || condition.equals("-")
                ? written
                : dialect.failing(
                        condition, arguments, "an argument of " + call.name() + " is out of range", written, call);
    }

    /** The greatest or the least of the values that are not NULL. */
    Fragment extreme(FunctionCall call, List<Fragment> arguments) {
        return Fragment.call(call.name().text().toUpperCase(Locale.ROOT), arguments);
    }

    final Fragment call(String function, List<Fragment> arguments, AstNode node) {
        String template = functions.find(function, arguments.size());
        if (template == null) {
            return Fragment.call(functionName(function), arguments);
        }
        if (template.equals("-")) {
            throw dialect.unsupported(function, "it has no such function", node);
        }
        return dialect.fill(template, arguments, function, node);
    }

    final String functionName(String function) {
        return Identifiers.isWord(function) ? function.toUpperCase(Locale.ROOT) : dialect.quoted(function);
    }

    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.name().folded().equals("string_agg")
                && !FreeColumns.of(call.arguments().get(1)).isEmpty()) {
            throw dialect.unsupported("this " + call.name(), "it takes only a constant separator", call);
        }
        return call.name().folded().equals("real_sum")
                ? dialect.castTo(Type.REAL, aggregate.as("SUM", aggregate.arguments()), call)
                : aggregate.as(functionName(call.name().text()), aggregate.arguments());
    }

    /** The bits that say which of these keys a grouping set omits, the last key's being the lowest. */
    public Fragment grouping(List<Fragment> keys) {
        return Fragment.call("GROUPING", keys);
    }

    /** The ORDER BY of a window that has none, where the engine insists on one. */
    public @Nullable Fragment noWindowOrder(WindowCall call) {
        return null;
    }

    /** Whether a window function is written with its frame. */
    public boolean takesFrame(WindowCall call) {
        return true;
    }

    /** The template that computes {1} with {0} under the name {@code drawn}, or null if the engine has no lambdas. */
    @Nullable
    String let() {
        return null;
    }
}
