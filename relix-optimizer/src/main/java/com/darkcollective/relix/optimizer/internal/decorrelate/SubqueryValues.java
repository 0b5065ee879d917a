package com.darkcollective.relix.optimizer.internal.decorrelate;

import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_004;
import static com.darkcollective.relix.optimizer.OptimizationCode.SUB_005;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.precondition.Copies;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SUB-004 and SUB-005: gives some rows the values of their subqueries as columns, each by a ⟕ that finds at most one row. */
final class SubqueryValues {
    private final Unnester unnester;
    private final RelNode input;
    private final @Nullable Reason sorted;
    private final java.util.function.Predicate<Operand> isOurs;
    private final Set<Column> added = new HashSet<>();
    private RelNode joined;

    /** It takes the subqueries that {@code isOurs} accepts. */
    SubqueryValues(
            RelNode input, @Nullable Reason sorted, java.util.function.Predicate<Operand> isOurs, Unnester unnester) {
        this.unnester = unnester;
        this.input = input;
        this.sorted = sorted;
        this.isOurs = isOurs;
        this.joined = input;
    }

    /**
     * How an expression is used.
     *
     * @param share roughly which share of the rows evaluate it, or 0 if that is not known
     * @param needed whether all do, on any engine
     * @param filters whether unknown counts as false
     */
    record Place(double share, boolean needed, boolean filters) {}

    /** The input, with a join for each subquery that has been replaced. */
    RelNode joined() {
        return joined;
    }

    Operand replaceIn(Operand expression, Place place) {
        if (!expression.containsAny(KindSet.SUBQUERIES)) {
            return expression;
        }
        List<Operand> parts = new ArrayList<>();
        boolean logical = expression instanceof AndPredicate || expression instanceof OrPredicate;
        boolean strict = expression instanceof ComparisonPredicate
                || expression instanceof ArithmeticOperand
                || expression instanceof CastOperand;
        double share = place.share();
        for (Operand part : expression.operands()) {
            boolean tested = expression instanceof CaseOperand choice
                    && parts.size() % 2 == 0
                    && parts.size() < 2 * choice.branches();
            parts.add(replaceIn(
                    part, new Place(share, place.needed() && strict, tested || (logical && place.filters()))));
            if (ScalarAggregates.shortCircuits(expression)) {
                share = expression instanceof OrPredicate
                        ? share * unnester.costs.failing(input, Predicates.of(part))
                        : 0;
            }
        }
        Iterator<Operand> replacements = parts.iterator();
        Operand replaced = expression.mapOperands(part -> replacements.next());
        if (!(replaced instanceof Subquery subquery)
                || !isOurs.test(expression)
                || unnester.correlation(replaced.freeColumns()).isEmpty()) {
            return replaced;
        }
        Attached done = replaced instanceof ScalarSubquery scalar
                ? unnester.attempt(
                        SUB_005, replaced, "a join to its value for each outer key", () -> scalar(scalar, place))
                : unnester.attempt(
                        SUB_004, replaced, "a join that marks the rows that pass", () -> test(subquery, place));
        if (done == null) {
            return replaced;
        }
        joined = done.rows();
        FreeColumns.forEach(done.value(), added::add);
        return done.value();
    }

    private record Attached(RelNode rows, Operand value) {}

    private DependentJoin over(RelNode relation, boolean needed) {
        Stuck.unlessOpen(Reason.either(sorted, unnester.scope.budget().listHeading(input)));
        return new DependentJoin(
                Collections.disjoint(added, relation.freeColumns()) ? input : joined, relation, needed, unnester);
    }

    private Attached scalar(ScalarSubquery subquery, Place place) {
        RelNode relation = subquery.relation();
        DependentJoin join = over(relation, place.needed());
        Operand value = new AttributeOperand(relation.heading().get(0), subquery.location());
        RelNode rows = join.attach(joined, relation);
        if (!KeyedGroups.hasOneRow(relation)
                && subquery.mayFail()
                && !unnester.scope.properties().hasAtMostOneRow(relation)
                && !unnester.scope.properties().matchesAtMostOnce((JoinNode) rows, JoinSides.Side.RIGHT)) {
            throw new Stuck(() -> "it may give two rows, which is an error that a join would not raise");
        }
        Stuck.unlessOpen(unnester.costs.ofKeyed(unnester.holder, relation, join.equated, place.share() < 1 ? 0 : 1));
        return new Attached(rows, value);
    }

