package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_005;

import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AntiJoinNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tested column is not NULL in any match: the optional input never has it NULL, or the condition rejects that. */
public final class PaddingOnlyJoin extends LocalRule<PaddingOnlyJoin.Match> {
    /** A filter over an outer join, and its conjunct that only padded rows pass. */
    protected record Match(SelectionNode filter, Predicate test, ConditionalJoinNode join) {}

    public PaddingOnlyJoin() {
        super(JOIN_005, Kind.SELECTION);
    }

    @Override
    protected boolean mayApplyIn(RelNode plan) {
        return plan.contains(Kind.NULL_TEST)
                && (plan.contains(Kind.LEFT_OUTER_JOIN) || plan.contains(Kind.RIGHT_OUTER_JOIN));
    }

    @Override
    protected @Nullable Match match(RelNode node, Site site) {
        SelectionNode filter = (SelectionNode) node;
        if (!(filter.input() instanceof ConditionalJoinNode join) || join.padsLeft() == join.padsRight()) {
            return null;
        }
        for (Predicate conjunct : Predicates.conjuncts(filter.predicate())) {
            if (conjunct instanceof NullPredicate test
                    && !test.isNegated()
                    && test.value() instanceof AttributeOperand column
                    && optional(join).heading().contains(column.column())
                    && (NullRejection.rejects(join.condition(), Set.of(column.column()))
                            || site.scope().properties().isNotNull(optional(join), column))) {
                return new Match(filter, test, join);
            }
        }
        return null;
    }

    @Override
    protected @Nullable Reason gate(Match match, Site site) {
        return Reason.either(
                Payoff.antiJoin(site.scope().target()), site.scope().budget().listHeading(match.join()));
    }

    @Override
    protected @Nullable String kept(Match match, Site site) {
        return Brief.of(match.join()) + " under " + Brief.of(match.test()) + " stayed an outer join";
    }

    @Override
    protected RelNode rewrite(Match match, Site site) {
        ConditionalJoinNode join = match.join();
        SourceLocation at = join.location();
        Set<Column> missing = new HashSet<>(optional(join).heading());
        List<Column> heading = join.heading();
        RelNode padded = new ProjectionNode(
                Lists.map(
                        heading,
                        column -> missing.contains(column)
                                ? new LiteralOperand(null, column.type(), at)
                                : new AttributeOperand(column, at)),
                Lists.map(
                        heading,
                        column -> missing.contains(column)
                                ? site.scope().columns().copy(column)
                                : column),
                new AntiJoinNode(join.padsRight() ? join.left() : join.right(), join.condition(), optional(join), at),
                at);
        site.replaceColumns(heading, padded.declaredColumns());
        List<Predicate> rest =
                new ArrayList<>(Predicates.conjuncts(match.filter().predicate()));
        rest.removeIf(conjunct -> conjunct == match.test());
        return rest.isEmpty()
                ? padded
                : new SelectionNode(
                        Substitution.byPosition(heading, padded.declaredColumns())
                                .in(Predicates.and(rest)),
                        padded,
                        match.filter().location());
    }

    @Override
    protected String fired(Match match, RelNode result) {
        return Brief.of(match.join()) + " under " + Brief.of(match.test()) + " became ▷";
    }

    @Override
    protected AstNode subject(Match match, RelNode node) {
        return match.test();
    }

    private static RelNode optional(ConditionalJoinNode join) {
        return join.padsRight() ? join.right() : join.left();
    }
}
