package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.List;

/** Where SQLite needs more than the template of a function. */
final class SqliteCalls extends CallWriter {
    private final Sqlite sqlite;

    SqliteCalls(Sqlite sqlite) {
        super(sqlite, SqliteFunctions.TEMPLATES);
        this.sqlite = sqlite;
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        List<Operand> operands = call.operands();
        return switch (call.name().folded()) {
            case "datetrunc" ->
                call("Trunc." + ((LiteralOperand) operands.get(0)).value(), arguments.subList(1, 2), call);
            case SqliteDates.SHIFT -> SqliteDates.shifted(sqlite, call, arguments);
            case SqliteCasts.ROUNDING -> SqliteCasts.rounded(sqlite, call, arguments.get(0));
            case SqliteLike.GLOB -> Fragment.binary(Precedence.COMPARISON, arguments.get(0), "GLOB", arguments.get(1));
            case "upper", "lower", "capitals" -> SqliteLike.recased(sqlite, call, arguments);
            case "round", "roundaway", "trunc" ->
                call.type().isExactNumeric() && arguments.size() == 2
                        ? sqlite.numbers.rounded(call, arguments)
                        : super.call(call, arguments);
            case "abs" ->
                call.type().equals(Type.INTEGER) || call.type().equals(Type.SMALLINT)
                        ? sqlite.numbers.inRange(call, super.call(call, arguments))
                        : super.call(call, arguments);
            case "floattext", "realtext" -> {
                SqliteCasts.showsFloatingPoint(sqlite, call);
                yield call("FloatText", arguments, call);
            }
            case "ieeepower" -> {
                if (!operands.get(1).type().isInteger()) {
                    dialect.approximate(
                            "this power", "it has no NaN, which is what a root of a negative number is", call);
                }
                yield super.call(call, arguments);
            }
            default -> super.call(call, arguments);
        };
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        return SqliteAggregates.write(sqlite, aggregate);
    }

    /** Its MAX and MIN of several values are NULL if any is. */
    @Override
    Fragment extreme(FunctionCall call, List<Fragment> arguments) {
        if (call.isVolatile()
                || (long) arguments.size() * Fragment.list(arguments).size() > 100_000) {
            throw dialect.unsupported(
                    call.name().text(),
                    "that takes repeating its arguments, which here are volatile or very large",
                    call);
        }
        List<Fragment> rotations = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            rotations.add(Fragment.call(
                    "COALESCE", Lists.concat(arguments.subList(i, arguments.size()), arguments.subList(0, i))));
        }
        return Fragment.call(call.name().folded().equals("least") ? "MIN" : "MAX", rotations);
    }

    static boolean mayBeZero(Operand value) {
        if (value instanceof CastOperand cast && cast.type().equals(Type.DOUBLE)) {
            return mayBeZero(cast.value());
        }
        if (value instanceof FunctionCall call && call.name().folded().equals("nullif")) {
            return !(call.operands().get(1) instanceof LiteralOperand unwanted
                    && unwanted.value() instanceof Number number
                    && number.doubleValue() == 0);
        }
        return !(value instanceof LiteralOperand literal
                && !(literal.value() instanceof Number number && number.doubleValue() == 0));
    }
}
