package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Works out which columns cannot all be NULL in a row for which a bound predicate is true. Negation needs the dual
 * question too, so for each of true, false and unknown it finds the NULLs that rule that outcome out.
 */
public final class NullRejection {
    /** The most alternatives kept where they multiply. Dropping some only loses a rejection. */
    private static final int MAX_ALTERNATIVES = 16;

    /** A condition on NULLs: it holds when, in any one of these sets, every column is NULL. */
    private record Nulls(List<List<Column>> sets) {
        static final Nulls NEVER = new Nulls(List.of());
        static final Nulls ALWAYS = new Nulls(List.of(List.of()));

        static Nulls anyOf(List<Nulls> parts) {
            List<List<Column>> sets = new ArrayList<>();
            for (Nulls part : parts) {
                if (part == ALWAYS) {
                    return ALWAYS;
                }
                for (int i = 0; i < Math.min(part.sets.size(), 4 * MAX_ALTERNATIVES); i++) {
                    sets.add(part.sets.get(i));
                }
            }
            return new Nulls(sets);
        }

        static Nulls allOf(List<Nulls> parts) {
            if (Lists.any(parts, part -> part.sets.isEmpty())) {
                return NEVER;
            }
            List<Set<Column>> products = List.of(new LinkedHashSet<>());
            for (Nulls part : parts) {
                if (part.sets.size() == 1) {
                    products.forEach(product -> product.addAll(part.sets.get(0)));
                    continue;
                }
                Set<Set<Column>> longer = new LinkedHashSet<>();
                for (Set<Column> product : products) {
                    for (int i = 0;
                            i < part.sets.size()
                                    && longer.size() < MAX_ALTERNATIVES
                                    && product.size() < 4 * MAX_ALTERNATIVES;
                            i++) {
                        Set<Column> both = new LinkedHashSet<>(product);
                        both.addAll(part.sets.get(i));
                        longer.add(both);
                    }
                }
                products = List.copyOf(longer);
            }
            return new Nulls(Lists.map(products, List::copyOf));
        }

        Nulls or(Nulls other) {
            return anyOf(List.of(this, other));
        }

        Nulls and(Nulls other) {
            return allOf(List.of(this, other));
        }
    }

    /** The NULLs under which each outcome is impossible. */
    private record Outcomes(Nulls notTrue, Nulls notFalse, Nulls notUnknown) {
        static Outcomes unknownWhen(Nulls nulls) {
            return new Outcomes(nulls, nulls, Nulls.NEVER);
        }

        /** Of a test that is never unknown. */
        static Outcomes twoValued(Nulls falseWhen, Nulls trueWhen) {
            return new Outcomes(falseWhen, trueWhen, Nulls.ALWAYS);
        }

        Outcomes negatedIf(boolean negated) {
            return negated ? new Outcomes(/* notTrue= */ notFalse, /* notFalse= */ notTrue, notUnknown) : this;
        }
    }

    private NullRejection() {}

    /** Whether the predicate is never true of a row in which all these columns are NULL. */
    public static boolean rejects(Predicate predicate, Set<Column> nullColumns) {
        return rejectedSets(predicate).stream().anyMatch(nullColumns::containsAll);
    }

    /** Sets of columns, such that the predicate is never true of a row in which all of one set are NULL. */
    public static List<List<Column>> rejectedSets(Predicate predicate) {
        if (predicate instanceof ComparisonPredicate comparison
                && comparison.operator().isStrict()
                && comparison.left() instanceof AttributeOperand left) {
            // The usual join condition and the usual filter.
            if (comparison.right() instanceof AttributeOperand right) {
                return List.of(List.of(left.column()), List.of(right.column()));
            }
            if (isValue(comparison.right())) {
                return List.of(List.of(left.column()));
            }
        }
        return DeepStack.over(
                predicate,
                () -> predicate instanceof AndPredicate and
                        ? Nulls.anyOf(Lists.map(and.parts(), part -> new Nulls(rejectedSets(part))))
                                .sets()
                        : outcomes(predicate).notTrue().sets());
    }

    /** Sets of columns, such that the expression is NULL whenever all of one set are. */
    public static List<List<Column>> nullingSets(Operand expression) {
        return DeepStack.over(expression, () -> nullWhen(expression).sets());
    }

    private static Outcomes outcomes(Operand predicate) {
        return switch (predicate.kind()) {
            case AND -> conjunction(predicate.operands(), false);
            case OR -> conjunction(predicate.operands(), true).negatedIf(true);
            case NOT -> outcomes(predicate.operands().get(0)).negatedIf(true);
            case VALUE_PREDICATE -> outcomes(predicate.operands().get(0));
            case COMPARISON -> comparison((ComparisonPredicate) predicate);
            case LIKE -> Outcomes.unknownWhen(anyOperandNull(predicate));
            case IN -> membership((InPredicate) predicate);
            case QUANTIFIED -> quantified((QuantifiedPredicate) predicate);
            case TRUTH_TEST -> truthTest((TruthPredicate) predicate);
            case NULL_TEST ->
                Outcomes.twoValued(Nulls.NEVER, anyOperandNull(predicate))
                        .negatedIf(((NullPredicate) predicate).isNegated());
            case EXISTS -> Outcomes.twoValued(Nulls.NEVER, Nulls.NEVER);
            default ->
                predicate instanceof LiteralOperand literal && literal.value() instanceof Boolean value
                        ? Outcomes.twoValued(Nulls.NEVER, Nulls.ALWAYS).negatedIf(!value)
                        : Outcomes.unknownWhen(nullWhen(predicate));
        };
    }

