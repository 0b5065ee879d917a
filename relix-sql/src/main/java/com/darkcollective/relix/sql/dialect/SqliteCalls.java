package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.RealFunctions;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;

/** Where SQLite needs more than the template of a function. */
final class SqliteCalls extends CallWriter {
    private static final int LARGEST_EXTREME = 100_000;

    private final Sqlite sqlite;

    SqliteCalls(Sqlite sqlite) {
        super(sqlite);
        this.sqlite = sqlite;
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (call.is(SqliteDates.SHIFT)) {
            return SqliteDates.shifted(sqlite, call, arguments);
        }
        if (call.is(SqliteCasts.ROUNDING)) {
            return SqliteCasts.rounded(sqlite, call, arguments.get(0));
        }
        if (call.is(SqliteLike.GLOB)) {
            return Fragment.binary(Precedence.COMPARISON, arguments.get(0), "GLOB", arguments.get(1));
        }
        Fragment recased = call.has(FunctionProperty.CHANGES_CASE) ? SqliteLike.recased(sqlite, call) : null;
        if (recased != null) {
            return recased;
        }
        if (call.has(FunctionProperty.ROUNDS) && call.type().isExactNumeric() && arguments.size() == 2) {
            return sqlite.numbers.rounded(call, arguments);
        }
        checkFloatingPoint(call);
        Fragment written = super.call(call, isExtreme(call) ? neverNull(call, arguments, LARGEST_EXTREME) : arguments);
        boolean narrow = call.type().equals(Type.INTEGER) || call.type().equals(Type.SMALLINT);
        boolean mayNotFit =
                call.is(SqliteParameters.WHOLE) || (call.is(NumericFunctions.ABS) && !sqlite.digits.isPresumed(call));
        return narrow && mayNotFit ? sqlite.numbers.inRange(call, written) : written;
    }

    private void checkFloatingPoint(FunctionCall call) {
        List<Operand> operands = call.operands();
        if (call.type().isText()
                && operands.size() == 1
                && operands.get(0).type().isFloatingPoint()
                && (call.is(RealFunctions.FLOAT_TEXT) || call.is(RealFunctions.REAL_TEXT))) {
            SqliteCasts.showsFloatingPoint(sqlite, call);
        }
        if (call.type().equals(Type.DOUBLE)
                && operands.size() == 2
                && !operands.get(1).type().isInteger()
                && call.is(RealFunctions.IEEE_POWER)) {
            dialect.approximate("this power", "it has no NaN, which is what a root of a negative number is", call);
        }
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        return sqlite.collated(
                SqliteAggregates.write(sqlite, aggregate), aggregate.call().type());
    }

    static boolean mayBeZero(Operand value) {
        if (value instanceof CastOperand cast && cast.type().equals(Type.DOUBLE)) {
            return mayBeZero(cast.value());
        }
        if (value instanceof FunctionCall call && call.is(ConditionalFunctions.NULL_IF)) {
            return !(call.operands().get(1) instanceof LiteralOperand unwanted
                    && unwanted.value() instanceof Number number
                    && number.doubleValue() == 0);
        }
        return !(value instanceof LiteralOperand literal
                && !(literal.value() instanceof Number number && number.doubleValue() == 0));
    }
}