    private Attached test(Subquery test, Place place) {
        RelNode relation = test.relation();
        Stuck.unlessOpen(PulledUp.gate((Operand) test));
        if (!(test instanceof QuantifiedPredicate quantified)) {
            Attached found = counts(joined, relation, List.of(count(null)), place);
            return new Attached(found.rows(), Terms.isPresent(found.value()));
        }
        // ALL is the negation of ANY with the opposite comparison.
        boolean all = quantified.quantifier() == Quantifier.ALL;
        ComparisonOperator operator = all ? quantified.operator().negated() : quantified.operator();
        List<Operand> sought = quantified.operands();
        List<Operand> values = Terms.read(relation.heading());
        List<Predicate> fields = Lists.zip(sought, values, (left, right) -> Terms.compare(left, operator, right));
        Predicate witness = operator == ComparisonOperator.NOT_EQUAL ? Predicates.or(fields) : Predicates.and(fields);
        PropertyDeriver properties = unnester.scope.properties();
        boolean twoValued = (place.filters() && !all)
                || !operator.isStrict()
                || (Lists.all(sought, value -> properties.isNotNull(joined, value))
                        && Lists.all(values, value -> properties.isNotNull(relation, value)));
        Attached found;
        Predicate unknown = null;
        if (twoValued || (sought.size() == 1 && Copies.repeatable(relation) == null)) {
            found = operator == ComparisonOperator.EQUAL
                            && Lists.all(
                                    fields,
                                    field -> hasOneEquality(
                                            field.operands().get(0).type(),
                                            field.operands().get(1).type()))
                    ? member(relation, fields, place)
                    : counts(joined, Terms.filter(List.of(witness), relation), List.of(count(null)), place);
            if (!twoValued) {
                // With no witness, it is unknown if there are rows, and a NULL on either side.
                RelNode again = Copies.of(relation, unnester.scope.columns());
                Predicate isNull = new NullPredicate(Terms.read(again.heading().get(0)), false, again.location());
                Attached sizes = counts(found.rows(), again, List.of(count(isNull), count(null)), place);
                unknown = Predicates.or(List.of(
                        isPositive(sizes.value()),
                        Predicates.and(List.of(
                                new NullPredicate(sought.get(0), false, again.location()),
                                isPositive(second(sizes))))));
                found = new Attached(sizes.rows(), found.value());
            }
        } else {
            Predicate possible = new TruthPredicate(witness, Truth.FALSE, true, witness.location());
            found = counts(
                    joined, Terms.filter(List.of(possible), relation), List.of(count(witness), count(null)), place);
            unknown = isPositive(second(found));
        }
        SourceLocation at = quantified.location();
        return new Attached(
                found.rows(),
                unknown == null
                        ? new NullPredicate(found.value(), !all, at)
                        : Predicates.of(new CaseOperand(
                                List.of(
                                        isPositive(found.value()),
                                        LiteralOperand.of(!all),
                                        unknown,
                                        new LiteralOperand(null, Type.BOOLEAN, at),
                                        LiteralOperand.of(all)),
                                Type.BOOLEAN,
                                at)));
    }

    /** Whether values of the first type equal those of the second just as these equal each other. */
    private static boolean hasOneEquality(Type sought, Type value) {
        return KeyGates.hasEquality(value)
                && (sought.equals(value)
                        || (sought.isExactNumeric() && value.isExactNumeric())
                        || (sought.isPlainText() && value.isPlainText()));
    }

    /** The values that are sought need be no keys, since each finds at most one of the distinct rows. */
    private Attached member(RelNode relation, List<Predicate> equalities, Place place) {
        Column count = unnester.column("matches", Type.BIGINT);
        AggregationNode groups = new AggregationNode(
                Lists.concat(Terms.read(relation.heading()), List.of(count(null))),
                Lists.concat(relation.heading(), List.of(count)),
                List.of(),
                relation,
                relation.location());
        return new Attached(joinTo(joined, groups, equalities, place), Terms.read(count));
    }

    /** Gives the first of some counts over a relation's rows. Where it is correlated and has none, they are NULL. */
    private Attached counts(RelNode rows, RelNode relation, List<Operand> calls, Place place) {
        List<Column> columns = Lists.map(calls, call -> unnester.column("matches", Type.BIGINT));
        AggregationNode totals = new AggregationNode(calls, columns, List.of(), relation, relation.location());
        return new Attached(joinTo(rows, totals, List.of(), place), Terms.read(columns.get(0)));
    }

    private static Operand second(Attached counts) {
        return Terms.read(((JoinNode) counts.rows()).right().declaredColumns().get(1));
    }

    private RelNode joinTo(RelNode rows, AggregationNode groups, List<Predicate> conditions, Place place) {
        DependentJoin join = over(groups, false);
        DependentJoin.Keyed own = unnester.correlation(groups).isEmpty()
                ? new DependentJoin.Keyed(groups, List.of())
                : join.groups.grouped(groups);
        Stuck.unlessOpen(unnester.costs.ofKeyed(unnester.holder, groups.input(), join.equated, place.share()));
        return join.join(Kind.LEFT_OUTER_JOIN, rows, own, conditions);
    }

    private static Operand count(@Nullable Predicate filter) {
        return Terms.counting(Aggregates.COUNT, List.of(), filter);
    }

    private static Predicate isPositive(Operand count) {
        return Terms.compare(count, ComparisonOperator.GREATER, Terms.number(0));
    }
}
