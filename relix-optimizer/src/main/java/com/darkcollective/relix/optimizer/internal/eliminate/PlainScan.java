package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A relation that only filters, renames and computes the rows of one table, restated over the columns of its scan. */
final class PlainScan {
    /** Keeps stacked projections from doubling an expression at each level. */
    private static final int LARGEST_ITEM = 200;

    final RelationNode scan;
    final List<Predicate> filters = new ArrayList<>();

    /** Why the relation may lack a row of the table that passes the filters. */
    @Nullable
    Reason incomplete;

    /** A column that cannot be computed elsewhere has null. */
    private final Map<Column, @Nullable Operand> definitions = new HashMap<>();

    private PlainScan(RelationNode scan) {
        this.scan = scan;
        if (!scan.options().equals(ScanOptions.NONE) || scan.table().definition() != null) {
            incomplete = () -> "the scan of " + Brief.of(scan) + " may leave rows out";
        }
    }

    /** Null for any other relation, and for one whose table is not {@code wanted}. */
    static @Nullable PlainScan of(RelNode node, Set<RelationName> wanted) {
        if (node instanceof RelationNode scan) {
            return wanted.contains(scan.table().name()) ? new PlainScan(scan) : null;
        }
        PlainScan plain = node instanceof SelectionNode || node instanceof BarrierNode || Projections.isProjection(node)
                ? of(((UnaryNode) node).input(), wanted)
                : null;
        return plain != null && plain.add(node) ? plain : null;
    }

    private boolean add(RelNode node) {
        if (node instanceof SelectionNode filter) {
            Operand condition = restated(filter.predicate());
            if (condition == null) {
                return false;
            }
            filters.addAll(Predicates.conjuncts(Predicates.of(condition)));
        } else if (node instanceof ComputingNode computing) {
            for (int i = 0; i < node.expressions().size(); i++) {
                if (!computing.passesThrough(i)) {
                    Operand item = restated(node.expressions().get(i));
                    boolean moves = item != null
                            && item.size() <= LARGEST_ITEM
                            && !item.containsAny(KindSet.SUBQUERIES)
                            && Gates.pure(item) == null;
                    definitions.put(node.declaredColumns().get(i), moves ? item : null);
                }
            }
        } else {
            filters.clear();
            incomplete = () -> "a barrier or a row filter may hide rows of " + Brief.of(scan);
        }
        return true;
    }

    /** Null if the expression reads a column that cannot be computed elsewhere. */
    @Nullable
    Operand restated(Operand expression) {
        if (definitions.isEmpty()) {
            return expression;
        }
        for (Column column : FreeColumns.of(expression)) {
            if (definitions.containsKey(column) && definitions.get(column) == null) {
                return null;
            }
        }
        Substitution substitution =
                reference -> Objects.requireNonNullElse(definitions.get(reference.column()), reference);
        return substitution.in(expression);
    }

    /** Null if any cannot be restated. */
    @Nullable
    List<Operand> restated(List<? extends Operand> expressions) {
        List<Operand> all = new ArrayList<>();
        for (Operand expression : expressions) {
            Operand each = restated(expression);
            if (each == null) {
                return null;
            }
            all.add(each);
        }
        return all;
    }
}
