package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.analysis.value.UndecidedException;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call of an aggregate over a relation. What each row gives to it is evaluated once, however many groups the row is in. */
final class Aggregator {
    private record Contribution(Row arguments, Row sortKey) {}

    private final AggregateCall call;

    /** By the positions of the rows. A row that the FILTER rejects has none. */
    private final Map<Integer, Contribution> contributions = new HashMap<>();

    Aggregator(AggregateCall call, Relation input, Environment outer) {
        this.call = call;

        Operand filter = call.filter();
        List<Operand> sortKeys = Lists.map(call.orderBy(), SortKey::value);
        for (int i = 0; i < input.rows().size(); i++) {
            Environment here = outer.at(input, input.rows().get(i));
            if (filter == null || Conditions.isTrue(filter, here)) {
                contributions.put(
                        i,
                        new Contribution(
                                Expressions.evaluateAll(call.arguments(), here),
                                Expressions.evaluateAll(sortKeys, here)));
            }
        }
    }

    /** The value of the call for the rows at these positions. */
    @Nullable
    Object over(List<Integer> group) {
        AggregateFunction.Implementation body = AggregateFunction.calledBy(call).implementation();
        if (body == null) {
            throw new EvaluationException(
                    new UndecidedException(call.name() + " has no implementation"), call.location());
        }
        try {
            Object value = body.apply(arguments(group), call.type());
            return value == null ? null : Numbers.fit(value, call.type());
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException failure) {
            throw new EvaluationException(failure, call.location());
        }
    }

    private List<List<@Nullable Object>> arguments(List<Integer> group) {
        List<Contribution> given = new ArrayList<>();
        for (int position : group) {
            Contribution contribution = contributions.get(position);
            if (contribution != null) {
                given.add(contribution);
            }
        }
        given.sort(Comparator.comparing(Contribution::sortKey, Row.order(call.orderBy())));
        List<Type> types = Lists.map(call.arguments(), Operand::type);
        Set<Row> seen = new HashSet<>();
        List<List<@Nullable Object>> arguments = new ArrayList<>();
        for (Contribution each : given) {
            if (!call.isDistinct() || seen.add(each.arguments().key(types))) {
                arguments.add(each.arguments().values());
            }
        }
        return arguments;
    }
}
