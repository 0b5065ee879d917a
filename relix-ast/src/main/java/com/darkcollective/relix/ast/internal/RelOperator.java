package com.darkcollective.relix.ast.internal;

import static com.darkcollective.relix.ast.internal.InputFact.IGNORES_DUPLICATES;
import static com.darkcollective.relix.ast.internal.InputFact.KEEPS_COLUMNS;
import static com.darkcollective.relix.ast.internal.InputFact.KEEPS_ORDER;
import static com.darkcollective.relix.ast.internal.InputFact.NEEDS_ROWS;
import static com.darkcollective.relix.ast.internal.InputFact.POSITIONAL;
import static com.darkcollective.relix.ast.internal.InputFact.READS_ORDER;
import static com.darkcollective.relix.ast.internal.InputFact.READS_WHOLE_ROWS;
import static com.darkcollective.relix.ast.internal.InputFact.REPEATS;
import static com.darkcollective.relix.ast.internal.InputFact.ROW_WISE;
import static com.darkcollective.relix.ast.internal.InputFact.SUPPLIES_ROWS;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import java.util.Objects;

/**
 * The relational operators, each with what it does with its only or left input, and with its right. Code that must handle
 * every operator switches on this with no default, so that the compiler lists it when one is added.
 */
@SuppressWarnings("EnumOrdinal") // Never stored or shown.
public enum RelOperator {
    RELATION,
    VIEW,
    RELATION_FUNCTION_CALL,
    FUNCTION_SCAN,
    VALUES,
    WITH_REFERENCE,

    SELECTION(input(KEEPS_COLUMNS, KEEPS_ORDER, ROW_WISE, NEEDS_ROWS)),
    PROJECTION(input(KEEPS_ORDER, ROW_WISE, NEEDS_ROWS)),
    PROJECT_SET(input(KEEPS_COLUMNS, KEEPS_ORDER, ROW_WISE, NEEDS_ROWS)),
    RENAME(input(KEEPS_ORDER, ROW_WISE, NEEDS_ROWS)),
    AGGREGATION(input(READS_ORDER, NEEDS_ROWS)) {
        @Override
        boolean holds(InputFact fact, RelNode node, boolean onRight) {
            return fact != NEEDS_ROWS || !((AggregationNode) node).givesARowForNoInput();
        }
    },
    WINDOW(input(KEEPS_COLUMNS, KEEPS_ORDER, READS_ORDER, NEEDS_ROWS)),
    SORT(input(KEEPS_COLUMNS, ROW_WISE, NEEDS_ROWS)),
    LIMIT(input(KEEPS_COLUMNS, KEEPS_ORDER, READS_ORDER, NEEDS_ROWS)),
    DISTINCT(input(KEEPS_COLUMNS, READS_WHOLE_ROWS, KEEPS_ORDER, IGNORES_DUPLICATES, NEEDS_ROWS)),
    DISTINCT_ON(input(KEEPS_COLUMNS, READS_ORDER, NEEDS_ROWS)),
    LIMIT_WITH_TIES(input(KEEPS_COLUMNS, KEEPS_ORDER, READS_ORDER, NEEDS_ROWS)),
    // The order in which rows are locked decides whether two transactions deadlock.
    LOCK(input(KEEPS_COLUMNS, KEEPS_ORDER, READS_ORDER, NEEDS_ROWS)),
    SAMPLE(input(KEEPS_COLUMNS, READS_WHOLE_ROWS, KEEPS_ORDER, NEEDS_ROWS)),
    BARRIER(input(KEEPS_COLUMNS, KEEPS_ORDER, NEEDS_ROWS)),

    PRODUCT(joined(NEEDS_ROWS), joined(NEEDS_ROWS)),
    THETA_JOIN(joined(NEEDS_ROWS), joined(NEEDS_ROWS)),
    LEFT_OUTER_JOIN(joined(KEEPS_ORDER, NEEDS_ROWS), joined()),
    RIGHT_OUTER_JOIN(joined(), joined(NEEDS_ROWS)),
    FULL_OUTER_JOIN(joined(SUPPLIES_ROWS), joined(SUPPLIES_ROWS)),
    SEMI_JOIN(joined(KEEPS_ORDER, NEEDS_ROWS), input(IGNORES_DUPLICATES, NEEDS_ROWS)),
    ANTI_JOIN(joined(KEEPS_ORDER, NEEDS_ROWS), input(IGNORES_DUPLICATES)),
    LATERAL_JOIN(
            input(KEEPS_COLUMNS, KEEPS_ORDER, NEEDS_ROWS), input(KEEPS_COLUMNS, KEEPS_ORDER, NEEDS_ROWS, REPEATS)) {
        @Override
        boolean holds(InputFact fact, RelNode node, boolean onRight) {
            return !(fact == NEEDS_ROWS && onRight && ((LateralJoinNode) node).isOuter());
        }
    },

