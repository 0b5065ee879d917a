package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** SQLite has no intervals. A constant one is added through the modifiers of a date function. */
final class SqliteDates {
    static final String SHIFT = "shift by";

    private SqliteDates() {}

    /** The sum of a time and a constant interval as a call of {@link #SHIFT}. Any other expression stays as it is. */
    static Operand shift(Sqlite sqlite, Operand expression) {
        if (!(expression instanceof ArithmeticOperand sum
                        && sum.right() instanceof LiteralOperand literal
                        && literal.value() instanceof Interval interval)
                || sum.type().equals(Type.INTERVAL)) {
            return expression;
        }
        if (interval.micros() % 1_000_000 != 0) {
            throw sqlite.unsupported("this interval", "its date functions keep no microseconds", literal);
        }
        int sign = sum.operator() == ArithmeticOperator.SUBTRACT ? -1 : 1;
        List<Operand> arguments = new ArrayList<>(List.of(sum.left()));
        Stream.of(
                        sign * interval.months() + " months",
                        sign * interval.days() + " days",
                        sign * interval.micros() / 1_000_000 + " seconds")
                .filter(modifier -> !modifier.startsWith("0"))
                .forEach(modifier -> arguments.addAll(
                        modifier.endsWith("months")
                                ? List.of(LiteralOperand.of(modifier), LiteralOperand.of("floor"))
                                : List.of(LiteralOperand.of(modifier))));
        return new FunctionCall(Name.of(SHIFT), arguments, FunctionTraits.PURE, sum.type(), sum.location());
    }

    static Fragment shifted(Sqlite sqlite, FunctionCall call, List<Fragment> arguments) {
        // The fraction of a second is cut off, and put back, since the date functions would round it.
        List<Fragment> parts = List.of(arguments.get(0), Fragment.list(arguments.subList(1, arguments.size())));
        String modifiers = arguments.size() > 1 ? ", {1}" : "";
        return sqlite.fill(
                call.type().equals(Type.TIME)
                        ? "(TIME(SUBSTR({0}, 1, 8)" + modifiers + ") || SUBSTR({0}, 9))"
                        : "(DATETIME(SUBSTR({0}, 1, 19)" + modifiers + ") || SUBSTR({0}, 20))",
                parts,
                "this sum",
                call);
    }
}
