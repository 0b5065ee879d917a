package com.darkcollective.relix.optimizer.internal.cleanup;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstEquivalence;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.optimizer.internal.precondition.EqualValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A branch of a set operation that is a σ, perhaps under a few projections and renamings, listed innermost first. */
record FilteredBranch(SelectionNode filter, List<ComputingNode> wrappers) {
    private static final int MAX_WRAPPERS = 4;

    /** The branch in that form, or null. A δ on top is passed over, since the set operation does its work. */
    static @Nullable FilteredBranch of(RelNode branch) {
        RelNode node = branch instanceof DistinctNode distinct ? distinct.input() : branch;
        List<ComputingNode> wrappers = new ArrayList<>();
        while (Projections.isProjection(node) && wrappers.size() < MAX_WRAPPERS) {
            wrappers.add(0, (ComputingNode) node);
            node = ((ComputingNode) node).input();
        }
        return node instanceof SelectionNode filter ? new FilteredBranch(filter, wrappers) : null;
    }

    boolean readsSameAs(FilteredBranch other) {
        return filter.input().size() == other.filter.input().size()
                && AstEquivalence.equivalent(unfiltered(), other.unfiltered());
    }

    /** Whether the filter gives the same answer for any two rows whose outputs are equal. */
    boolean decidesByOutput() {
        Set<Column> read = FreeColumns.of(filter.predicate());
        for (ComputingNode wrapper : wrappers) {
            read.retainAll(new HashSet<>(wrapper.input().heading()));
            Set<Column> returned = new HashSet<>();
            for (int i = 0; i < wrapper.declaredColumns().size(); i++) {
                if (wrapper.expressions().get(i) instanceof AttributeOperand source && read.remove(source.column())) {
                    returned.add(wrapper.declaredColumns().get(i));
                }
            }
            if (!read.isEmpty()) {
                return false;
            }
            read = returned;
        }
        return !EqualValues.canDistinguish(filter.predicate());
    }

    RelNode unfiltered() {
        return wrap(filter.input());
    }

    RelNode filteredBy(Predicate predicate) {
        return wrap(new SelectionNode(predicate, filter.input(), filter.location()));
    }

    private RelNode wrap(RelNode input) {
        RelNode wrapped = input;
        for (ComputingNode wrapper : wrappers) {
            wrapped = wrapper.withInput(wrapped);
        }
        return wrapped;
    }
}
