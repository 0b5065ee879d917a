package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where MySQL needs more than the template of a function. */
final class MySqlCalls extends CallWriter {
    private final MySqlText text;

    MySqlCalls(Dialect dialect, MySqlText text) {
        super(dialect);
        this.text = text;
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (isExtreme(call)) {
            return super.call(call, neverNull(call, arguments, Templates.REPEATABLE_SIZE));
        }
        Fragment written = super.call(call, arguments);
        if (call.is(NumericFunctions.ABS) && call.type().isInteger() && call.mayFail()) {
            return MySqlNumbers.narrowed(dialect.castTo(call.type(), written, call), call.type());
        }
        return call.type().isText()
                        && !Lists.any(call.operands(), operand -> operand.type().isText())
                ? MySqlText.exact(written)
                : written;
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.isDistinct() && Statistics.isSpread(call)) {
            throw dialect.unsupported("this " + call.name() + "(DISTINCT …)", "it takes no DISTINCT there", call);
        }
        List<Fragment> arguments = new ArrayList<>(aggregate.arguments());
        if (call.is(Aggregates.AVG) && call.type().isExactNumeric()) {
            arguments.set(0, MySqlNumbers.toAllPlaces(arguments.get(0)));
        }
        arguments = aggregate.filtered(arguments);
        if (joinsText(call)) {
            return joined(aggregate, arguments.get(0));
        }
        if (arguments.size() == 3 && call.has(FunctionProperty.GIVES_AN_ARGUMENT)) {
            return withDefault(aggregate);
        }
        return super.aggregate(new WrittenAggregate(call, arguments, null, null, aggregate.over()));
    }

    private Fragment joined(WrittenAggregate aggregate, Fragment value) {
        AggregateCall call = aggregate.call();
        if (aggregate.over() != null || !(call.arguments().get(1) instanceof LiteralOperand separator)) {
            throw dialect.unsupported("this " + call.name(), "it takes only a constant separator, and no window", call);
        }
        String quoted = dialect.profile().string(Objects.requireNonNullElse((String) separator.value(), ""));
        Fragment order = aggregate.orderBy();
        return MySqlText.exact(Fragment.atom(
                call.isDistinct() ? "GROUP_CONCAT(DISTINCT " : "GROUP_CONCAT(",
                value,
                order == null ? "" : Fragment.atom(" ORDER BY ", order),
                " SEPARATOR " + quoted.replaceFirst("^_utf8mb4 ?", "") + ")"));
    }

    /** MariaDB's LAG and LEAD have no default. That of a constant tells whether there is such a row. */
    private Fragment withDefault(WrittenAggregate aggregate) {
        List<Fragment> arguments = aggregate.arguments();
        String name = nameOf(aggregate.call());
        return Fragment.atom(
                "CASE WHEN ",
                aggregate.as(name, List.of(Fragment.atom("1"), arguments.get(1))),
                " IS NULL THEN ",
                text.beside(arguments.get(2)),
                " ELSE ",
                aggregate.as(name, arguments.subList(0, 2)),
                " END");
    }

    /** A bare number would be taken for a position, and by MariaDB a bare column for one that was once so named. */
    @Override
    public Fragment key(Fragment value) {
        boolean constant = value.level() < 0 && !value.has(Fragment.Trait.AGGREGATE);
        return constant || value.source() != null ? Fragment.call("COALESCE", value) : value;
    }

    @Override
    public @Nullable Fragment noWindowOrder(WindowCall call) {
        return call.function().has(FunctionProperty.IGNORES_FRAME)
                        || !call.frame().equals(WindowFrame.DEFAULT)
                ? Fragment.atom("NULL")
                : null;
    }

    @Override
    public boolean takesFrame(WindowCall call) {
        return !call.function().has(FunctionProperty.IGNORES_FRAME);
    }
}