    private static Outcomes conjunction(List<Operand> operands, boolean ofNegations) {
        List<Outcomes> parts = Lists.map(operands, part -> outcomes(part).negatedIf(ofNegations));
        return new Outcomes(
                Nulls.anyOf(Lists.map(parts, Outcomes::notTrue)),
                Nulls.allOf(Lists.map(parts, Outcomes::notFalse)),
                Nulls.allOf(Lists.map(parts, Outcomes::notUnknown)));
    }

    private static Outcomes comparison(ComparisonPredicate comparison) {
        if (comparison.operator().isStrict()) {
            return Outcomes.unknownWhen(anyOperandNull(comparison));
        }
        Nulls left = nullWhen(comparison.left());
        Nulls right = nullWhen(comparison.right());
        Nulls exactlyOne = isValue(comparison.right()) ? left : isValue(comparison.left()) ? right : Nulls.NEVER;
        return Outcomes.twoValued(exactlyOne, left.and(right))
                .negatedIf(comparison.operator() == ComparisonOperator.DISTINCT);
    }

    /** A NULL value matches nothing, and a NULL member keeps the test from being false. */
    private static Outcomes membership(InPredicate in) {
        if (in.members().isEmpty()) {
            return Outcomes.twoValued(Nulls.ALWAYS, Nulls.NEVER).negatedIf(in.isNegated());
        }
        Nulls value = nullWhen(in.value());
        List<Nulls> members = Lists.map(in.members(), NullRejection::nullWhen);
        return new Outcomes(value.or(Nulls.allOf(members)), value.or(Nulls.anyOf(members)), Nulls.NEVER)
                .negatedIf(in.isNegated());
    }

    /** Over no rows ANY is false and ALL is true, whatever is compared. In a row, another field can decide. */
    private static Outcomes quantified(QuantifiedPredicate quantified) {
        boolean all = quantified.quantifier() == Quantifier.ALL;
        boolean everyFieldCounts =
                quantified.operands().size() == 1 || (quantified.operator() == ComparisonOperator.EQUAL) != all;
        return new Outcomes(everyFieldCounts ? anyOperandNull(quantified) : Nulls.NEVER, Nulls.NEVER, Nulls.NEVER)
                .negatedIf(all);
    }

    private static Outcomes truthTest(TruthPredicate test) {
        Outcomes tested = outcomes(test.tested());
        Outcomes outcomes = switch (test.truth()) {
            case TRUE -> Outcomes.twoValued(tested.notTrue(), tested.notFalse().and(tested.notUnknown()));
            case FALSE -> Outcomes.twoValued(tested.notFalse(), tested.notTrue().and(tested.notUnknown()));
            case UNKNOWN ->
                Outcomes.twoValued(tested.notUnknown(), tested.notTrue().and(tested.notFalse()));
        };
        return outcomes.negatedIf(test.isNegated());
    }

    private static Nulls nullWhen(Operand expression) {
        if (expression instanceof Predicate) {
            Outcomes outcomes = outcomes(expression);
            return outcomes.notTrue().and(outcomes.notFalse());
        }
        return switch (expression.kind()) {
            case ATTRIBUTE -> new Nulls(List.of(List.of(((AttributeOperand) expression).column())));
            case LITERAL -> isValue(expression) ? Nulls.NEVER : Nulls.ALWAYS;
            case ARITHMETIC, NEGATION, CAST -> anyOperandNull(expression);
            case FUNCTION_CALL -> call((FunctionCall) expression);
            case CASE -> conditional((CaseOperand) expression);
            default -> Nulls.NEVER;
        };
    }

    private static Nulls call(FunctionCall call) {
        if (call.traits().isStrict()) {
            return anyOperandNull(call);
        }
        if (call.has(FunctionProperty.FIRST_NOT_NULL)) {
            return Nulls.allOf(Lists.map(call.operands(), NullRejection::nullWhen));
        }
        return call.has(FunctionProperty.STRICT_IN_FIRST)
                ? nullWhen(call.operands().get(0))
                : Nulls.NEVER;
    }

    /** NULL when each branch either cannot be taken or gives NULL. */
    private static Nulls conditional(CaseOperand conditional) {
        List<Nulls> branches = new ArrayList<>();
        for (int i = 0; i < conditional.branches(); i++) {
            branches.add(outcomes(conditional.condition(i)).notTrue().or(nullWhen(conditional.result(i))));
        }
        branches.add(nullWhen(conditional.otherwise()));
        return Nulls.allOf(branches);
    }

    private static Nulls anyOperandNull(Operand expression) {
        return Nulls.anyOf(Lists.map(expression.operands(), NullRejection::nullWhen));
    }

    private static boolean isValue(Operand operand) {
        return operand instanceof LiteralOperand literal && !literal.isNull();
    }
}
