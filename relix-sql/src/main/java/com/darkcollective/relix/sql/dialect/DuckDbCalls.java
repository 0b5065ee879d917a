package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;

/** Where DuckDB needs more than the template of a function. */
final class DuckDbCalls extends CallWriter {

    private static final ScalarFunction INTEGER_TEXT =
            internal("IntegerText").spelled("DuckDB REGEXP_REPLACE({0}, '([.eE].*)', '\\1 (not an integer)')");

    DuckDbCalls(Dialect dialect) {
        super(dialect);
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (call.function() instanceof NativeFunction own && own.engine().equals(dialect.name)) {
            // Its -> binds more loosely than any other operator.
            return new NativeSyntax(dialect).call(call, own, arguments).atLeast(Precedence.ATOM);
        }

        Fragment written = super.call(call, arguments);
        // Its SIGN is a TINYINT, which overflows at 128. Its lengths and positions are BIGINT, which overflows too
        // late.
        boolean measures = call.type().equals(Type.INTEGER)
                && !call.operands().isEmpty()
                && call.operands().get(0).type().isText();
        return measures || (call.type().isNumeric() && call.is(NumericFunctions.SIGN))
                ? dialect.castTo(call.type(), written, call)
                : written;
    }

    @Override
    public Fragment grouping(List<Fragment> keys) {
        return Fragment.atom("CAST(", super.grouping(keys), " AS INTEGER)");
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        if (aggregate.call().function() instanceof NativeFunction own
                && own.engine().equals(dialect.name)) {
            return new NativeSyntax(dialect).aggregate(aggregate, own);
        }
        if (aggregate.call().is(Aggregates.SUM) && aggregate.call().type().equals(Type.INTERVAL)) {
            throw dialect.unsupported("a SUM of intervals", "it has none", aggregate.call());
        }
        return super.aggregate(aggregate);
    }

    @Override
    String let() {
        return "LIST_TRANSFORM([{0}], lambda evaluated: {1})[1]";
    }

    /** Text, made unreadable as a number if it has a fraction or an exponent. */
    static Operand integerText(Operand text) {
        return new FunctionCall(INTEGER_TEXT, List.of(text), FunctionTraits.PURE, Type.STRING, text.location());
    }
}
