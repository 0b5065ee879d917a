package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.coercion.FilterValues;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the parameters of the row filters, after all those of the query. An engine gives a number one type, so a name
 * that is used at two has a number for each.
 */
public final class FilterParameters {
    private final int own;
    private final List<List<?>> uses = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    public FilterParameters(RelNode plan, @Nullable RelNode original) {
        own = Math.max(highest(plan), highest(original));
    }

    private static int highest(@Nullable RelNode plan) {
        return plan == null || !plan.contains(Kind.PARAMETER)
                ? 0
                : Trees.parameters(plan).stream()
                        .mapToInt(ParameterOperand::number)
                        .max()
                        .orElse(0);
    }

    public RelNode numbered(RelNode plan) {
        return FilterValues.replace(plan, parameter -> {
            String name = Objects.requireNonNull(parameter.name());
            List<?> use = List.of(name, parameter.type(), parameter.isInferred());
            if (!uses.contains(use)) {
                uses.add(use);
                names.add(name);
            }
            return parameter.withNumber(own + 1 + uses.indexOf(use));
        });
    }

    /** Of the numbers at a statement's indexes, those of the query. Each of the others is 0. */
    public List<Integer> ofTheQuery(List<Integer> numbers) {
        return Lists.map(numbers, number -> number > own ? 0 : number);
    }

    /** The names of the others, by index from 1. */
    public Map<Integer, String> byIndex(List<Integer> numbers) {
        Map<Integer, String> byIndex = new TreeMap<>();
        for (int i = 0; i < numbers.size(); i++) {
            if (numbers.get(i) > own) {
                byIndex.put(i + 1, names.get(numbers.get(i) - own - 1));
            }
        }
        return byIndex;
    }
}
