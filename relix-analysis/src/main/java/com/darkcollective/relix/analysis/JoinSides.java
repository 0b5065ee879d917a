package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.ColumnSet;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.JoinNode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says which input of a bound join a column comes from. It lists only the smaller input's columns, so asking at every
 * join of a plan takes near-linear time in all.
 */
public final class JoinSides {
    /** What an expression reads. */
    public enum Side {
        NEITHER,
        LEFT,
        RIGHT,
        BOTH;

        private Side and(Side other) {
            return (this == other || other == NEITHER) ? this : this == NEITHER ? other : BOTH;
        }
    }

    private static final int LINEAR_SEARCH = 64;
    private static final int SHALLOW = 8;

    private final Side smaller;
    private final List<Column> smallerHeading;
    private final Set<Column> outer;
    private @Nullable ColumnSet lookup;

    private JoinSides(JoinNode join, Set<Column> outer) {
        this.smaller = join.left().size() < join.right().size() ? Side.LEFT : Side.RIGHT;
        this.smallerHeading = (smaller == Side.LEFT ? join.left() : join.right()).heading();
        this.outer = outer;
    }

    /** The sides of a join, whose expressions may also read the {@code outer} columns of enclosing queries. */
    public static JoinSides of(JoinNode join, Set<Column> outer) {
        return new JoinSides(join, outer);
    }

    /** LEFT or RIGHT. */
    public Side smaller() {
        return smaller;
    }

    public List<Column> smallerHeading() {
        return smallerHeading;
    }

    /** The side of a column that is in scope at the join. An outer column is on NEITHER. */
    public Side of(Column column) {
        if (isOnSmaller(column)) {
            return smaller;
        }
        return outer.contains(column) ? Side.NEITHER : smaller == Side.LEFT ? Side.RIGHT : Side.LEFT;
    }

    private boolean isOnSmaller(Column column) {
        if (smallerHeading.size() <= LINEAR_SEARCH) {
            for (int i = 0; i < smallerHeading.size(); i++) {
                if (smallerHeading.get(i) == column) {
                    return true;
                }
            }
            return false;
        }
        if (lookup == null) {
            lookup = new ColumnSet(smallerHeading.size());
            lookup.addEach(smallerHeading);
        }
        return lookup.contains(column);
    }

    public Side of(Operand expression) {
        return expression.depth() <= SHALLOW
                ? collect(expression)
                : DeepStack.over(expression, () -> collect(expression));
    }

    private Side collect(Operand expression) {
        if (expression instanceof AttributeOperand attribute) {
            return of(attribute.column());
        }
        Side side = Side.NEITHER;
        for (int i = 0; i < expression.operands().size() && side != Side.BOTH; i++) {
            side = side.and(collect(expression.operands().get(i)));
        }
        if (expression.containsAny(KindSet.SUBQUERIES) && expression instanceof Subquery subquery) {
            for (Column column : subquery.relation().freeColumns()) {
                side = side.and(of(column));
            }
        }
        return side;
    }
}
