package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_002;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * SUB-001: the correlated conjuncts of an EXISTS are the condition of a ⋉, and {@code x = ANY {B}} adds {@code x = B.y}.
 *
 * <p>SUB-002: {@code ¬EXISTS} gives ▷ likewise. {@code x ≠ ALL {B}} is spoilt by any row for which {@code x = B.y} is
 * not false, unknown included, so that is its condition unless neither side can be NULL.
 */
final class SemiJoins {
    private SemiJoins() {}

    /** The join that filters {@code input} as a conjunct does, or null if there is none. */
    static @Nullable RelNode of(Predicate conjunct, RelNode input, @Nullable Reason sorted, Decorrelator decorrelator) {
        Predicate test = test(conjunct);
        if (!(test instanceof Subquery subquery)) {
            return null;
        }
        boolean anti = isAnti(conjunct);
        OptimizationCode code = anti ? SUB_002 : SUB_001;
        RelNode relation = subquery.relation();
        if (!decorrelator.trace.isOn(code)) {
            return null;
        }
        Set<Column> correlated = decorrelator.correlation(relation);
        Reason closed = Reason.either(PulledUp.gate(test), sorted);
        PulledUp pulled = closed == null ? PulledUp.of(relation, correlated, true) : null;
        List<Predicate> conditions = new ArrayList<>();
        if (pulled != null) {
            conditions.addAll(pulled.conditions());
            boolean hashable = false;
            if (test instanceof QuantifiedPredicate quantified) {
                Predicate compared = comparison(quantified, input, decorrelator.scope.properties());
                conditions.add(compared);
                hashable = Lists.all(
                        Predicates.conjuncts(compared),
                        part -> part instanceof ComparisonPredicate field
                                && field.operator() == ComparisonOperator.EQUAL);
            }
            closed = decorrelator.costs.ofSemiJoin(decorrelator.holder, subquery, pulled, anti, hashable);
        } else if (closed == null) {
            closed = PulledUp.stuck(relation, correlated);
        }
        if (!decorrelator.trace.admits(code, test, () -> Brief.of(test) + " stayed a subquery", closed)
                || pulled == null) {
            return null;
        }
        decorrelator.trace.fired(code, conjunct, () -> "turned " + Brief.of(conjunct) + " into " + (anti ? "▷" : "⋉"));
        return ConditionalJoinNode.of(
                anti ? Kind.ANTI_JOIN : Kind.SEMI_JOIN,
                input,
                Predicates.and(conditions),
                pulled.relation(),
                conjunct.location());
    }

    /** A conjunct, but for the negation of an EXISTS. */
    static Predicate test(Predicate conjunct) {
        return conjunct instanceof NotPredicate not && not.operand() instanceof ExistsPredicate exists
                ? exists
                : conjunct;
    }

    static boolean isAnti(Predicate conjunct) {
        return conjunct instanceof NotPredicate
                || (conjunct instanceof QuantifiedPredicate quantified && quantified.quantifier() == Quantifier.ALL);
    }

    /** What makes a row a witness of ANY, or a counterexample to ALL. */
    static Predicate comparison(QuantifiedPredicate quantified, RelNode input, PropertyDeriver properties) {
        boolean all = quantified.quantifier() == Quantifier.ALL;
        ComparisonOperator operator = all ? quantified.operator().negated() : quantified.operator();
        SourceLocation at = quantified.location();
        List<Column> heading = quantified.relation().heading();
        List<Predicate> fields = new ArrayList<>();
        for (int i = 0; i < heading.size(); i++) {
            Operand value = quantified.operands().get(i);
            Operand column = new AttributeOperand(heading.get(i), at);
            Predicate field = new ComparisonPredicate(operator, value, column, at);
            boolean canBeUnknown =
                    all && !(properties.isNotNull(input, value) && properties.isNotNull(quantified.relation(), column));
            fields.add(canBeUnknown ? new TruthPredicate(field, Truth.FALSE, true, at) : field);
        }
        return operator == ComparisonOperator.NOT_EQUAL ? Predicates.or(fields) : Predicates.and(fields);
    }
}
