package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_005;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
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
import com.darkcollective.relix.optimizer.internal.precondition.HeadingBudget;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * JOIN-005: {@code σ c IS NULL (A ⟕ B) ≡ A ▷ B}, with NULLs for B's columns, when c is one of those and is not NULL in
 * any match: B never has it NULL, or the condition rejects that. Likewise for ⟖.
 */
final class AntiJoinPass {
    private static final KindSet OUTER_JOINS = KindSet.of(Kind.LEFT_OUTER_JOIN, Kind.RIGHT_OUTER_JOIN);

    private AntiJoinPass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        if (!trace.isOn(JOIN_005) || !plan.contains(Kind.NULL_TEST)) {
            return plan;
        }
        HeadingBudget headings = new HeadingBudget();
        return new BottomUpRewrite(OUTER_JOINS) {
            @Override
            protected RelNode visit(RelNode node) {
                if (!(node instanceof SelectionNode filter && filter.input() instanceof ConditionalJoinNode join)
                        || join.padsLeft() == join.padsRight()) {
                    return node;
                }
                List<Predicate> conjuncts = new ArrayList<>(Predicates.conjuncts(filter.predicate()));
                for (int i = 0; i < conjuncts.size(); i++) {
                    if (keepsOnlyPadding(conjuncts.get(i), join, schemas.properties()) && headings.allows(join)) {
                        Predicate test = conjuncts.remove(i);
                        trace.fired(JOIN_005, test, () -> Brief.of(join) + " under " + Brief.of(test) + " became ▷");
                        RelNode padded = padded(join, schemas.columns());
                        replaceColumns(join.heading(), padded.declaredColumns());
                        Predicate rest = Substitution.byPosition(join.heading(), padded.declaredColumns())
                                .in(Predicates.and(conjuncts));
                        return conjuncts.isEmpty() ? padded : new SelectionNode(rest, padded, filter.location());
                    }
                }
                return node;
            }
        }.rewrite(plan);
    }

    private static boolean keepsOnlyPadding(Predicate conjunct, ConditionalJoinNode join, PropertyDeriver properties) {
        RelNode optional = join.padsRight() ? join.right() : join.left();
        return conjunct instanceof NullPredicate test
                && !test.isNegated()
                && test.value() instanceof AttributeOperand column
                && optional.heading().contains(column.column())
                && (NullRejection.rejects(join.condition(), Set.of(column.column()))
                        || properties.isNotNull(optional, column));
    }

    private static RelNode padded(ConditionalJoinNode join, ColumnFactory factory) {
        RelNode kept = join.padsRight() ? join.left() : join.right();
        RelNode optional = join.padsRight() ? join.right() : join.left();
        Set<Column> missing = new HashSet<>(optional.heading());
        List<Column> heading = join.heading();
        SourceLocation at = join.location();
        return new ProjectionNode(
                Lists.map(
                        heading,
                        column -> missing.contains(column)
                                ? new LiteralOperand(null, column.type(), at)
                                : new AttributeOperand(column, at)),
                Lists.map(heading, column -> missing.contains(column) ? factory.copy(column) : column),
                new AntiJoinNode(kept, join.condition(), optional, at),
                at);
    }
}
