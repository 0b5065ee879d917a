package com.darkcollective.relix.optimizer.internal.equality;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.optimizer.internal.precondition.Bound;
import com.darkcollective.relix.optimizer.internal.precondition.Leaks;
import org.jspecify.annotations.Nullable;

/** A conjunct that compares a column with constants, and so holds of any column equal to that one. */
record Fact(Column column, Form form, Predicate conjunct) {
    /** A class keeps one fact of each form, or else a long chain of joins could gain one for each pair of tables. */
    enum Form {
        VALUE,
        LOWER_BOUND,
        UPPER_BOUND,
        LIST
    }

    private static final int LONGEST_LIST = 1_000;

    /** The fact that a conjunct states, or null if it is of another form. */
    static @Nullable Fact of(Predicate conjunct) {
        if (conjunct instanceof InPredicate in) {
            return in.value() instanceof AttributeOperand column
                            && !in.isNegated()
                            && in.size() <= LONGEST_LIST
                            && Lists.all(in.members(), Fact::isConstant)
                    ? new Fact(column.column(), Form.LIST, in)
                    : null;
        }
        if (!(conjunct instanceof ComparisonPredicate comparison)) {
            return null;
        }
        if (comparison.right() instanceof AttributeOperand column && isConstant(comparison.left())) {
            return of(new ComparisonPredicate(
                    comparison.operator().mirrored(), column, comparison.left(), conjunct.location()));
        }
        Form form = switch (comparison.operator()) {
            case EQUAL -> Form.VALUE;
            case GREATER, GREATER_OR_EQUAL -> Form.LOWER_BOUND;
            case LESS, LESS_OR_EQUAL -> Form.UPPER_BOUND;
            default -> null;
        };
        return form != null && comparison.left() instanceof AttributeOperand column && isConstant(comparison.right())
                ? new Fact(column.column(), form, conjunct)
                : null;
    }

    private static boolean isConstant(Operand operand) {
        return operand instanceof ParameterOperand
                || Leaks.isTypedParameter(operand)
                || (operand instanceof LiteralOperand literal && !literal.isNull());
    }

    /** Beside a column of another type, a parameter could be given that type. */
    boolean suits(Column other) {
        return other.type().kind() == column.type().kind() || !conjunct.contains(Kind.PARAMETER);
    }

    /** The same said of another column. */
    Predicate about(Column other) {
        Operand subject = new AttributeOperand(other, conjunct.location());
        return (Predicate) conjunct.mapOperands(part -> part instanceof AttributeOperand ? subject : part);
    }

    /** Whether this says the same as another, whatever the column. */
    boolean sameAs(Fact other) {
        if (form != other.form || conjunct.size() != other.conjunct.size()) {
            return false;
        }
        // A derived fact holds the very constants of the one that it came from.
        boolean derived = form == Form.VALUE
                && conjunct.operands().get(1) == other.conjunct.operands().get(1);
        return this == other || derived || other.about(column).equals(conjunct);
    }

    /** Whether this is known to allow fewer values than another of its form. */
    boolean isTighterThan(Fact other) {
        Bound mine = Bound.of(conjunct);
        Bound theirs = Bound.of(other.conjunct);
        return (mine != null && theirs != null)
                ? (mine.implies(theirs) && !theirs.implies(mine))
                : conjunct.size() < other.conjunct.size();
    }
}
