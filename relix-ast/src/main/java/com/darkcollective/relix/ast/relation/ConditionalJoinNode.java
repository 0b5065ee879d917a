package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A join with a condition. */
public abstract sealed class ConditionalJoinNode extends JoinNode
        permits ThetaJoinNode, LeftOuterJoinNode, RightOuterJoinNode, FullOuterJoinNode, SemiJoinNode, AntiJoinNode {
    ConditionalJoinNode(Kind kind, RelNode left, Predicate condition, RelNode right, SourceLocation location) {
        super(kind, PURE, left, right, FixedList.of(condition), location);
    }

    /** The join of the given kind. */
    public static ConditionalJoinNode of(
            Kind kind, RelNode left, Predicate condition, RelNode right, SourceLocation location) {
        return switch (kind) {
            case THETA_JOIN -> new ThetaJoinNode(left, condition, right, location);
            case LEFT_OUTER_JOIN -> new LeftOuterJoinNode(left, condition, right, location);
            case RIGHT_OUTER_JOIN -> new RightOuterJoinNode(left, condition, right, location);
            case FULL_OUTER_JOIN -> new FullOuterJoinNode(left, condition, right, location);
            case SEMI_JOIN -> new SemiJoinNode(left, condition, right, location);
            case ANTI_JOIN -> new AntiJoinNode(left, condition, right, location);
            default -> throw new IllegalArgumentException(kind + " is no ConditionalJoinNode");
        };
    }

    public final Predicate condition() {
        return (Predicate) expressions().get(0);
    }

    @Override
    final RelNode over(RelNode left, RelNode right) {
        return of(kind(), left, condition(), right, location());
    }

    @Override
    public final RelNode with(List<Operand> expressions, List<Column> columns) {
        return of(kind(), left(), Predicates.of(expressions.get(0)), right(), location());
    }

    /** Whether a left row with no match adds nothing to the result. */
    public final boolean dropsUnmatchedLeft() {
        return !padsRight() && kind() != Kind.ANTI_JOIN;
    }

    /** Whether a right row with no match adds nothing to the result. */
    public final boolean dropsUnmatchedRight() {
        return !padsLeft();
    }
}
