package com.darkcollective.relix.ast.build;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.ComputingNode;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression under construction. It is immutable, and {@link Plans} says what an {@code Object} may be. */
public final class Expression extends Item {
    Expression(Operand value) {
        super(value, ComputingNode.UNNAMED);
    }

    public Operand build() {
        return value;
    }

    public Item as(String name) {
        return new Item(value, Plans.named(name));
    }

    /** Ascending, with NULLs last. */
    public SortKey asc() {
        return new SortKey(value, SortOrder.ASCENDING_NULLS_LAST);
    }

    /** Descending, with NULLs last. */
    public SortKey desc() {
        return new SortKey(value, SortOrder.DESCENDING_NULLS_LAST);
    }

    public Expression eq(@Nullable Object other) {
        return compare(ComparisonOperator.EQUAL, other);
    }

    public Expression ne(@Nullable Object other) {
        return compare(ComparisonOperator.NOT_EQUAL, other);
    }

    public Expression lt(@Nullable Object other) {
        return compare(ComparisonOperator.LESS, other);
    }

    public Expression le(@Nullable Object other) {
        return compare(ComparisonOperator.LESS_OR_EQUAL, other);
    }

    public Expression gt(@Nullable Object other) {
        return compare(ComparisonOperator.GREATER, other);
    }

    public Expression ge(@Nullable Object other) {
        return compare(ComparisonOperator.GREATER_OR_EQUAL, other);
    }

    public Expression compare(ComparisonOperator operator, @Nullable Object other) {
        return new Expression(new ComparisonPredicate(operator, value, operand(other), NONE));
    }

    public Expression compare(ComparisonOperator operator, Quantifier quantifier, Relation subquery) {
        return new Expression(new QuantifiedPredicate(List.of(value), operator, quantifier, subquery.build(), NONE));
    }

    public Expression in(Relation subquery) {
        return compare(ComparisonOperator.EQUAL, Quantifier.ANY, subquery);
    }

    public Expression in(Collection<?> members) {
        return in(members.toArray());
    }

    public Expression in(@Nullable Object... members) {
        return new Expression(new InPredicate(value, operands(members), false, NONE));
    }

    /** A pattern with no escape character. */
    public Expression like(Object pattern) {
        return new Expression(new LikePredicate(value, operand(pattern), "", false, false, NONE));
    }

    public Expression isNull() {
        return new Expression(new NullPredicate(value, false, NONE));
    }

    public Expression isNotNull() {
        return new Expression(new NullPredicate(value, true, NONE));
    }

    public Expression is(Truth truth) {
        return new Expression(new TruthPredicate(value, truth, false, NONE));
    }

    /** One flat conjunction of this and the others. Give a long one all its parts at once, as each call copies them. */
    public Expression and(Expression... others) {
        return new Expression(Predicates.and(followedBy(others)));
    }

    /** One flat disjunction of this and the others. */
    public Expression or(Expression... others) {
        return new Expression(Predicates.or(followedBy(others)));
    }

    public Expression plus(@Nullable Object other) {
        return apply(ArithmeticOperator.ADD, other);
    }

    public Expression minus(@Nullable Object other) {
        return apply(ArithmeticOperator.SUBTRACT, other);
    }

    public Expression times(@Nullable Object other) {
        return apply(ArithmeticOperator.MULTIPLY, other);
    }

    public Expression dividedBy(@Nullable Object other) {
        return apply(ArithmeticOperator.DIVIDE, other);
    }

    public Expression apply(ArithmeticOperator operator, @Nullable Object other) {
        return new Expression(new ArithmeticOperand(operator, value, operand(other), NONE));
    }

    public Expression negate() {
        return new Expression(new NegationOperand(value, NONE));
    }

    public Expression cast(Type target) {
        return new Expression(new CastOperand(value, target, NONE));
    }

    /** This aggregate call, over distinct arguments. */
    public Expression distinct() {
        AggregateCall call = aggregate();
        return new Expression(
                new AggregateCall(call.name(), call.arguments(), true, call.orderBy(), call.filter(), NONE));
    }

    /** This aggregate call, given its rows in an order. */
    public Expression orderBy(SortKey... keys) {
        AggregateCall call = aggregate();
        return new Expression(new AggregateCall(
                call.name(), call.arguments(), call.isDistinct(), List.of(keys), call.filter(), NONE));
    }

    /** This aggregate call, over the rows that meet a condition. */
    public Expression filter(Expression condition) {
        AggregateCall call = aggregate();
        return new Expression(new AggregateCall(
                call.name(), call.arguments(), call.isDistinct(), call.orderBy(), condition.value, NONE));
    }

    /** This call as a window function, with the default frame. */
    public Expression over(List<Expression> partitionBy, SortKey... orderBy) {
        return over(partitionBy, List.of(orderBy), WindowFrame.DEFAULT);
    }

    public Expression over(List<Expression> partitionBy, List<SortKey> orderBy, WindowFrame frame) {
        return new Expression(
                new WindowCall(aggregate(), Lists.map(partitionBy, Expression::build), orderBy, frame, NONE));
    }

    @Override
    public String toString() {
        return value.toString();
    }

    static Operand operand(@Nullable Object value) {
        if (value instanceof Expression expression) {
            return expression.value;
        }
        return value instanceof Operand operand ? operand : LiteralOperand.of(value);
    }

    static List<Operand> operands(@Nullable Object[] values) {
        return Arrays.stream(values).map(Expression::operand).toList();
    }

    private List<Predicate> followedBy(Expression[] others) {
        return Lists.map(Lists.concat(List.of(this), List.of(others)), part -> Predicates.of(part.value));
    }

    private AggregateCall aggregate() {
        if (value instanceof FunctionCall call) {
            return new AggregateCall(call.name(), call.operands(), false, List.of(), null, NONE);
        }
        if (value instanceof AggregateCall call) {
            return call;
        }
        throw new IllegalStateException(value + " is not a call");
    }
}