    // These three then drop the columns that they match on.
    NATURAL_JOIN(joined(NEEDS_ROWS), joined(NEEDS_ROWS)),
    COMPOSITION(joined(NEEDS_ROWS), joined(NEEDS_ROWS)),
    DIVISION(input(KEEPS_COLUMNS, READS_WHOLE_ROWS, NEEDS_ROWS), input(KEEPS_COLUMNS, READS_WHOLE_ROWS)),

    UNION_ALL(
            input(POSITIONAL, KEEPS_ORDER, ROW_WISE, SUPPLIES_ROWS),
            input(POSITIONAL, KEEPS_ORDER, ROW_WISE, SUPPLIES_ROWS)),
    UNION(compared(IGNORES_DUPLICATES, SUPPLIES_ROWS), compared(IGNORES_DUPLICATES, SUPPLIES_ROWS)),
    OUTER_UNION(compared(IGNORES_DUPLICATES, SUPPLIES_ROWS), compared(IGNORES_DUPLICATES, SUPPLIES_ROWS)),
    SYMMETRIC_DIFFERENCE(compared(IGNORES_DUPLICATES, SUPPLIES_ROWS), compared(IGNORES_DUPLICATES, SUPPLIES_ROWS)),
    INTERSECTION(compared(IGNORES_DUPLICATES, NEEDS_ROWS), compared(IGNORES_DUPLICATES, NEEDS_ROWS)),
    INTERSECTION_ALL(compared(NEEDS_ROWS), compared(NEEDS_ROWS)),
    DIFFERENCE(compared(IGNORES_DUPLICATES, NEEDS_ROWS), compared(IGNORES_DUPLICATES)),
    DIFFERENCE_ALL(compared(NEEDS_ROWS), compared()),

    WITH(input(POSITIONAL, READS_ORDER), input(KEEPS_COLUMNS, KEEPS_ORDER, ROW_WISE, NEEDS_ROWS)),
    RECURSION(compared(NEEDS_ROWS), compared(REPEATS));

    private static final RelOperator[] BY_KIND = new RelOperator[Kind.values().length];

    static {
        for (RelOperator operator : values()) {
            BY_KIND[operator.kind.ordinal()] = operator;
        }
    }

    private final Kind kind = Kind.valueOf(name());

    /** The facts of each input, a bit for each. */
    private final int left, right;

    RelOperator() {
        this(input(), input());
    }

    RelOperator(int input) {
        this(input, input());
    }

    RelOperator(int left, int right) {
        this.left = left;
        this.right = right;
    }

    private static int input(InputFact... facts) {
        int bits = 0;
        for (InputFact fact : facts) {
            bits |= bit(fact);
        }
        return bits;
    }

    private static int joined(InputFact... facts) {
        return input(KEEPS_COLUMNS, ROW_WISE) | input(facts);
    }

    private static int compared(InputFact... facts) {
        return input(POSITIONAL, READS_WHOLE_ROWS) | input(facts);
    }

    private static int bit(InputFact fact) {
        return 1 << fact.ordinal();
    }

    public static RelOperator of(RelNode node) {
        return of(node.kind());
    }

    public static RelOperator of(Kind kind) {
        return Objects.requireNonNull(BY_KIND[kind.ordinal()], "a relational kind needs a RelOperator of its name");
    }

    public Kind kind() {
        return kind;
    }

    /** Whether a fact is true of a node's only or left input. */
    public static boolean onLeft(RelNode node, InputFact fact) {
        RelOperator operator = of(node);
        return (operator.left & bit(fact)) != 0 && operator.holds(fact, node, false);
    }

    /** Whether it is true of the right input. */
    public static boolean onRight(RelNode node, InputFact fact) {
        RelOperator operator = of(node);
        return (operator.right & bit(fact)) != 0 && operator.holds(fact, node, true);
    }

    /** Whether it is true of an input, which is one of the node's children. */
    public static boolean on(RelNode node, RelNode input, InputFact fact) {
        return (node instanceof BinaryNode binary && binary.right() == input)
                ? onRight(node, fact)
                : onLeft(node, fact);
    }

    /** Whether a fact that the operator lists is true of this node of it. */
    boolean holds(InputFact fact, RelNode node, boolean onRight) {
        return true;
    }
}
