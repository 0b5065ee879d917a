package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.LATERAL_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_003;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.optimizer.internal.precondition.HeadingBudget;
import com.darkcollective.relix.optimizer.internal.precondition.RowOrder;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Walks a plan bottom-up, so that a subquery's own subqueries have become joins before it is tried. */
public final class Decorrelator extends ScopedRewrite {
    private static final KindSet CORRELATING =
            KindSet.of(Kind.EXISTS, Kind.QUANTIFIED, Kind.SCALAR_SUBQUERY, Kind.LATERAL_JOIN);

    final Trace trace;
    private final SchemaAnnotations schemas;
    private final HeadingBudget headings = new HeadingBudget();
    private final Set<String> sortedWiths = new HashSet<>();

    public Decorrelator(SchemaAnnotations schemas, Trace trace) {
        super(CORRELATING);
        this.schemas = schemas;
        this.trace = trace;
    }

    PropertyDeriver properties() {
        return schemas.properties();
    }

    ColumnFactory columns() {
        return schemas.columns();
    }

    /** The columns that a relation reads from the operator that holds it, and not from further out. */
    Set<Column> correlation(RelNode relation) {
        Set<Column> read = new HashSet<>(relation.freeColumns());
        read.removeIf(outer()::contains);
        return read;
    }

    @Override
    public RelNode rewrite(RelNode original) {
        if (!canMatch(original)) {
            return original;
        }
        if (original instanceof WithNode with && keepsAnOrder(with.definition())) {
            sortedWiths.add(with.name().folded());
        }
        RelNode node = inSubqueries(inChildren(original));
        return switch (node.kind()) {
            case SELECTION -> filter((SelectionNode) node);
            case PROJECTION -> withAggregatesJoined((UnaryNode) node);
            case LATERAL_JOIN -> lateral((LateralJoinNode) node);
            default -> node;
        };
    }

    /** The conjuncts keep their order, each becoming a join or staying a filter. */
    private RelNode filter(SelectionNode filter) {
        if (!filter.predicate().containsAny(KindSet.SUBQUERIES) || keepsAnOrder(filter.input())) {
            return filter;
        }
        RelNode plan = filter.input();
        List<Predicate> waiting = new ArrayList<>();
        boolean changed = false;
        for (Predicate conjunct : Predicates.conjuncts(filter.predicate())) {
            if (conjunct.containsAny(KindSet.SUBQUERIES)) {
                RelNode input = filtered(waiting, plan, filter);
                RelNode semi = SemiJoins.of(conjunct, input, this);
                RelNode alone = new SelectionNode(conjunct, input, filter.location());
                RelNode joined = semi != null ? semi : withAggregatesJoined((UnaryNode) alone);
                if (joined != alone) {
                    plan = joined;
                    waiting.clear();
                    changed = true;
                    continue;
                }
            }
            waiting.add(conjunct);
        }
        return changed ? filtered(waiting, plan, filter) : filter;
    }

    private static RelNode filtered(List<Predicate> conjuncts, RelNode input, SelectionNode model) {
        return conjuncts.isEmpty() ? input : new SelectionNode(Predicates.and(conjuncts), input, model.location());
    }

    private RelNode withAggregatesJoined(UnaryNode node) {
        if (!trace.isOn(SUB_003) || !node.contains(Kind.SCALAR_SUBQUERY) || keepsAnOrder(node.input())) {
            return node;
        }
        ScalarAggregates aggregates = new ScalarAggregates(node.input(), this);
        RelNode replaced = ((UnaryNode) node.mapExpressions(aggregates::replaceIn)).withInput(aggregates.joined());
        return (replaced == node || node instanceof ProjectionNode)
                ? replaced
                : ProjectionNode.keeping(node.heading(), replaced);
    }

    /** Whether a relation's rows come in the order of a τ, which a join would lose. */
    private boolean keepsAnOrder(RelNode relation) {
        return RowOrder.isSorted(relation, sortedWiths);
    }

    /** LATERAL-002: {@code A LATERAL σ p (B) ≡ A ⨝ p B}, when only p reads A. An outer lateral gives ⟕. */
    private RelNode lateral(LateralJoinNode lateral) {
        Set<Column> correlated = correlation(lateral.right());
        PulledUp pulled = trace.isOn(LATERAL_002) && !correlated.isEmpty() && !keepsAnOrder(lateral)
                ? PulledUp.of(lateral.right(), correlated, false)
                : null;
        if (pulled == null || !headings.allows(lateral)) {
            return lateral;
        }
        Predicate condition = Predicates.and(pulled.conditions());
        trace.fired(LATERAL_002, lateral, () -> "turned a LATERAL into a join on " + Brief.of(condition));
        RelNode join = ConditionalJoinNode.of(
                lateral.isOuter() ? Kind.LEFT_OUTER_JOIN : Kind.THETA_JOIN,
                lateral.left(),
                condition,
                pulled.relation(),
                lateral.location());
        return pulled.relation().heading().size() == lateral.right().heading().size()
                ? join
                : ProjectionNode.keeping(lateral.heading(), join);
    }
}
