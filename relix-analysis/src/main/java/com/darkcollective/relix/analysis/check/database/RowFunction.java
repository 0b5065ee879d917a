package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression over the columns of one row, as a CHECK or an index has it. Each value is worked out once. */
final class RowFunction {
    /** What an expression gives where it has no value. */
    enum NoValue {
        FAILS,
        /** The evaluator cannot compute it. */
        UNKNOWN
    }

    final List<Integer> columns;
    private final Table table;
    private final RelNode query;
    private final Map<List<@Nullable Object>, Optional<Object>> known = new HashMap<>();

    RowFunction(Table table, Operand expression) {
        this.table = table;
        this.columns = Trees.nodes(expression).stream()
                .filter(AttributeOperand.class::isInstance)
                .map(node -> table.positionOf(((AttributeOperand) node).column().name()))
                .distinct()
                .toList();
        this.query = new ProjectionNode(
                List.of(expression),
                List.of(Column.named(null, Name.of("value"))),
                new RelationNode(table.name(), null, table.location()),
                table.location());
    }

    /** The expression as a bound query over the table, or null if the table alone does not give it a meaning. */
    @Nullable
    RelNode bound() {
        try {
            return Binder.bind(query, SymbolTable.of(table)).plan();
        } catch (BindingException unknown) {
            return null;
        }
    }

    /** The value, in a form that is equal for equal values. */
    @Nullable
    Object of(List<@Nullable Object> row) {
        return known.computeIfAbsent(Lists.map(columns, row::get), any -> Optional.ofNullable(evaluate(row)))
                .orElse(null);
    }

    private @Nullable Object evaluate(List<@Nullable Object> row) {
        try {
            Answer answer = ReferenceEvaluator.over(SymbolTable.of(table.withRows(List.of(row))))
                    .withTime(RandomDatabases.NOW)
                    .evaluate(query);
            Object value = answer.rows().get(0).get(0);
            return value == null
                    ? null
                    : RowConstraints.key(value, answer.columns().get(0).type());
        } catch (EvaluationException failure) {
            return failure.isUndecided() ? NoValue.UNKNOWN : NoValue.FAILS;
        } catch (BindingException unknown) {
            return NoValue.UNKNOWN;
        }
    }
}
