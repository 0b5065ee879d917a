package com.darkcollective.relix.optimizer.internal.simplify;

import static com.darkcollective.relix.optimizer.OptimizationCode.EXPR_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_003;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_007;
import static com.darkcollective.relix.optimizer.OptimizationCode.PRED_008;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RowComparison;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;

/**
 * Simplifies an expression bottom-up. Where only truth matters, as in a filter's own ∧ and ∨, unknown counts as false;
 * everywhere else the value stays exactly what it was.
 */
public final class Simplifier {
    /** Every rule needs one of these. */
    public static final KindSet MATCHES = KindSet.of(Kind.LITERAL, Kind.AND, Kind.OR, Kind.NOT, Kind.NULL_TEST);

    /** Each of these has rules of its own. */
    private static final KindSet LOGIC = KindSet.of(Kind.AND, Kind.OR, Kind.NOT, Kind.NULL_TEST);

    /** The depth to which an expression is looked at before it is simplified, which looks at each level again. */
    private static final int GLANCE = 6;

    private final Trace trace;
    private final ConstantFolder folder;
    private final Conjunctions conjunctions;
    private final PropertyDeriver properties;
    private final boolean keepsCollations;

    public Simplifier(PropertyDeriver properties, Planner target, Trace trace) {
        this.keepsCollations = Payoff.deadCode(target) != null;
        this.trace = trace;
        this.folder = new ConstantFolder();
        this.conjunctions = new Conjunctions(trace);
        this.properties = properties;
    }

    /** Simplifies an expression of an operator. Returns the expression itself if no rule applies. */
    public Operand simplify(Operand expression, RelNode operator, boolean inFilter) {
        if (isPlain(expression)) {
            return expression;
        }
        Operand simplified = switch (expression.kind()) {
            case AND, OR -> connective((Predicate) expression, operator, inFilter);
            case NOT -> negation((NotPredicate) expression, operator, inFilter);
            case VALUE_PREDICATE -> expression.mapOperands(value -> simplify(value, operator, inFilter));
            default ->
                level(
                        areAllPlain(expression.operands())
                                ? expression
                                : expression.mapOperands(part -> simplify(part, operator, false)),
                        operator);
        };
        return simplified == expression ? expression : Constants.bare(simplified);
    }

