package com.darkcollective.relix.analysis.typing;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.Statistics;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate of a group, from what is known of the group's parts. Each form is an expression with the type, the scale and
 * the errors of the call. {@link Decomposition} turns one that holds aggregates into a π over a γ.
 */
public final class Rollup {
    private Rollup() {}

    /** Whether a call gives the same however its rows are split. A sum that may round or overflow on the way does not. */
    public static boolean splits(AggregateCall call) {
        if (call.function() instanceof NativeFunction
                || call.isVolatile()
                || call.containsAny(KindSet.SUBQUERIES)
                || call.traits().mayFail()
                || !call.orderBy().isEmpty()
                || !call.has(FunctionProperty.IGNORES_ORDER)
                || (call.isDistinct() && !isExtreme(call))) {
            return false;
        }
        return (call.is(Aggregates.SUM) || call.is(Aggregates.AVG))
                ? call.type().isExactNumeric()
                : AggregateFunction.calledBy(call).rollUp() != null;
    }

    /** Whether a call gives the least or the greatest of its values, so that it does not count them. */
    public static boolean isExtreme(AggregateCall call) {
        return call.is(Aggregates.MIN)
                || call.is(Aggregates.MAX)
                || call.is(Statistics.BOOL_AND)
                || call.is(Statistics.BOOL_OR);
    }

    /** What to compute for each finer group, for a call that {@link #splits}: itself, or an average's sum and count. */
    public static List<AggregateCall> parts(AggregateCall call) {
        return call.is(Aggregates.AVG)
                ? List.of(overSameRows(Aggregates.SUM, call), overSameRows(Aggregates.COUNT, call))
                : List.of(call);
    }

    /**
     * A call that {@link #splits}, over the rows of finer groups.
     *
     * @param partial where such a row holds each of the {@link #parts}
     * @param mayBeEmpty whether a group may have no such rows, or only NULLs in their place
     */
    public static Operand of(AggregateCall call, Function<AggregateCall, Operand> partial, boolean mayBeEmpty) {
        return finished(call, part -> {
            AggregateFunction function = AggregateFunction.calledBy(part);
            Operand total = total(Objects.requireNonNull(function.rollUp()), partial.apply(part), null, part);
            return mayBeEmpty && part == call ? orOfNoRows(total, part) : total;
        });
    }

    /** Whether a call is an exact sum, count or average that {@link #splits}, and so can be {@link #weighted}. */
    public static boolean isAdditive(AggregateCall call) {
        return (call.is(Aggregates.SUM) || call.is(Aggregates.COUNT) || call.is(Aggregates.AVG))
                && splits(call)
                // COUNT sees a record that IS NOT NULL does not.
                && Lists.all(
                        call.arguments(),
                        value -> !value.type().isOpaque() || value.type().comparesAsItsText());
    }

    /** An additive call, over rows that each stand for {@code weight} equal ones. */
    public static Operand weighted(AggregateCall call, Operand weight, boolean mayBeEmpty) {
        return finished(call, part -> {
            if (part.is(Aggregates.COUNT)) {
                Operand total = total(Aggregates.SUM, ifCounted(part, weight), null, part);
                return mayBeEmpty ? orOfNoRows(total, part) : total;
            }
            Operand term = as(Type.NUMBER, part.arguments().get(0));
            return total(Aggregates.SUM, exact(term, ArithmeticOperator.MULTIPLY, weight), part.filter(), part);
        });
    }

    /**
     * A total that {@link #weighted} gives, of a finer group whose rows all have one weight: the weight times a part that
     * does not read it. Null if the call has another form.
     *
     * @param isWeight whether a value is the same in all the rows of such a group, and never NULL
     */
    public static @Nullable Operand factored(
            AggregateCall call,
            java.util.function.Predicate<Operand> isWeight,
            Function<AggregateCall, Operand> partial) {
        if (!call.is(Aggregates.SUM) || !call.type().equals(Type.NUMBER)) {
            return null;
        }
        Operand term = call.arguments().get(0);
        if (term instanceof ArithmeticOperand product
                && product.operator() == ArithmeticOperator.MULTIPLY
                && product.type().equals(Type.NUMBER)
                && isWeight.test(product.right())) {
            Operand value = product.left() instanceof CastOperand cast
                            && cast.type().equals(Type.NUMBER)
                            && cast.value().type().isExactNumeric()
                    ? cast.value()
                    : product.left();
            Operand part = partial.apply(overSameRows(Aggregates.SUM, value, call));
            return exact(as(Type.NUMBER, part), ArithmeticOperator.MULTIPLY, product.right());
        }
        if (term instanceof CaseOperand choice
                && call.filter() == null
                && choice.branches() == 1
                && choice.otherwise() instanceof LiteralOperand zero
                && Objects.equals(zero.value(), 0L)
                && isWeight.test(choice.result(0))) {
            Operand part = partial.apply(call(Aggregates.COUNT, List.of(), choice.condition(0), call.location()));
            return exact(as(Type.NUMBER, part), ArithmeticOperator.MULTIPLY, choice.result(0));
        }
        return null;
    }

