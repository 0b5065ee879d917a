package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.dialect.WrittenAggregate;
import com.darkcollective.relix.sql.lower.PaddingLowering;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the call of an aggregate or a window function, with its clauses. */
final class AggregateCallWriter {
    private final ExpressionWriter expressions;
    private final Dialect dialect;

    AggregateCallWriter(ExpressionWriter expressions, Dialect dialect) {
        this.expressions = expressions;
        this.dialect = dialect;
    }

    Fragment aggregate(AggregateCall call) {
        return aggregate(call, null).with(Fragment.Trait.AGGREGATE);
    }

    Fragment window(WindowCall call) {
        return aggregate(call.function(), over(call)).with(Fragment.Trait.WINDOW);
    }

    private Fragment aggregate(AggregateCall call, @Nullable Fragment over) {
        Operand filter = call.filter();
        Fragment order = (call.orderBy().isEmpty() || call.has(FunctionProperty.IGNORES_ORDER))
                ? null
                : keysOfACall(Lists.map(call.orderBy(), expressions::order));
        if (filter != null) {
            dialect.require(Capability.AGGREGATE_FILTER, "the FILTER of an aggregate", call);
        }
        if (order != null) {
            dialect.require(Capability.AGGREGATE_ORDER, "an ORDER BY in an aggregate", call);
        }
        if (over != null && call.isDistinct()) {
            dialect.require(Capability.DISTINCT_IN_WINDOW, "DISTINCT in a window function", call);
        }
        return dialect.calls()
                .aggregate(new WrittenAggregate(
                        call,
                        call.isDistinct() && !call.type().isText()
                                ? keyValues(call.arguments())
                                : over == null
                                        ? expressions.all(call.arguments())
                                        : Lists.map(windowArguments(call), this::typed),
                        order,
                        filter == null ? null : expressions.write(filter),
                        over));
    }

    /** A NUMBER has whatever scale the engine finds for it, so a CASE makes it find one that holds the default too. */
    private List<Operand> windowArguments(AggregateCall call) {
        List<Operand> arguments = call.arguments();
        if (arguments.size() != 3
                || !call.type().equals(Type.NUMBER)
                || !call.has(FunctionProperty.GIVES_AN_ARGUMENT)
                || dialect.can(Capability.EXACT_LAG_DEFAULT)) {
            return arguments;
        }
        Operand widened = new CaseOperand(
                List.of(Predicates.TRUE, arguments.get(0), arguments.get(2)), Type.NUMBER, call.location());
        return List.of(widened, arguments.get(1), arguments.get(2));
    }

    /** To PostgreSQL a string literal has no type, which a function of any type, such as LAG, cannot take. */
    private Fragment typed(Operand argument) {
        Fragment value = expressions.write(argument);
        return argument.type().isText() && value.level() < 0 ? dialect.exactly(argument.type(), value) : value;
    }

    private Fragment over(WindowCall call) {
        dialect.require(Capability.WINDOWS, "a window function", call);
        List<Fragment> clauses = new ArrayList<>();
        if (!call.partitionBy().isEmpty()) {
            clauses.add(Fragment.atom(
                    "PARTITION BY ", Fragment.list(Lists.map(keyValues(call.partitionBy()), dialect.calls()::key))));
        }
        Fragment order = call.orderBy().isEmpty()
                ? dialect.calls().noWindowOrder(call)
                : keysOfACall(call.orderBy().stream()
                        .map(expressions::order)
                        .distinct()
                        .toList());
        if (order != null) {
            clauses.add(Fragment.atom("ORDER BY ", order));
        }
        Fragment frame = dialect.calls().takesFrame(call) ? dialect.frame(call, expressions::write) : null;
        if (frame != null) {
            clauses.add(frame);
        }
        return Fragment.joined(Precedence.ATOM, " ", clauses);
    }

    private Fragment keysOfACall(List<Query.Order> order) {
        return ExpressionWriter.keys(Lists.map(
                order, key -> new Query.Order(dialect.calls().key(key.value()), key.suffix(), key.nullTest())));
    }

    private List<Fragment> keyValues(List<Operand> keys) {
        return Lists.map(keys, key -> expressions.write(PaddingLowering.key(dialect, key)));
    }
}
