package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.value.Like;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.AndPredicate;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates predicates in three-valued logic, where null is unknown. */
final class Conditions {
    private Conditions() {}

    /** Whether a row passes a filter or a join's condition, whose conjuncts stop at the first that is not true. */
    static boolean holds(Operand condition, Environment here) {
        return condition instanceof AndPredicate ? allHold(condition.operands(), here) : isTrue(condition, here);
    }

    static boolean allHold(List<Operand> conditions, Environment here) {
        for (Operand condition : conditions) {
            if (!holds(condition, here)) {
                return false;
            }
        }
        return true;
    }

    static boolean isTrue(Operand condition, Environment here) {
        return Expressions.evaluate(condition, here) instanceof Boolean truth && truth;
    }

    static @Nullable Boolean compute(Predicate predicate, Environment here) {
        if (predicate instanceof AndPredicate || predicate instanceof OrPredicate) {
            List<Operand> parts = predicate.operands();
            return connect(predicate instanceof OrPredicate, parts.size(), i ->
                    (Boolean) Expressions.evaluate(parts.get(i), here));
        }
        Row values = Expressions.evaluateAll(predicate.operands(), here);
        return switch (predicate.kind()) {
            case VALUE_PREDICATE -> (Boolean) values.get(0);
            case NOT -> negateIf(true, (Boolean) values.get(0));
            case NULL_TEST -> (values.get(0) == null) != ((NullPredicate) predicate).isNegated();
            case TRUTH_TEST -> test((TruthPredicate) predicate, (Boolean) values.get(0));
            case COMPARISON ->
                compare(
                        ((ComparisonPredicate) predicate).operator(),
                        values.get(0),
                        values.get(1),
                        predicate.operands().get(0).type());
            case IN -> in((InPredicate) predicate, values);
            case LIKE -> like((LikePredicate) predicate, values);
            case EXISTS ->
                !Relations.evaluate(((ExistsPredicate) predicate).relation(), here)
                        .rows()
                        .isEmpty();
            case QUANTIFIED -> quantify((QuantifiedPredicate) predicate, values, here);
            default -> throw new IllegalStateException("no meaning is given to " + predicate.kind());
        };
    }

    @FunctionalInterface
    private interface Parts {
        @Nullable
        Boolean get(int position);
    }

    /** Combines parts from the left, up to the first decisive one: true is decisive for ∨, and false for ∧. */
    private static @Nullable Boolean connect(boolean decisive, int count, Parts parts) {
        Boolean result = !decisive;
        for (int i = 0; i < count; i++) {
            Boolean part = parts.get(i);
            if (part == null) {
                result = null;
            } else if (part == decisive) {
                return decisive;
            }
        }
        return result;
    }

    private static @Nullable Boolean negateIf(boolean negated, @Nullable Boolean truth) {
        return truth == null ? null : Boolean.valueOf(truth != negated);
    }

    private static boolean test(TruthPredicate test, @Nullable Boolean value) {
        Truth truth = value == null ? Truth.UNKNOWN : value ? Truth.TRUE : Truth.FALSE;
        return (truth == test.truth()) != test.isNegated();
    }

    private static @Nullable Boolean compare(
            ComparisonOperator operator, @Nullable Object left, @Nullable Object right, Type type) {
        if (left == null || right == null) {
            return switch (operator) {
                case DISTINCT -> left != right;
                case NOT_DISTINCT -> left == right;
                default -> null;
            };
        }
        int order = Values.compare(left, right, type);
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> order == 0;
            case NOT_EQUAL, DISTINCT -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    private static @Nullable Boolean in(InPredicate in, Row values) {
        Parts matches = i -> compare(
                ComparisonOperator.EQUAL,
                values.get(0),
                values.get(i + 1),
                in.value().type());
        return negateIf(in.isNegated(), connect(true, in.members().size(), matches));
    }

    private static @Nullable Boolean like(LikePredicate like, Row values) {
        if (values.get(0) instanceof String text && values.get(1) instanceof String pattern) {
            boolean ignoresCase = like.ignoresCase()
                    || like.operands().get(0).type().collation().equalsIgnoreCase("nocase");
            return Like.matches(text, pattern, like.escape(), ignoresCase) != like.isNegated();
        }
        return null;
    }

    private static @Nullable Boolean quantify(QuantifiedPredicate predicate, Row values, Environment here) {
        List<Row> rows = Relations.evaluate(predicate.relation(), here).rows();
        List<Type> types = Lists.map(predicate.operands(), Operand::type);
        return connect(
                predicate.quantifier() == Quantifier.ANY,
                rows.size(),
                i -> compareRows(predicate.operator(), values, rows.get(i), types));
    }

    /** Rows are ordered by the first pair of fields that is not known to be equal. */
    private static @Nullable Boolean compareRows(ComparisonOperator operator, Row left, Row right, List<Type> types) {
        Parts fields = i -> compare(operator, left.get(i), right.get(i), types.get(i));
        return switch (operator) {
            case EQUAL, NOT_DISTINCT -> connect(false, types.size(), fields);
            case NOT_EQUAL, DISTINCT -> connect(true, types.size(), fields);
            default -> {
                int i = 0;
                while (i < types.size() - 1
                        && Boolean.TRUE.equals(
                                compare(ComparisonOperator.EQUAL, left.get(i), right.get(i), types.get(i)))) {
                    i++;
                }
                yield fields.get(i);
            }
        };
    }
}
