package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The constants that an engine may put in a column's place, as it merges the queries that define the column. */
final class ConstantColumns {
    /** Keeps the work linear where a union has many branches, or a constant is built up in many steps. */
    private static final int MOST_VALUES = 16;

    private static final int LARGEST = 100;

    private static final KindSet VARIABLES = KindSet.of(
            Kind.PARAMETER, Kind.AGGREGATE_CALL, Kind.WINDOW_CALL, Kind.SCALAR_SUBQUERY, Kind.EXISTS, Kind.QUANTIFIED);

    private final Map<Column, List<Operand>> constants = new HashMap<>();

    /** The relations come from the leaves up. */
    ConstantColumns(List<RelNode> relations) {
        Map<String, RelNode> withs = new HashMap<>();
        for (RelNode node : relations) {
            if (node instanceof WithNode with) {
                withs.put(with.name().folded(), with.definition());
            }
        }
        for (RelNode node : relations) {
            if (node instanceof ComputingNode || (node instanceof ValuesNode values && values.rowCount() == 1)) {
                define(node, node.expressions());
            } else if (node instanceof WithReferenceNode read) {
                copy(node, withs.get(read.name().folded()));
            } else if (node instanceof UnionAllNode || node instanceof ViewNode) {
                Parts.inputs(node).forEach(input -> copy(node, input));
            }
        }
    }

    private void copy(RelNode node, @Nullable RelNode input) {
        if (input != null && !constants.isEmpty() && !(input instanceof BarrierNode)) {
            define(node, Terms.read(input.heading()));
        }
    }

    private void define(RelNode node, List<Operand> values) {
        List<Column> columns = node.declaredColumns();
        for (int i = 0; i < Math.min(columns.size(), values.size()); i++) {
            List<Operand> found = valuesOf(values.get(i));
            if (!found.isEmpty()) {
                constants.merge(
                        columns.get(i),
                        found,
                        (before, more) -> Stream.concat(before.stream(), more.stream())
                                .distinct()
                                .limit(MOST_VALUES)
                                .toList());
            }
        }
    }

    /** The constants that an expression may become, which are several if it reads a column of a UNION ALL. */
    List<Operand> valuesOf(Operand expression) {
        if (expression instanceof AttributeOperand read) {
            return constants.getOrDefault(read.column(), List.of());
        }
        if (expression.containsAny(VARIABLES)
                || expression.isVolatile()
                || ProjectSetNode.returnsSet(expression)
                || expression.size() > LARGEST) {
            return List.of();
        }
        List<Operand> values = List.of(expression);
        for (Column column : FreeColumns.of(expression)) {
            List<Operand> own = constants.getOrDefault(column, List.of());
            values = values.stream()
                    .flatMap(value -> own.stream()
                            .map(constant ->
                                    Substitution.of(Map.of(column, constant)).in(value)))
                    .filter(value -> value.size() <= LARGEST)
                    .limit(MOST_VALUES)
                    .toList();
        }
        return values;
    }
}
