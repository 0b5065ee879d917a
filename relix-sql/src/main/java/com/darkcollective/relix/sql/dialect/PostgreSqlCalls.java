package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Where PostgreSQL needs more than the template of a function. */
final class PostgreSqlCalls extends CallWriter {
    /** The functions whose integer arguments after the first cannot be BIGINT. */
    private static final Set<String> TAKE_INTEGERS = Set.of(
            "substring",
            "substr",
            "left",
            "right",
            "repeat",
            "lpad",
            "rpad",
            "splitpart",
            "round",
            "roundaway",
            "trunc",
            "lag",
            "lead",
            "nth_value");

    private boolean holdsCodePointText;

    PostgreSqlCalls(Dialect dialect) {
        super(dialect, PostgreSqlFunctions.TEMPLATES);
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (List.of("upper", "lower", "capitals").contains(call.name().folded())) {
            return super.call(call, List.of(cased(arguments.get(0), call.type())));
        }
        if (call.name().folded().equals("ieeepower")
                && call.operands().get(1) instanceof LiteralOperand exponent
                && exponent.value() instanceof Long whole
                && whole >= 0) {
            return Fragment.call("POWER", dialect.castTo(Type.DOUBLE, arguments.get(0), call), arguments.get(1));
        }
        Fragment written = super.call(call, narrowed(call.name(), arguments, call.operands()));
        return call.type().isInteger()
                        && List.of("sign", "round", "trunc")
                                .contains(call.name().folded())
                ? dialect.castTo(call.type(), written, call)
                : written;
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        String function = call.name().folded();
        if (call.isDistinct() && aggregate.over() != null) {
            throw dialect.unsupported("DISTINCT in a window function", "it has none", call);
        }
        if (function.equals("min") || function.equals("max")) {
            String logical = function.equals("min") ? "BOOL_AND" : "BOOL_OR";
            return chosen(
                    aggregate.as(
                            call.type().equals(Type.BOOLEAN) ? logical : functionName(function),
                            List.of(dialect.ordered(aggregate.arguments().get(0), call.type()))),
                    call.type());
        }
        if (function.equals("string_agg")
                && call.isDistinct()
                && call.orderBy().size() == 1
                && call.orderBy().get(0).value().equals(call.arguments().get(0))
                && dialect.needsCollation(call.type())) {
            // With DISTINCT, the sort key must be the very expression that is the argument.
            Fragment text = dialect.ordered(
                    dialect.castTo(Type.STRING, aggregate.arguments().get(0), call), call.type());
            Fragment order =
                    Fragment.atom(text, dialect.direction(call.orderBy().get(0).order()));
            return chosen(
                    new WrittenAggregate(call, aggregate.arguments(), order, aggregate.filter(), null)
                            .as(
                                    "STRING_AGG",
                                    List.of(text, aggregate.arguments().get(1))),
                    call.type());
        }
        if (function.equals("sum") && call.arguments().get(0).type().equals(Type.REAL)) {
            return aggregate.as(
                    "SUM",
                    List.of(dialect.castTo(Type.DOUBLE, aggregate.arguments().get(0), call)));
        }
        if (function.equals("real_sum")) {
            return aggregate.as("SUM", aggregate.arguments());
        }
        if (function.equals("ntile")) {
            return aggregate.as(
                    "NTILE",
                    List.of(narrowed(
                            aggregate.arguments().get(0), call.arguments().get(0))));
        }
        return aggregate.as(
                functionName(call.name().text()), narrowed(call.name(), aggregate.arguments(), call.arguments()));
    }

    @Override
    Fragment extreme(FunctionCall call, List<Fragment> arguments) {
        return chosen(super.extreme(call, arguments), call.type());
    }

    /** A value that is chosen in code point order keeps the collation "C", in which only ASCII letters have a case. */
    private Fragment chosen(Fragment value, Type type) {
        holdsCodePointText |= dialect.needsCollation(type);
        return value;
    }

    /** Text that has letter case, whatever it was chosen by. A COLLATE clause would clash with that of a comparison. */
    Fragment cased(Fragment text, Type type) {
        return holdsCodePointText && type.isPlainText()
                ? Fragment.call("TEXTIN", Fragment.call("TEXTOUT", text))
                : text;
    }

    private List<Fragment> narrowed(Name function, List<Fragment> arguments, List<Operand> operands) {
        int last = List.of("lag", "lead").contains(function.folded()) ? 1 : arguments.size();
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> i > 0 && i <= last && TAKE_INTEGERS.contains(function.folded())
                        ? narrowed(arguments.get(i), operands.get(i))
                        : arguments.get(i))
                .toList();
    }

    Fragment narrowed(Fragment value, Operand operand) {
        return operand.type().equals(Type.BIGINT) ? dialect.castTo(Type.INTEGER, value, operand) : value;
    }

    /** A cast of a call, as the call that itself gives a NUMERIC, if there is one. */
    static Operand exact(Operand expression) {
        if (expression instanceof CastOperand cast
                && cast.value() instanceof FunctionCall call
                && (cast.type().equals(Type.NUMBER) || cast.type().equals(Type.DOUBLE))
                && PostgreSqlFunctions.TEMPLATES.find(
                                call.name().text() + ".exact", call.operands().size())
                        != null
                && call.operands().stream().noneMatch(operand -> operand.type().isFloatingPoint())) {
            Operand exact = new FunctionCall(
                    Name.of(call.name().text() + ".exact"),
                    call.operands(),
                    call.traits(),
                    Type.NUMBER,
                    call.location());
            return cast.type().equals(Type.NUMBER) ? exact : cast.withOperands(List.of(exact));
        }
        return expression;
    }
}
