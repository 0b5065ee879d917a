package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_009;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.precondition.Bound;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A CHECK is true or unknown of each row, so a filter is empty only if it makes one false: NULL passes a CHECK. */
public final class ContradictedCheck extends LocalRule<ContradictedCheck.Clash> {
    protected record Clash(SelectionNode filter, Predicate check) {}

    /** The most pairs of a filter's and a constraint's nodes that are worth comparing. */
    private static final long MOST_PAIRS = 100_000;

    public ContradictedCheck() {
        super(PRED_009, Kind.SELECTION);
    }

    @Override
    protected @Nullable Clash match(RelNode node, Site site) {
        SelectionNode filter = (SelectionNode) node;
        if (!(filter.input() instanceof RelationNode scan)
                || scan.table().checks().isEmpty()
                || !Lists.any(scan.table().checks(), check -> bearsOn(check, filter))) {
            return null;
        }
        Predicate condition = filter.predicate();
        for (Predicate check : Binder.checksOf(scan)) {
            if ((long) condition.size() * check.size() <= MOST_PAIRS && falsifies(condition, check)) {
                return new Clash(filter, check);
            }
        }
        return null;
    }

    /** Binding a constraint costs far more than seeing that it names none of the filter's columns. */
    private static boolean bearsOn(Check check, SelectionNode filter) {
        Set<String> read = new HashSet<>();
        FreeColumns.forEach(filter.predicate(), column -> read.add(column.name().folded()));
        return Lists.any(
                Trees.nodes(check.condition()),
                node -> node instanceof AttributeOperand named
                        && read.contains(named.column().name().folded()));
    }

    /** Whether {@code check} is false wherever {@code fact} is true. */
    private static boolean falsifies(Operand fact, Operand check) {
        if (fact instanceof InPredicate list) {
            return falsifies(spelledOut(list), check);
        }
        if (fact instanceof OrPredicate) {
            return Lists.all(fact.operands(), part -> falsifies(part, check));
        }
        if (check instanceof OrPredicate) {
            return Lists.all(check.operands(), part -> falsifies(fact, part));
        }
        if (fact instanceof AndPredicate) {
            return Lists.any(fact.operands(), part -> falsifies(part, check));
        }
        if (check instanceof AndPredicate) {
            return Lists.any(check.operands(), part -> falsifies(fact, part));
        }
        if (check instanceof InPredicate list) {
            return falsifies(fact, spelledOut(list));
        }
        Bound known = bound(fact);
        if (check instanceof NullPredicate test && test.operands().get(0) instanceof AttributeOperand tested) {
            return fact instanceof NullPredicate other
                    ? other.isNegated() != test.isNegated()
                            && columnOf(other.operands().get(0)) == tested.column()
                    : !test.isNegated() && known != null && known.column() == tested.column();
        }
        Bound demanded = bound(check);
        return known != null && demanded != null && known.column() == demanded.column() && known.contradicts(demanded);
    }

    private static Predicate spelledOut(InPredicate list) {
        ComparisonOperator operator = list.isNegated() ? ComparisonOperator.NOT_EQUAL : ComparisonOperator.EQUAL;
        List<Predicate> tests = Lists.map(
                list.members(),
                member -> new ComparisonPredicate(operator, list.operands().get(0), member, list.location()));
        return list.isNegated() ? Predicates.and(tests) : Predicates.or(tests);
    }

    /** A constraint has not been simplified, so its constants may still be under casts. */
    private static @Nullable Bound bound(Operand test) {
        if (!(test instanceof ComparisonPredicate comparison)
                || !comparison.operator().isStrict()) {
            return null;
        }
        Column column = columnOf(comparison.left());
        return column != null && uncast(comparison.right()) instanceof LiteralOperand limit && !limit.isNull()
                ? new Bound(column, comparison.operator(), limit)
                : null;
    }

    private static @Nullable Column columnOf(Operand value) {
        return uncast(value) instanceof AttributeOperand read ? read.column() : null;
    }

    /** Passes over the casts that change neither a value nor how it compares. */
    private static Operand uncast(Operand value) {
        if (!(value instanceof CastOperand cast)) {
            return value;
        }
        Type from = cast.value().type();
        Type to = cast.type();
        boolean keeps = (from.isPlainText() && to.isPlainText() && cast.isRelabeling())
                || (from.isInteger() && to.isExactNumeric() && !cast.mayFail());
        return keeps ? uncast(cast.value()) : value;
    }

    @Override
    protected @Nullable Reason gate(Clash clash, Site site) {
        return Gates.deterministic(clash.filter.predicate());
    }

    @Override
    protected RelNode rewrite(Clash clash, Site site) {
        return new SelectionNode(Predicates.FALSE, clash.filter.input(), clash.filter.location());
    }

    @Override
    protected String fired(Clash clash, RelNode result) {
        return Brief.of(clash.filter.predicate()) + " contradicts CHECK (" + Brief.of(clash.check) + ")";
    }
}
