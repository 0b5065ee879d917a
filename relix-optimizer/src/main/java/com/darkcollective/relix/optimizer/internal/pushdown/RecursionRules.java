package com.darkcollective.relix.optimizer.internal.pushdown;

import static com.darkcollective.relix.optimizer.OptimizationCode.WITH_003;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * WITH-003: where the step makes each row from one earlier row, and hands on a column of it unchanged, all the
 * descendants of a seed row have its value there. A filter on such columns keeps or drops them together.
 */
final class RecursionRules {
    private RecursionRules() {}

    static RelNode push(RecursionNode node, PendingFilters pending, FilterDescent descent) {
        if (pending.isEmpty() || !descent.trace.isOn(WITH_003)) {
            return descent.stop(node, pending);
        }
        Set<Column> inherited = inherited(node);
        Substitution inSeed =
                Substitution.byPosition(node.declaredColumns(), node.seed().heading());
        List<Conjunct> staying = new ArrayList<>();
        PendingFilters below = descent.none();
        for (Conjunct conjunct : descent.takeAll(pending)) {
            if (descent.passes(conjunct, WITH_003, gate(conjunct.predicate, node, inherited), staying)) {
                descent.moved(conjunct, WITH_003, node);
                descent.carry(conjunct.as(inSeed.in(conjunct.predicate)), below);
            }
        }
        RelNode seed = descent.descend(node.seed(), below);
        return descent.putDown(staying, node.withInputs(seed, descent.rewrite(node.step())));
    }

    private static @Nullable Reason gate(Predicate filter, RecursionNode node, Set<Column> inherited) {
        if (inherited.isEmpty() || !inherited.containsAll(FreeColumns.of(filter))) {
            return () -> "the recursive step needs the rows that it would drop";
        }
        if (filter.containsAny(KindSet.SUBQUERIES) || node.contains(Kind.LOCK)) {
            return () -> "no subquery enters a recursion, and no filter one that locks rows";
        }
        return Reason.either(
                Gates.pure(filter), node.mode() == MaterializationMode.SET ? Gates.sameForEqualRows(filter) : null);
    }

    /** The columns in which each row of the step has the value of the row that it came from. */
    private static Set<Column> inherited(RecursionNode node) {
        List<RelNode> reads = Trees.operators(node.step()).stream()
                .filter(part -> part instanceof WithReferenceNode read
                        && read.name().folded().equals(node.name().folded()))
                .toList();
        Set<Column> inherited = new HashSet<>();
        if (reads.size() == 1) {
            Map<Column, Integer> sources = sources(node.step(), reads.get(0));
            List<Column> heading = node.step().heading();
            for (int i = 0; i < heading.size(); i++) {
                if (sources.getOrDefault(heading.get(i), -1) == i) {
                    inherited.add(node.declaredColumns().get(i));
                }
            }
        }
        return inherited;
    }

    /** The columns that hold a value of the read, each with its position there. None, if rows of the read can meet. */
    private static Map<Column, Integer> sources(RelNode node, RelNode read) {
        Map<Column, Integer> sources = new HashMap<>();
        if (node == read) {
            read.declaredColumns().forEach(column -> sources.put(column, sources.size()));
        } else if (node instanceof ProjectionNode || node instanceof RenameNode) {
            Map<Column, Integer> below = sources(((UnaryNode) node).input(), read);
            for (int i = 0; i < node.expressions().size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand item && below.containsKey(item.column())) {
                    sources.put(node.declaredColumns().get(i), below.get(item.column()));
                }
            }
        } else {
            for (RelNode input : rowByRow(node)) {
                if (input.contains(Kind.WITH_REFERENCE)) {
                    sources.putAll(sources(input, read));
                }
            }
        }
        return sources;
    }

    /** The inputs of which each row has its own results, whatever other rows there are. */
    private static List<RelNode> rowByRow(RelNode node) {
        return switch (node.kind()) {
            case SELECTION, PRODUCT, THETA_JOIN -> node.children();
            case LEFT_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN, LATERAL_JOIN -> FixedList.of(((BinaryNode) node).left());
            case RIGHT_OUTER_JOIN -> FixedList.of(((BinaryNode) node).right());
            default -> FixedList.of();
        };
    }
}
