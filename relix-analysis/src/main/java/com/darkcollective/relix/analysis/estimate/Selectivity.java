package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The share of a relation's rows for which a condition is true, and what is left of its columns. */
final class Selectivity {
    /** The rows that pass, and their share, which may be less than one row's. */
    record Filtered(double share, Estimate rows) {}

    /** Conditions on one table tend to agree, so each counts this much of the next more selective one, as an exponent. */
    private static final double DAMPING = 0.75;

    private static final double EVEN_ODDS = 0.5;

    private final Function<RelNode, Estimate> relations;

    Selectivity(Function<RelNode, Estimate> relations) {
        this.relations = relations;
    }

    /** The tests of one column are applied in turn, so two bounds make one range and a repeated test counts once. */
    Filtered filter(Estimate input, List<Predicate> conjuncts) {
        if (conjuncts.isEmpty()) {
            return new Filtered(1, input);
        }
        Estimate narrowed = input;
        Map<Column, Double> byColumn = new LinkedHashMap<>();
        List<Equality> equalities = new ArrayList<>();
        List<Double> shares = new ArrayList<>();
        for (Predicate conjunct : conjuncts) {
            Equality equality = Equality.of(conjunct, input);
            if (equality != null) {
                equalities.add(equality);
                continue;
            }
            Restriction restriction = Restriction.of(conjunct, narrowed);
            Column column = restriction == null ? null : input.columnOf(restriction.subject());
            if (restriction != null && column != null) {
                byColumn.merge(input.columns().representative(column), restriction.share(), (a, b) -> a * b);
                narrowed = narrowed.with(narrowed.columns().with(column, restriction.passed()));
            } else {
                shares.add(restriction == null ? ofCompound(conjunct, input) : restriction.share());
            }
        }
        shares.addAll(byColumn.values());
        double share = damped(shares);
        double kept = Math.max(share, 1 / input.rows());
        ColumnEstimates columns = input.columns().after(Flow.keeping(kept));
        for (Map.Entry<Column, Double> own : byColumn.entrySet()) {
            Flow others = Flow.keeping(own.getValue() > kept ? kept / own.getValue() : 1);
            columns = columns.with(own.getKey(), narrowed.of(own.getKey()).after(others));
        }
        Estimate passed = new Estimate(input.rows() * share, input.unfiltered(), input.isMeasured(), columns);
        if (equalities.isEmpty()) {
            return new Filtered(share, passed);
        }
        Equality.Applied equal = Equality.applyAll(equalities, passed);
        Estimate resized = passed.resized(passed.rows() * equal.selectivity());
        return new Filtered(share * equal.selectivity(), equal.recordedIn(resized));
    }

    private static double damped(List<Double> shares) {
        Collections.sort(shares);
        double product = 1;
        double weight = 1;
        for (double share : shares) {
            product *= Math.pow(share, weight);
            weight *= DAMPING;
        }
        return product;
    }

    double of(Predicate condition, Estimate input) {
        return filter(input, Predicates.conjuncts(condition)).share();
    }

    private double ofCompound(Predicate test, Estimate input) {
        return Figures.share(
                switch (test.kind()) {
                    case OR -> ofAny((OrPredicate) test, input);
                    case NOT -> ofNegation(((NotPredicate) test).operand(), input);
                    case TRUTH_TEST -> ofTruth((TruthPredicate) test, input);
                    case COMPARISON -> ofComparison((ComparisonPredicate) test, input);
                    case EXISTS -> ofExists(((ExistsPredicate) test).relation(), input);
                    case QUANTIFIED -> ofQuantified((QuantifiedPredicate) test, input);
                    case VALUE_PREDICATE ->
                        ((ValuePredicate) test).value() instanceof LiteralOperand literal
                                ? (Boolean.TRUE.equals(literal.value()) ? 1 : 0)
                                : Restriction.GUESS;
                    default -> Restriction.GUESS;
                });
    }

    /** Tests of one column are taken to exclude each other, and others to be independent. */
    private double ofAny(OrPredicate test, Estimate input) {
        double sum = 0;
        double none = 1;
        for (Predicate part : test.parts()) {
            double share = of(part, input);
            sum += share;
            none *= 1 - share;
        }
        return test.freeColumns().size() == 1 && !test.containsAny(KindSet.SUBQUERIES) ? sum : 1 - none;
    }

    private double ofNegation(Predicate test, Estimate input) {
        double holds = of(test, input);
        if (test instanceof Subquery) {
            return Pairing.unmatched(holds);
        }
        boolean isStrict = test instanceof ComparisonPredicate comparison
                ? comparison.operator().isStrict()
                : test instanceof InPredicate || test instanceof LikePredicate || test instanceof ValuePredicate;
        return (isStrict ? input.of(test.operands().get(0)).present() : 1) - holds;
    }

    private double ofTruth(TruthPredicate test, Estimate input) {
        double share = switch (test.truth()) {
            case TRUE -> of(test.tested(), input);
            case FALSE -> ofNegation(test.tested(), input);
            case UNKNOWN -> ColumnEstimate.FEW_NULLS;
        };
        return test.isNegated() ? 1 - share : share;
    }

    private static double ofComparison(ComparisonPredicate test, Estimate input) {
        if (input.isFixed(test)) {
            return EVEN_ODDS;
        }
        ColumnEstimate left = input.of(test.left());
        ColumnEstimate right = input.of(test.right());
        return switch (test.operator()) {
            case EQUAL, NOT_DISTINCT -> Match.of(left, right).selectivity();
            case NOT_EQUAL -> differing(left.present() * right.present(), left, right);
            case DISTINCT -> differing(1, left, right);
            default -> left.present() * right.present() * Restriction.GUESS;
        };
    }

    /** Nobody asks whether two values differ unless they can. */
    private static double differing(double comparable, ColumnEstimate left, ColumnEstimate right) {
        return Math.max(comparable - Match.of(left, right).selectivity(), comparable * EVEN_ODDS);
    }

    /** A subquery whose top filter holds its correlation is a semi-join. */
    private double ofExists(RelNode subquery, Estimate input) {
        RelNode rows = subquery;
        List<Predicate> conjuncts = new ArrayList<>();
        while (rows instanceof ProjectionNode || rows instanceof SelectionNode) {
            if (rows instanceof SelectionNode selection) {
                conjuncts.addAll(Predicates.conjuncts(selection.predicate()));
            }
            rows = ((UnaryNode) rows).input();
        }
        return conjuncts.isEmpty() || !rows.freeColumns().isEmpty()
                ? EVEN_ODDS
                : new Pairing(input, relations.apply(rows), conjuncts, this).matchedOnLeft();
    }

    private double ofQuantified(QuantifiedPredicate test, Estimate input) {
        boolean isAll = test.quantifier() == Quantifier.ALL;
        ComparisonOperator operator = isAll ? test.operator().negated() : test.operator();
        if (operator != ComparisonOperator.EQUAL
                || !test.relation().freeColumns().isEmpty()) {
            return EVEN_ODDS;
        }
        List<Column> heading = test.relation().heading();
        List<Predicate> equalities = new ArrayList<>();
        for (int i = 0; i < test.operands().size(); i++) {
            Operand member = new AttributeOperand(heading.get(i), test.location());
            equalities.add(new ComparisonPredicate(operator, test.operands().get(i), member, test.location()));
        }
        double matched = new Pairing(input, relations.apply(test.relation()), equalities, this).matchedOnLeft();
        return isAll ? Pairing.unmatched(matched) : matched;
    }
}
