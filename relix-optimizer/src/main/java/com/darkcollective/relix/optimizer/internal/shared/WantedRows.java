package com.darkcollective.relix.optimizer.internal.shared;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What some readers want of a definition.
 *
 * @param common the conjuncts that they all have, and so need not test again
 * @param conjuncts those, and the disjunction of what else each has
 */
record WantedRows(Set<Predicate> common, List<Predicate> conjuncts) {
    /** A filter that would stay on top of the definition saves nothing, and would hold back a disjunction. */
    static WantedRows by(List<Reader> readers, RelNode definition) {
        List<Column> heading = definition.heading();
        List<List<Predicate>> arms = Lists.map(
                readers,
                reader -> Lists.filter(
                        reader.over(heading),
                        filter -> readers.size() == 1 || sinks(FreeColumns.of(filter), definition)));
        Set<Predicate> common = new LinkedHashSet<>(arms.get(0));
        arms.forEach(arm -> common.retainAll(new HashSet<>(arm)));
        Set<Predicate> others = new LinkedHashSet<>();
        for (List<Predicate> arm : arms) {
            others.add(Predicates.and(Lists.filter(arm, part -> !common.contains(part))));
        }
        List<Predicate> conjuncts = new ArrayList<>(common);
        if (!others.contains(Predicates.TRUE)) {
            conjuncts.add(anyOf(List.copyOf(others)));
        }
        return new WantedRows(common, conjuncts);
    }

    /** A list, if each arm names a value of the same column: an index takes that in one scan. */
    private static Predicate anyOf(List<Predicate> arms) {
        boolean listed = Lists.all(
                arms,
                arm -> arm instanceof ComparisonPredicate test
                        && test.operator() == ComparisonOperator.EQUAL
                        && test.left().equals(arms.get(0).operands().get(0))
                        && test.right() instanceof LiteralOperand value
                        && value.type().equals(test.left().type()));
        return listed
                ? new InPredicate(
                        arms.get(0).operands().get(0),
                        Lists.map(arms, arm -> arm.operands().get(1)),
                        false,
                        arms.get(0).location())
                : Predicates.or(arms);
    }

    RelNode from(RelNode definition) {
        return conjuncts.isEmpty()
                ? definition
                : new SelectionNode(Predicates.and(conjuncts), definition, definition.location());
    }

    /** Whether a filter on these columns gets beneath all that folds, numbers or counts rows. */
    private static boolean sinks(Set<Column> columns, RelNode node) {
        if (columns.isEmpty()) {
            return true;
        }
        if (node instanceof WindowNode window) {
            return window.commonPartitionColumns().containsAll(columns) && sinks(columns, window.input());
        }
        if (node instanceof DistinctOnNode first) {
            return first.keyColumns().containsAll(columns) && sinks(columns, first.input());
        }
        if (node instanceof ComputingNode computing && !(node instanceof ProjectSetNode)) {
            Set<Column> below = new HashSet<>();
            for (int i = 0; i < node.declaredColumns().size(); i++) {
                if (columns.contains(node.declaredColumns().get(i))) {
                    if (node instanceof AggregationNode grouping && !grouping.isKeyOfEverySet(i)) {
                        return false;
                    }
                    FreeColumns.forEach(node.expressions().get(i), below::add);
                }
            }
            return sinks(below, computing.input());
        }
        if (node instanceof SetOperationNode && node.kind() != Kind.OUTER_UNION) {
            return Lists.any(node.children(), branch -> sinks(inBranch(columns, node, branch), branch));
        }
        return switch (node.kind()) {
            case SELECTION, SORT, DISTINCT -> sinks(columns, ((UnaryNode) node).input());
            case LIMIT, LIMIT_WITH_TIES, SAMPLE, LOCK -> false;
            default -> true;
        };
    }

    private static Set<Column> inBranch(Set<Column> columns, RelNode operation, RelNode branch) {
        List<Column> heading = branch.heading();
        return columns.stream()
                .map(column -> heading.get(operation.declaredColumns().indexOf(column)))
                .collect(Collectors.toSet());
    }
}