    /** An additive call or an extreme, of a group that is one row. */
    public static Operand ofOneRow(AggregateCall call) {
        return finished(call, part -> {
            if (part.is(Aggregates.COUNT)) {
                return ifCounted(part, new LiteralOperand(1L, Type.BIGINT, part.location()));
            }
            Operand value = asResultOf(part, part.arguments().get(0));
            return part.filter() == null ? value : when(Predicates.of(part.filter()), value, null);
        });
    }

    /** {@code COUNT(*)}. */
    public static AggregateCall countOfRows(SourceLocation at) {
        return call(Aggregates.COUNT, List.of(), null, at);
    }

    /** A value, in a type that is known to hold it. */
    public static Operand as(Type type, Operand value) {
        return value.type().equals(type) ? value : CastOperand.of(value, type, value.location());
    }

    /** A value that stands for a call, in the call's type. */
    public static Operand asResultOf(AggregateCall call, Operand value) {
        // A column of a DECIMAL type has a size in the database, which an aggregate of it does not.
        boolean sized = call.type().kind() == TypeKind.DECIMAL && !value.contains(Kind.AGGREGATE_CALL);
        return value.type().equals(call.type()) && !sized
                ? value
                : CastOperand.of(value, call.type(), CastOperand.Origin.RESULT, value.location());
    }

    private static Operand finished(AggregateCall call, Function<AggregateCall, Operand> total) {
        List<Operand> totals = Lists.map(parts(call), total);
        return totals.size() == 1
                ? asResultOf(call, totals.get(0))
                : exact(totals.get(0), ArithmeticOperator.DIVIDE, totals.get(1));
    }

    /** The total of the parts overflows no sooner than that of the rows, whatever its type suggests. */
    private static Operand total(
            AggregateFunction function, Operand value, @Nullable Operand filter, AggregateCall of) {
        AggregateCall typed = call(function, List.of(value), filter, of.location());
        return new AggregateCall(
                function, typed.arguments(), false, List.of(), filter, of.traits(), typed.type(), of.location());
    }

    private static Operand orOfNoRows(Operand total, AggregateCall part) {
        LiteralOperand none = AggregateFunction.calledBy(part).valueOnEmptyInput();
        if (none == null || none.isNull()) {
            return total;
        }
        return orElse(as(part.type(), total), none.value());
    }

    /** {@code COALESCE(value, constant)}. */
    public static Operand orElse(Operand value, @Nullable Object constant) {
        return new FunctionCall(
                ConditionalFunctions.COALESCE,
                List.of(value, new LiteralOperand(constant, value.type(), value.location())),
                FunctionTraits.PURE.asLeakproof(),
                value.type(),
                value.location());
    }

    /** The weight of a row that a count sees, and otherwise 0. Only a row that passes the filter has its argument read. */
    private static Operand ifCounted(AggregateCall count, Operand weight) {
        Operand value = count.arguments().isEmpty()
                ? weight
                : when(new NullPredicate(count.arguments().get(0), true, count.location()), weight, 0L);
        return count.filter() == null ? value : when(Predicates.of(count.filter()), value, 0L);
    }

    private static Operand when(Predicate condition, Operand value, @Nullable Object otherwise) {
        Operand other = new LiteralOperand(otherwise, value.type(), value.location());
        return new CaseOperand(List.of(condition, value, other), value.type(), value.location());
    }

    private static Operand exact(Operand left, ArithmeticOperator operator, Operand right) {
        return new ArithmeticOperand(operator, left, right, ZeroDivisor.NULL, Type.NUMBER, left.location());
    }

    private static AggregateCall overSameRows(AggregateFunction function, AggregateCall call) {
        return overSameRows(function, call.arguments().get(0), call);
    }

    private static AggregateCall overSameRows(AggregateFunction function, Operand value, AggregateCall call) {
        AggregateCall part = call(function, List.of(value), call.filter(), call.location());
        return part.traits().mayFail()
                ? call(function, List.of(as(Type.NUMBER, value)), call.filter(), call.location())
                : part;
    }

    private static AggregateCall call(
            AggregateFunction function, List<Operand> arguments, @Nullable Operand filter, SourceLocation at) {
        Signature signature = Objects.requireNonNull(function.typing().signatureFor(arguments));
        return new AggregateCall(
                function,
                Lists.zip(signature.parameters(), arguments, Rollup::as),
                false,
                List.of(),
                filter,
                signature.traits(),
                signature.result(),
                at);
    }
}
