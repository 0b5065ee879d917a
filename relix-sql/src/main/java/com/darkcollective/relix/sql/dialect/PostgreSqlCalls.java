package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextEditingFunctions;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;
import java.util.stream.IntStream;

/** Where PostgreSQL needs more than the template of a function. */
final class PostgreSqlCalls extends CallWriter {

    private static final int LONGEST_VARCHAR = 10 << 20;

    private boolean holdsCodePointText;

    PostgreSqlCalls(Dialect dialect) {
        super(dialect);
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (call.function() instanceof NativeFunction own && own.engine().equals(dialect.name)) {
            return new NativeSyntax(dialect).call(call, own, arguments);
        }
        if (call.has(FunctionProperty.CHANGES_CASE)) {
            return super.call(call, List.of(cased(arguments.get(0), call.type())));
        }
        Fragment written = super.call(call, narrowed(call, arguments));
        if (isExtreme(call)) {
            return chosen(written, call.type());
        }
        // Of an integer, these give a DOUBLE or a NUMERIC.
        boolean widens = call.type().isInteger()
                && (call.is(NumericFunctions.SIGN)
                        || call.is(NumericFunctions.ROUND)
                        || call.is(NumericFunctions.TRUNC));
        return widens ? dialect.castTo(call.type(), written, call) : written;
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.function() instanceof NativeFunction own && own.engine().equals(dialect.name)) {
            return new NativeSyntax(dialect).aggregate(aggregate, own);
        }

        if (call.is(Aggregates.MIN) || call.is(Aggregates.MAX)) {
            return chosen(
                    aggregate.as(
                            nameOf(call),
                            List.of(dialect.ordered(aggregate.arguments().get(0), call.type()))),
                    call.type());
        }
        if (joinsText(call)
                && call.isDistinct()
                && call.orderBy().size() == 1
                && call.orderBy().get(0).value().equals(call.arguments().get(0))
                && dialect.needsCollation(call.type())) {
            // With DISTINCT, the sort key must be the very expression that is the argument.
            Fragment text = dialect.ordered(
                    dialect.castTo(Type.STRING, aggregate.arguments().get(0), call), call.type());
            Fragment order = Fragment.atom(
                    text, dialect.sortKey(text, call.orderBy().get(0).order()).suffix());
            return chosen(
                    new WrittenAggregate(call, aggregate.arguments(), order, aggregate.filter(), null)
                            .as(
                                    nameOf(call),
                                    List.of(text, aggregate.arguments().get(1))),
                    call.type());
        }
        if (call.is(Aggregates.SUM) && call.arguments().get(0).type().equals(Type.REAL)) {
            return aggregate.as(
                    nameOf(call),
                    List.of(dialect.castTo(Type.DOUBLE, aggregate.arguments().get(0), call)));
        }
        return aggregate.as(nameOf(call), narrowed(call, aggregate.arguments()));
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

    /** Text without the collation that it may have been chosen by. */
    Fragment inDefaultCollation(Fragment text, Type type) {
        return holdsCodePointText && type.isText() && type.collation().isEmpty()
                ? Fragment.of(Precedence.SIGN, text.atLeast(Precedence.ATOM), " COLLATE \"default\"")
                : text;
    }

    /** Its functions take no BIGINT as a count or a place. */
    private List<Fragment> narrowed(Operand call, List<Fragment> arguments) {
        Typing typing = FunctionDefinition.calledBy(call).typing();
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> typing.takesIntegerAt(i)
                        ? narrowed(arguments.get(i), call.operands().get(i))
                        : arguments.get(i))
                .toList();
    }

    Fragment narrowed(Fragment value, Operand operand) {
        return operand.type().equals(Type.BIGINT) ? dialect.castTo(Type.INTEGER, value, operand) : value;
    }

    /** Text that is cut to a constant length, and is then a VARCHAR, as the cast that does both. */
    Operand sized(Operand expression) {
        if (expression instanceof CastOperand cast
                && cast.type().equals(Type.VARCHAR)
                && !cast.isImplicit()
                && cast.value() instanceof FunctionCall cut
                && cut.is(TextEditingFunctions.LEFT)
                && cut.operands().get(1) instanceof LiteralOperand literal
                && literal.value() instanceof Long length
                && length > 0
                && length <= LONGEST_VARCHAR) {
            NativeFunction sized =
                    NativeFunction.of(dialect.name, NativeFunction.Syntax.CAST, "VARCHAR(" + length + ")");
            return new FunctionCall(sized, cut.operands().subList(0, 1), cut.traits(), Type.VARCHAR, cast.location());
        }
        return expression;
    }

    /** A cast of a call, as the call that itself gives a NUMERIC, if there is one. */
    Operand exact(Operand expression) {
        if (expression instanceof CastOperand cast
                && cast.value() instanceof FunctionCall call
                && (cast.type().equals(Type.NUMBER) || cast.type().equals(Type.DOUBLE))
                && ScalarFunction.calledBy(call)
                                .spelling(dialect.name, "exact", call.operands().size())
                        != null
                && call.operands().stream().noneMatch(operand -> operand.type().isFloatingPoint())) {
            Operand exact = call.with(call.operands(), Type.NUMBER);
            return cast.type().equals(Type.NUMBER) ? exact : cast.withOperands(List.of(exact));
        }
        return expression;
    }
}
