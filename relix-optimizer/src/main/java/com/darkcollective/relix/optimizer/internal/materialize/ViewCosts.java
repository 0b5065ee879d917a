package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows that are read to answer a block, with a view and without. */
record ViewCosts(RuleScope scope) {
    /** No plan is measurably faster than a scan of so few, and a small table's count is seldom exact. */
    private static final double FEW_ROWS = 1_000;

    /** A row that is found through an index costs as much as this many in a scan. */
    private static final double LOOKUP = 4;

    double of(Substitute substitute) {
        double cost = substitute.view.size;
        for (Block.Input input : substitute.joined) {
            cost += scope.properties().expectedRows(input.node());
        }
        return cost;
    }

    /** No substitute from a view costs less, since the tables that it lacks must be joined. */
    double atLeast(MaterializedView view, Demand demand, double[] rows) {
        double cost = view.size;
        for (int i = 0; i < rows.length; i++) {
            cost += view.reads.contains(demand.block.inputs().get(i).name()) ? 0 : rows[i];
        }
        return cost;
    }

    double[] rowsOfInputs(Demand demand) {
        return demand.block.inputs().stream()
                .mapToDouble(input -> scope.properties().expectedRows(input.node()))
                .toArray();
    }

    /** Why the tables themselves are cheaper, if they are. With no statistics, only a lookup by a key is known to be. */
    @Nullable
    Reason gate(Substitute substitute, Demand demand) {
        PropertyDeriver properties = scope.properties();
        RelationNode largest = null;
        double tables = 0;
        for (Block.Input input : demand.block.inputs()) {
            if (Lists.any(substitute.replaced, other -> other == input)) {
                double rows = properties.expectedRows(input.node());
                tables += rows;
                // On a tie, a table that others are looked up from.
                if (largest == null
                        || rows > properties.expectedRows(largest)
                        || (rows == properties.expectedRows(largest)
                                && substitute.view.uses.get(0).table().equals(input.name()))) {
                    largest = (RelationNode) input.node();
                }
            }
        }
        if (largest == null) {
            return null;
        }
        boolean measured = properties.isMeasured(largest);
        double rows = substitute.view.size;
        double found = properties.expectedRows(largest)
                * throughIndex(largest, demand.block.conjuncts(), demand.block.inputs());
        double share = throughIndex(substitute.scan(), substitute.compensation, substitute.joined);
        double without = Math.min(tables, LOOKUP * found * substitute.replaced.size());
        boolean loses = measured
                ? rows * Math.min(1, LOOKUP * share) > Math.max(FEW_ROWS, without)
                : scope.target().has(Planner.Skill.SUBQUERY_LOOKUPS) && found < 2 && share == 1;
        RelationName name = largest.name();
        return !loses
                ? null
                : without < tables
                        ? Reason.cost(() -> "an index of " + name + " finds the rows sooner")
                        : Reason.cost(() -> "it is larger than its tables");
    }

    /** The least share of a table that one of its keys or indexes leads to, from values or from the rows of a filtered input. */
    private double throughIndex(RelationNode scan, List<Predicate> conjuncts, List<Block.Input> inputs) {
        Table table = scan.table();
        Set<Integer> leading = new HashSet<>(Lists.map(table.uniqueKeys(), key -> key.get(0)));
        for (Index index : table.indexes()) {
            if (index.keys().get(0).value() instanceof AttributeOperand key) {
                leading.add(table.positionOf(key.column().name()));
            }
        }
        Set<Column> own = new HashSet<>(scan.declaredColumns());
        inputs.forEach(input -> own.addAll(input.node().heading()));
        double least = 1;
        for (Column column : scan.declaredColumns()) {
            if (leading.contains(table.positionOf(column.name()))) {
                least = Math.min(least, share(scan, List.of(column), conjuncts, own));
                for (Block.Input other : inputs) {
                    List<Column> heading = other.node().heading();
                    if (other.node() != scan
                            && Lists.any(
                                    conjuncts,
                                    each -> Facts.equated(each).contains(column)
                                            && !Collections.disjoint(Facts.equated(each), heading))) {
                        least = Math.min(least, share(other.node(), heading, conjuncts, own));
                    }
                }
            }
        }
        return least;
    }

    /** The share of a relation that meets the conjuncts which read no column of the block but these. */
    private double share(RelNode relation, List<Column> columns, List<Predicate> conjuncts, Set<Column> own) {
        List<Predicate> local = conjuncts.stream()
                .filter(each ->
                        !each.containsAny(KindSet.SUBQUERIES) && !Collections.disjoint(each.freeColumns(), columns))
                .filter(each ->
                        each.freeColumns().stream().allMatch(read -> columns.contains(read) || !own.contains(read)))
                .toList();
        return local.isEmpty() ? 1 : scope.properties().selectivity(relation, Predicates.and(local));
    }
}
