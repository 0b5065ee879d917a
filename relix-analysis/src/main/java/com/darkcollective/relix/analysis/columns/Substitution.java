package com.darkcollective.relix.analysis.columns;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Replaces columns by expressions, all at once, inside subqueries too. What holds no such column is not copied. */
@FunctionalInterface
public interface Substitution {
    /** What takes the place of a reference; the reference itself, to leave it. */
    Operand replace(AttributeOperand reference);

    /** Replaces each of {@code columns} by the column at its position in {@code replacements}. */
    static Substitution byPosition(List<Column> columns, List<Column> replacements) {
        ToIntFunction<Column> positions = positionsIn(columns);
        return reference -> {
            int position = positions.applyAsInt(reference.column());
            return position < 0 ? reference : new AttributeOperand(replacements.get(position), reference.location());
        };
    }

    /** Replaces each of {@code columns} by the definition at its position. */
    static Substitution of(List<Column> columns, List<Operand> definitions) {
        ToIntFunction<Column> positions = positionsIn(columns);
        return reference -> {
            int position = positions.applyAsInt(reference.column());
            return position < 0 ? reference : definitions.get(position);
        };
    }

    private static ToIntFunction<Column> positionsIn(List<Column> columns) {
        if (columns.size() <= 16) {
            return columns::indexOf;
        }
        Map<Column, Integer> positions = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            positions.put(columns.get(i), i);
        }
        return column -> positions.getOrDefault(column, -1);
    }

    /** Replaces columns by their definitions. */
    static Substitution of(Map<Column, ? extends Operand> definitions) {
        return reference -> {
            Operand definition = definitions.get(reference.column());
            return definition == null ? reference : definition;
        };
    }

    default Predicate in(Predicate predicate) {
        return Predicates.of(in((Operand) predicate));
    }

    default Operand in(Operand operand) {
        if (operand instanceof AttributeOperand reference) {
            return replace(reference);
        }
        if (!operand.contains(Kind.ATTRIBUTE)) {
            return operand;
        }
        Operand replaced = operand.mapOperands(this::in);
        return replaced.containsAny(KindSet.SUBQUERIES) && replaced instanceof Subquery subquery
                ? subquery.withRelation(in(subquery.relation()))
                : replaced;
    }

    /** Replaces free columns of a relation. */
    default RelNode in(RelNode relation) {
        return relation.contains(Kind.ATTRIBUTE)
                ? relation.mapChildren(this::in).mapExpressions(this::in)
                : relation;
    }
}
