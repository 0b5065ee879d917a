package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.precondition.Copies;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values that some outer rows give to the columns that a subquery reads. A pure subquery may be run for
 * more values than those, so they can come from beneath whatever is volatile, limited or large in the outer rows.
 */
final class Domain {
    /** Past this size a smaller source of more values is better, and copies of copies stop doubling. */
    private static final int LARGE = 400;

    private static final int LARGEST = 2_000;
    private static final int DEEPEST = 200;

    private final Unnester unnester;
    private RelNode source;
    private List<Column> columns;

    /** With {@code exact}, it has no value that the outer rows lack. */
    Domain(RelNode outer, List<Column> read, boolean exact, Unnester unnester) {
        this.unnester = unnester;
        this.source = outer;
        this.columns = read;
        for (int i = 0; i < DEEPEST && descend(exact); i++) {
            Interruption.check();
        }
        Reason closed = unrepeatable(exact || (source == outer && unnester.use().need() != Consumers.Need.SOME_ROWS));
        Stuck.unlessOpen(closed == null ? null : () -> "the outer rows would be read twice, and " + closed.text());
    }

    boolean readsAWith() {
        return source.contains(Kind.WITH_REFERENCE);
    }

    /** The values, in new columns. */
    RelNode copy() {
        Stuck.unlessOpen(unnester.scope.budget().grow(source.size()));
        return new DistinctNode(
                Copies.of(ProjectionNode.keeping(columns, source), unnester.scope.columns()), source.location());
    }

    private boolean descend(boolean exact) {
        if (source instanceof ComputingNode node && node.kind() != Kind.PROJECT_SET) {
            if (node instanceof AggregationNode grouping
                    && !grouping.groupingSets().isEmpty()) {
                return false;
            }
            List<Column> beneath = new ArrayList<>();
            for (Column column : columns) {
                int at = node.declaredColumns().indexOf(column);
                if (at >= 0 && !(node.expressions().get(at) instanceof AttributeOperand)) {
                    return false;
                }
                beneath.add(
                        at < 0 ? column : ((AttributeOperand) node.expressions().get(at)).column());
            }
            // A column may come from further out, or be handed on twice.
            return Set.copyOf(beneath).size() == beneath.size() && moveTo(node.input(), beneath);
        }
        return switch (source.kind()) {
            case SORT, DISTINCT -> moveTo(((UnaryNode) source).input(), columns);
            case SELECTION, LIMIT, LIMIT_WITH_TIES, DISTINCT_ON, SAMPLE, PROJECT_SET ->
                !exact && isPoor() && moveTo(((UnaryNode) source).input(), columns);
            default -> source instanceof JoinNode join && !(join instanceof NameJoinNode) && intoASide(join, exact);
        };
    }

    /** A side that is padded lacks the NULLs. */
    private boolean intoASide(JoinNode join, boolean exact) {
        boolean keepsEveryLeftRow = join.padsRight() && !join.padsLeft();
        if (!keepsEveryLeftRow && (exact || !(join instanceof ProductNode || isPoor()))) {
            return false;
        }
        if (join.kind() != Kind.SEMI_JOIN
                && join.kind() != Kind.ANTI_JOIN
                && !Collections.disjoint(join.right().heading(), columns)) {
            return !join.padsRight() && join.kind() != Kind.LATERAL_JOIN && moveTo(join.right(), columns);
        }
        if (join.padsLeft()) {
            return false;
        }
        source = join.left();
        return true;
    }

    private boolean moveTo(RelNode input, List<Column> beneath) {
        if (!input.heading().containsAll(beneath)) {
            return false;
        }
        source = input;
        columns = beneath;
        return true;
    }

    private boolean isPoor() {
        return source.size() > LARGE || !source.freeColumns().isEmpty() || unrepeatable(false) != null;
    }

    /** {@code computedWhole} says that no engine can spare itself a row of the source on which it would fail. */
    private @Nullable Reason unrepeatable(boolean computedWhole) {
        if (source.size() > LARGEST) {
            return Budget.SPENT;
        }
        return Reason.either(
                Reason.either(Copies.repeatable(source), computedWhole ? null : Gates.cannotFail(source)),
                unnester.readsWorkingTable(source) ? () -> "a recursion's step may read its rows only once" : null);
    }
}
