package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** π and ρ, which give one row for each of their input's, in its order. */
public final class Projections {
    private Projections() {}

    public static boolean isProjection(RelNode node) {
        return node instanceof ProjectionNode || node instanceof RenameNode;
    }

    /** What is under a stack of them. */
    public static RelNode beneath(RelNode node) {
        RelNode rows = node;
        while (isProjection(rows)) {
            rows = ((UnaryNode) rows).input();
        }
        return rows;
    }

    /** The items that hand on some columns as they are. */
    public static List<Operand> reading(List<Column> columns, SourceLocation location) {
        return Lists.map(columns, column -> new AttributeOperand(column, location));
    }
}
