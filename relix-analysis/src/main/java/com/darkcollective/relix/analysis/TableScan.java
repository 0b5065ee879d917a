package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a plan asks of one occurrence of a table: the columns that it reads, and the filter that has reached it. */
public final class TableScan {
    private final RelationNode node;
    private final @Nullable Predicate filter;

    private TableScan(RelationNode node, @Nullable Predicate filter) {
        this.node = node;
        this.filter = filter;
    }

    /**
     * The scans of a bound plan, left to right, with those in its subqueries, views and table functions.
     *
     * @throws IllegalArgumentException if the plan is not bound
     */
    public static List<TableScan> in(RelNode plan) {
        if (!plan.isBound()) {
            throw new IllegalArgumentException("only a bound plan has scans; bind or optimize it first");
        }
        return DeepStack.over(plan, () -> {
            List<TableScan> scans = new ArrayList<>();
            SelectionNode above = null;
            // An operator with one input is followed at once by that input.
            for (RelNode operator : Trees.operators(plan)) {
                if (operator instanceof RelationNode scan) {
                    scans.add(new TableScan(scan, above == null ? null : atTheScan(above)));
                }
                if (operator instanceof SelectionNode selection) {
                    above = selection;
                } else if (!onlyRenamesOrDrops(operator)) {
                    above = null;
                }
            }
            return List.copyOf(scans);
        });
    }

    private static boolean onlyRenamesOrDrops(RelNode operator) {
        return operator instanceof RenameNode
                || (operator instanceof ProjectionNode projection
                        && IntStream.range(0, projection.declaredColumns().size())
                                .allMatch(projection::passesThrough));
    }

    private static Predicate atTheScan(SelectionNode selection) {
        Predicate filter = selection.predicate();
        for (RelNode below = selection.input(); below instanceof UnaryNode between; below = between.input()) {
            if (between instanceof RenameNode) {
                List<Column> old = Lists.map(between.expressions(), each -> ((AttributeOperand) each).column());
                filter = Substitution.byPosition(between.declaredColumns(), old).in(filter);
            }
        }
        return filter;
    }

    /** The leaf of the plan, which has the alias and the place in the text. */
    public RelationNode node() {
        return node;
    }

    public Table table() {
        return node.table();
    }

    /** The columns that the plan reads, the filter's among them. Each has the name of one of the table's. */
    public List<Column> columns() {
        return node.declaredColumns();
    }

    /**
     * The condition of the σ directly over the scan, in terms of its {@link #columns()}; only renaming and the dropping
     * of columns may lie between. It may also hold parameters and subqueries, and within a correlated subquery it may
     * read the enclosing query's columns, which {@link Predicate#freeColumns()} shows.
     */
    public Optional<Predicate> filter() {
        return Optional.ofNullable(filter);
    }

    /**
     * A plan that the table's source can answer alone: the scan, under the conjuncts of the filter that read nothing else
     * and are {@linkplain Predicate#isPure() pure}. It gives every row that the query needs, and perhaps more, so the
     * {@link #filter()} must still be applied. If no column is read, it has one constant, since SQL needs a column.
     */
    public RelNode toPlan() {
        Set<Column> own = Set.copyOf(columns());
        // One that may fail is left out because the query might never have run this scan, as under a CASE.
        List<Predicate> kept = filter().map(Predicates::conjuncts).orElse(List.of()).stream()
                .filter(conjunct -> conjunct.isPure()
                        && !conjunct.containsAny(KindSet.SUBQUERIES)
                        && own.containsAll(conjunct.freeColumns()))
                .toList();
        RelNode rows = kept.isEmpty() ? node : new SelectionNode(Predicates.and(kept), node, node.location());
        if (!own.isEmpty()) {
            return rows;
        }
        Column one = new ColumnFactory().create(null, Name.of("one"), Type.INTEGER);
        return new ProjectionNode(List.of(LiteralOperand.of(1)), List.of(one), rows, node.location());
    }

    /** The scan and its filter, in the notation. */
    @Override
    public String toString() {
        return (filter == null ? node : new SelectionNode(filter, node, node.location())).toString();
    }
}