    /** Whether it is clear at a glance that no rule applies to any of them. Most operators' expressions are so. */
    public static boolean areAllPlain(List<? extends Operand> expressions) {
        for (int i = 0; i < expressions.size(); i++) {
            if (!isPlain(expressions.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** A leaf, an expression with nothing that a rule needs, or a shallow one whose constants all stand beside columns. */
    private static boolean isPlain(Operand expression) {
        List<Operand> parts = expression.operands();
        if (parts.isEmpty() || !expression.containsAny(MATCHES)) {
            return true;
        }
        if (expression.depth() > GLANCE || expression.containsAny(LOGIC)) {
            return false;
        }
        int constants = 0;
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) instanceof LiteralOperand literal) {
                if ((literal.isNull() && expression.kind() != Kind.CASE)
                        || (i == 0 && expression instanceof ComparisonPredicate)) {
                    return false;
                }
                constants++;
            } else if (!isPlain(parts.get(i))) {
                return false;
            }
        }
        return constants < parts.size();
    }

    private Operand negation(NotPredicate not, RelNode operator, boolean inFilter) {
        Operand inward = trace.isOn(PRED_002) ? Negations.of(not.operand()) : null;
        if (inward == null) {
            Operand simplified = not.mapOperands(part -> simplify(part, operator, false));
            return simplified != not
                            && trace.isOn(PRED_002)
                            && Negations.of(((NotPredicate) simplified).operand()) != null
                    ? simplify(simplified, operator, inFilter)
                    : level(simplified, operator);
        }
        trace.fired(PRED_002, not, () -> "moved the negation of " + Brief.of(not.operand()) + " inward");
        return simplify(inward, operator, inFilter);
    }

    /** The rules for one node whose operands are simplified. */
    private Operand level(Operand expression, RelNode operator) {
        LiteralOperand constant =
                trace.isOn(EXPR_001) && expression.contains(Kind.LITERAL) ? folder.fold(expression) : null;
        if (constant != null) {
            trace.fired(EXPR_001, expression, () -> "folded " + Brief.of(expression) + " to " + Brief.of(constant));
            return constant;
        }
        if (expression instanceof ComparisonPredicate comparison
                && comparison.left() instanceof LiteralOperand
                && !(comparison.right() instanceof LiteralOperand)
                && trace.isOn(PRED_003)) {
            trace.fired(PRED_003, expression, () -> "put the literal of " + Brief.of(expression) + " on the right");
            return new ComparisonPredicate(
                    comparison.operator().mirrored(),
                    /* left= */ comparison.right(),
                    /* right= */ comparison.left(),
                    comparison.location());
        }
        if (expression instanceof NullPredicate test
                && trace.isOn(PRED_008)
                && properties.isNotNull(rowsOf(operator), test.value())) {
            trace.fired(
                    PRED_008,
                    expression,
                    () -> "settled " + Brief.of(test) + ": " + Brief.of(test.value()) + " is never NULL");
            return LiteralOperand.of(test.isNegated(), test.location());
        }
        return expression instanceof CaseOperand conditional
                        && trace.isOn(PRED_001)
                        && !(keepsCollations && conditional.type().isText())
                ? reachable(conditional)
                : expression;
    }

    /** The rows that an operator's expressions see. For a join those are all the pairs, before any padding. */
    private static RelNode rowsOf(RelNode operator) {
        if (operator instanceof JoinNode join) {
            return new ProductNode(join.left(), join.right(), join.location());
        }
        return operator instanceof UnaryNode unary
                ? unary.input()
                : new ValuesNode(List.of(), 1, List.of(), operator.location());
    }

    /** PRED-001 for CASE. */
    private Operand reachable(CaseOperand conditional) {
        List<Operand> parts = new ArrayList<>();
        Operand otherwise = conditional.otherwise();
        for (int i = 0; i < conditional.branches(); i++) {
            if (Constants.isTrue(conditional.condition(i))) {
                otherwise = conditional.result(i);
                break;
            }
            if (!Constants.isNeverTrue(conditional.condition(i))) {
                parts.add(conditional.condition(i));
                parts.add(conditional.result(i));
            }
        }
        if (parts.size() == 2 * conditional.branches()) {
            return conditional;
        }
        trace.fired(PRED_001, conditional, () -> "dropped the constant branches of " + Brief.of(conditional));
        parts.add(otherwise);
        return parts.size() == 1 ? otherwise : conditional.withOperands(parts);
    }

    private Operand connective(Predicate connective, RelNode operator, boolean inFilter) {
        boolean and = connective.kind() == Kind.AND;
        List<Predicate> written = and ? Predicates.conjuncts(connective) : Predicates.disjuncts(connective);
        List<Predicate> parts = written;
        if (!areAllPlain(written)) {
            parts = Lists.rewrite(written, part -> Predicates.of(simplify(part, operator, inFilter)));
            if (parts != written) {
                parts = and ? Predicates.conjuncts(Predicates.and(parts)) : Predicates.disjuncts(Predicates.or(parts));
            }
            parts = withoutConstants(parts, and, inFilter);
        }
        if (parts.size() > 1 && and) {
            parts = conjunctions.reduced(parts, inFilter);
        } else if (parts.size() > 1 && trace.isOn(PRED_007)) {
            List<Predicate> factors = Factoring.of(parts, trace);
            if (factors != null) {
                return simplify(Predicates.and(factors), operator, inFilter);
            }
        }
        if (parts == written) {
            return connective;
        }
        return and
                ? Predicates.and(parts)
                : ((OrPredicate) connective).comparesRows() ? RowComparison.anyOf(parts) : Predicates.or(parts);
    }

    /** PRED-001: a constant either decides a connective or adds nothing to it. */
    private List<Predicate> withoutConstants(List<Predicate> parts, boolean and, boolean inFilter) {
        if (!trace.isOn(PRED_001)) {
            return parts;
        }
        List<Predicate> kept = null;
        for (int i = 0; i < parts.size(); i++) {
            Predicate part = parts.get(i);
            boolean isTrue = Constants.isTrue(part);
            if (isTrue || (inFilter ? Constants.isNeverTrue(part) : Constants.isFalse(part))) {
                boolean decides = isTrue != and;
                trace.fired(
                        PRED_001,
                        part,
                        () -> (decides ? "settled " : "simplified ") + (and ? "a conjunction" : "a disjunction")
                                + " that holds " + Brief.of(part));
                if (decides) {
                    return List.of(isTrue ? Predicates.TRUE : Predicates.FALSE);
                }
                kept = kept == null ? new ArrayList<>(parts.subList(0, i)) : kept;
            } else if (kept != null) {
                kept.add(part);
            }
        }
        return kept == null ? parts : kept;
    }
}
