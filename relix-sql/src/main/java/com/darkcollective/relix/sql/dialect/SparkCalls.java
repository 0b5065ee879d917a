package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextFunctions;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where Spark needs more than the template of a function. */
final class SparkCalls extends CallWriter {

    private final Spark spark;
    private final SparkDecimals decimals;

    SparkCalls(Spark spark, SparkDecimals decimals) {
        super(spark);
        this.spark = spark;
        this.decimals = decimals;
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {

        if (call.has(FunctionProperty.ROUNDS)
                && arguments.size() == 2
                && !FreeColumns.of(call.operands().get(1)).isEmpty()) {
            throw dialect.unsupported("this " + call.name(), "it rounds only to a constant number of places", call);
        }
        Fragment ofTimes = SparkTimes.call(spark, call, arguments);
        Fragment written = ofTimes != null ? ofTimes : super.call(call, arguments);
        if (call.type().isExactNumeric() && call.is(NumericFunctions.SIGN)) {
            return dialect.castTo(call.type().equals(Type.NUMBER) ? Type.decimal(1, 0) : call.type(), written, call);
        }
        // Its fields of a date are INTEGERs, which overflow sooner.
        return call.type().equals(Type.BIGINT)
                        && !Lists.any(call.operands(), operand -> operand.type().isNumeric())
                ? dialect.castTo(Type.BIGINT, written, call)
                : written;
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();

        if (call.isVolatile() && aggregate.over() == null) {
            throw dialect.unsupported("this " + call.name(), "it takes nothing volatile in an aggregate", call);
        }
        List<Fragment> arguments = new ArrayList<>(aggregate.arguments());
        if (call.is(Aggregates.AVG) && call.type().isExactNumeric()) {
            arguments.set(0, decimals.averaged(call, arguments.get(0)));
        }
        if (call.is(Aggregates.SUM) && call.type().equals(Type.NUMBER)) {
            arguments.set(0, decimals.summed(call, arguments.get(0)));
        }
        // It has no FILTER in a window.
        Fragment plain = super.aggregate(
                new WrittenAggregate(call, aggregate.filtered(arguments), null, null, aggregate.over()));
        if (aggregate.orderBy() == null || !joinsText(call)) {
            return plain;
        }
        if (aggregate.over() != null) {
            throw dialect.unsupported("an ORDER BY in a window's aggregate", "it has none", call);
        }
        return Fragment.atom(plain, " WITHIN GROUP (ORDER BY ", aggregate.orderBy(), ")");
    }

    @Override
    public Fragment grouping(List<Fragment> keys) {
        Fragment bits = Fragment.atom("CAST(", Fragment.call("GROUPING", keys.get(0)), " AS INTEGER)");
        for (Fragment key : keys.subList(1, keys.size())) {
            bits = Fragment.binary(
                    Precedence.SUM,
                    Fragment.binary(Precedence.PRODUCT, Fragment.atom("2"), "*", bits),
                    "+",
                    Fragment.call("GROUPING", key));
        }
        return bits;
    }

    @Override
    public @Nullable Fragment noWindowOrder(WindowCall call) {
        return (call.function().has(FunctionProperty.IGNORES_FRAME)
                        || !call.frame().equals(WindowFrame.DEFAULT)
                        || call.function().is(WindowFunctions.NTH_VALUE))
                ? Fragment.atom("NULL")
                : null;
    }

    @Override
    public boolean takesFrame(WindowCall call) {
        return !call.function().has(FunctionProperty.IGNORES_FRAME);
    }

    @Override
    String let() {
        return "TRANSFORM(ARRAY({0}), evaluated -> {1})[0]";
    }

    Fragment lowered(Fragment text, AstNode node) {
        return call(TextFunctions.LOWER, "", List.of(text), node);
    }
}
