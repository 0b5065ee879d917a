package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.property.JoinRegion;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JOIN-009 and JOIN-010 where a row only looks its parent up: in ⋉, ▷, an outer join, EXISTS and IN. */
final class ParentLookups {
    /** The tests of a row that hold just when the lookup finds one, and the rows with all that the tests read. */
    private record Found(List<Predicate> tests, RelNode rows) {}

    private final ReferenceFinder references;

    ParentLookups(ReferenceFinder references) {
        this.references = references;
    }

    RelNode semiJoin(ConditionalJoinNode join) {
        Found found = found(join.right(), Predicates.conjuncts(join.condition()), join.left(), true);
        if (found == null) {
            return join;
        }
        RelNode filtered = JoinRegion.filtered(
                found.rows,
                join.kind() == Kind.SEMI_JOIN
                        ? found.tests
                        : List.of(new NotPredicate(twoValued(found.tests), join.location())));
        return found.rows == join.left() ? filtered : ProjectionNode.keeping(join.heading(), filtered);
    }

    /** For an operator that evaluates its expressions on each row of its input. */
    RelNode subqueries(UnaryNode node) {
        if (!(node instanceof SelectionNode filter)) {
            return node.mapExpressions(item -> inExists(item, node.input()));
        }
        List<Predicate> conjuncts = new ArrayList<>();
        boolean changed = false;
        for (Predicate conjunct : Predicates.conjuncts(filter.predicate())) {
            List<Predicate> tests = asFilter(conjunct, node.input());
            Predicate rest = tests != null || conjunct instanceof ExistsPredicate
                    ? conjunct
                    : Predicates.of(inExists(conjunct, node.input()));
            conjuncts.addAll(tests == null ? List.of(rest) : tests);
            changed |= tests != null || rest != conjunct;
        }
        return changed ? JoinRegion.filtered(node.input(), conjuncts) : node;
    }

    /** IN of a NULL is false or unknown as the parent is empty or not, so it goes only where those are alike. */
    private @Nullable List<Predicate> asFilter(Predicate conjunct, RelNode rows) {
        Found found = null;
        if (conjunct instanceof QuantifiedPredicate in
                && in.quantifier() == Quantifier.ANY
                && in.operator() == ComparisonOperator.EQUAL) {
            SourceLocation at = in.location();
            List<Predicate> equalities = Lists.zip(
                    in.operands(),
                    in.relation().heading(),
                    (value, column) ->
                            new ComparisonPredicate(in.operator(), value, new AttributeOperand(column, at), at));
            found = found(in.relation(), equalities, rows, false);
        } else if (conjunct instanceof ExistsPredicate exists) {
            found = found(exists.relation(), List.of(), rows, false);
        }
        return found == null ? null : found.tests;
    }

    private Operand inExists(Operand expression, RelNode rows) {
        List<Predicate> tests = expression instanceof ExistsPredicate exists ? asFilter(exists, rows) : null;
        if (tests != null) {
            return twoValued(tests);
        }
        return expression.contains(Kind.EXISTS) ? expression.mapOperands(part -> inExists(part, rows)) : expression;
    }

    private static Predicate twoValued(List<Predicate> tests) {
        Predicate all = Predicates.and(tests);
        return Lists.all(tests, NullPredicate.class::isInstance)
                ? all
                : new TruthPredicate(all, Truth.TRUE, false, all.location());
    }

    private @Nullable Found found(RelNode relation, List<Predicate> conjuncts, RelNode rows, boolean mayWiden) {
        PlainScan parent = references.parentIn(relation);
        List<Operand> restated = parent == null ? null : parent.restated(conjuncts);
        if (parent == null || restated == null) {
            return null;
        }
        List<Operand> all = Lists.concat(parent.filters, restated);
        for (KeyReference reference : references.to(parent, all)) {
            List<Predicate> rest = reference.rest(all);
            rest.forEach(conjunct -> reference.close(Gates.pure(conjunct)));
            RelNode wider = reference.supplying(rows, mayWiden);
            if (reference.fires()) {
                return new Found(Lists.concat(reference.nullTests(rows), rest), wider);
            }
        }
        return null;
    }

    /** A row with no parent is padded, so the child stands in only where it is then NULL too. */
    RelNode outerJoin(ConditionalJoinNode join, RelNode kept, RelNode optional, Reads reads) {
        PlainScan parent = references.parentIn(optional);
        if (parent == null || !parent.filters.isEmpty()) {
            return join;
        }
        List<Column> read = optional.heading().stream().filter(reads::has).toList();
        List<Operand> values = parent.restated(Projections.reading(read, join.location()));
        List<Operand> conjuncts = parent.restated(Predicates.conjuncts(join.condition()));
        if (read.isEmpty() || values == null || conjuncts == null) {
            return join;
        }
        for (KeyReference reference : references.to(parent, conjuncts)) {
            Map<Column, Operand> moved = new HashMap<>();
            for (int i = 0; i < read.size(); i++) {
                moved.put(read.get(i), reference.overChild(values.get(i), reads.seeks(read.get(i))));
            }
            RelNode rows = reference.supplying(kept, true);
            boolean padsAlike = conjuncts.size() == 1
                    && reference.readsOnlyTheKey()
                    && Lists.all(
                            values,
                            value -> value instanceof AttributeOperand column
                                    && parent.scan.declaredColumns().contains(column.column()));
            reference.close(references.scope.budget().listHeading(join));
            if (Lists.all(conjuncts, reference::restsOn)
                    && (padsAlike || reference.nullTests(kept).isEmpty())
                    && reference.fires()) {
                return InnerJoins.inPlaceOf(join, rows, moved, reads);
            }
        }
        return join;
    }
}
