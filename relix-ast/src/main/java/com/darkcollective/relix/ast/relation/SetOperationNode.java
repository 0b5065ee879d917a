package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Combines the rows of two inputs, whose columns are matched by position. Binding gives it columns of its own, named
 * after the left input's, and casts both inputs to their types.
 */
public abstract sealed class SetOperationNode extends BinaryNode
        permits UnionNode,
                UnionAllNode,
                IntersectionNode,
                IntersectionAllNode,
                DifferenceNode,
                DifferenceAllNode,
                SymmetricDifferenceNode,
                OuterUnionNode {
    private final boolean headed;

    SetOperationNode(Kind kind, RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        super(
                kind,
                columns == null ? UNBOUND : PURE,
                left,
                right,
                FixedList.of(),
                columns == null ? FixedList.of() : columns,
                location);
        this.headed = columns != null;
    }

    /** The operation of the given kind. Before binding, {@code columns} is null. */
    public static SetOperationNode of(
            Kind kind, RelNode left, RelNode right, @Nullable List<Column> columns, SourceLocation location) {
        return switch (kind) {
            case UNION -> new UnionNode(left, right, columns, location);
            case UNION_ALL -> new UnionAllNode(left, right, columns, location);
            case INTERSECTION -> new IntersectionNode(left, right, columns, location);
            case INTERSECTION_ALL -> new IntersectionAllNode(left, right, columns, location);
            case DIFFERENCE -> new DifferenceNode(left, right, columns, location);
            case DIFFERENCE_ALL -> new DifferenceAllNode(left, right, columns, location);
            case SYMMETRIC_DIFFERENCE -> new SymmetricDifferenceNode(left, right, columns, location);
            case OUTER_UNION -> new OuterUnionNode(left, right, columns, location);
            default -> throw new IllegalArgumentException(kind + " is no SetOperationNode");
        };
    }

    public final MaterializationMode mode() {
        return switch (kind()) {
            case UNION_ALL, INTERSECTION_ALL, DIFFERENCE_ALL -> MaterializationMode.BAG;
            default -> MaterializationMode.SET;
        };
    }

    @Override
    final RelNode over(RelNode left, RelNode right) {
        return of(kind(), left, right, headed ? declaredColumns() : null, location());
    }

    @Override
    public final RelNode with(List<Operand> expressions, List<Column> columns) {
        return of(kind(), left(), right(), headed ? columns : null, location());
    }
}
