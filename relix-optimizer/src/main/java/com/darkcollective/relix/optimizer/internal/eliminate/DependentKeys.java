package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.KeyPositions;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** GROUP-001, DIST-003 and SORT-002: rows that agree on some keys agree on all that those determine. */
final class DependentKeys {
    /** Each key costs a closure, so a longer list is left alone. */
    private static final int MOST_KEYS = 64;

    private final RuleScope scope;
    private final Origins origins;
    private final Reads reads;

    DependentKeys(RuleScope scope, Origins origins, Reads reads) {
        this.scope = scope;
        this.origins = origins;
        this.reads = reads;
    }

    RelNode grouping(AggregationNode node) {
        if (!node.groupingSets().isEmpty()
                || Lists.all(node.declaredColumns(), reads::has)
                || Lists.any(node.expressions(), Groupings::isGrouping)) {
            return node;
        }
        List<Operand> items = new ArrayList<>(node.expressions());
        List<Column> columns = new ArrayList<>(node.declaredColumns());
        return dropUnread(OptimizationCode.GROUP_001, node, items, columns) ? node.with(items, columns) : node;
    }

    RelNode distinct(DistinctNode node) {
        List<Column> columns = new ArrayList<>(node.heading());
        List<Operand> items = new ArrayList<>(Projections.reading(columns, node.location()));
        return dropUnread(OptimizationCode.DIST_003, node, items, columns)
                ? node.withInput(ProjectionNode.keeping(columns, node.input()))
                : node;
    }

    /** One key always stays, since a γ with none gives a row for no input. */
    private boolean dropUnread(OptimizationCode code, UnaryNode node, List<Operand> items, List<Column> columns) {
        int before = items.size();
        for (int i = before - 1; i >= 0 && before <= MOST_KEYS && scope.trace().isOn(code); i--) {
            Operand key = items.get(i);
            if (!reads.has(columns.get(i)) && !(key instanceof AggregateCall)) {
                List<Operand> others = Lists.concat(items.subList(0, i), items.subList(i + 1, items.size()));
                if (!Lists.all(others, AggregateCall.class::isInstance)
                        && follows(key, others, node.input())
                        && drops(code, key, indexed(key, others))) {
                    items.remove(i);
                    columns.remove(i);
                }
            }
        }
        return items.size() < before;
    }

    /** An index may give the order of all the keys as written, and so of any first few, but not of others. */
    RelNode sort(SortNode node) {
        int count = node.expressions().size();
        if (count < 2 || count > MOST_KEYS || !scope.trace().isOn(OptimizationCode.SORT_002)) {
            return node;
        }
        List<SortKey> keys = new ArrayList<>(node.keys());
        for (int i = count - 1;
                i >= 0 && keys.size() > 1 && (i == keys.size() - 1 || scope.target() == Planner.NONE);
                i--) {
            Operand key = keys.get(i).value();
            if (follows(key, node.expressions().subList(0, i), node.input())
                    && drops(OptimizationCode.SORT_002, key, null)) {
                keys.remove(i);
            }
        }
        return keys.size() < count ? new SortNode(keys, node.input(), node.location()) : node;
    }

    private boolean follows(Operand key, List<Operand> others, RelNode rows) {
        if (key.isVolatile() || key.containsAny(KindSet.SUBQUERIES) || EqualValues.exposes(key)) {
            return false;
        }
        Set<Column> known = ColumnSet.among(others);
        return FreeColumns.all(key, column -> scope.properties().determines(rows, known, column));
    }

    /** An index that has this key ahead of another gives the groups in order, and would not without it. */
    private @Nullable Reason indexed(Operand key, List<Operand> others) {
        Origins.Origin origin = scope.target() == Planner.NONE ? null : originOf(key);
        if (origin == null) {
            return null;
        }
        Table table = origin.scan().table();
        Set<Integer> rest = new HashSet<>();
        for (Operand other : others) {
            Origins.Origin each = originOf(other);
            if (each != null && each.scan() == origin.scan()) {
                rest.add(table.positionOf(each.column().name()));
            }
        }
        List<List<Integer>> indexes =
                Lists.concat(table.uniqueKeys(), Lists.map(table.indexes(), index -> KeyPositions.of(index, table)));
        int position = table.positionOf(origin.column().name());
        return Lists.any(
                        indexes,
                        index -> index.contains(position)
                                && Lists.any(index.subList(index.indexOf(position), index.size()), rest::contains))
                ? Reason.cost(() -> scope.target() + " may read the groups from an index that has it")
                : null;
    }

    private Origins.@Nullable Origin originOf(Operand key) {
        return key instanceof AttributeOperand attribute ? origins.of(attribute.column()) : null;
    }

    private boolean drops(OptimizationCode code, Operand key, @Nullable Reason closed) {
        boolean admitted = scope.trace().admits(code, key, () -> "the key " + Brief.of(key) + " stayed", closed);
        if (admitted) {
            scope.trace().fired(code, key, () -> "dropped the key " + Brief.of(key) + ": the others determine it");
        }
        return admitted;
    }
}
