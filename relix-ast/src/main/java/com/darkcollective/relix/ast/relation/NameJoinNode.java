package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator that matches its inputs on the names they share. Binding lists them as its expressions, each {@code left = right}. */
public abstract sealed class NameJoinNode extends JoinNode permits NaturalJoinNode, CompositionNode, DivisionNode {
    private final boolean matched;

    NameJoinNode(Kind kind, RelNode left, RelNode right, @Nullable List<Operand> matches, SourceLocation location) {
        super(
                kind,
                matches == null ? UNBOUND : PURE,
                left,
                right,
                matches == null ? FixedList.of() : matches,
                location);
        this.matched = matches != null;
    }

    /** The operator of the given kind. Before binding, {@code matches} is null. */
    public static NameJoinNode of(
            Kind kind, RelNode left, RelNode right, @Nullable List<Operand> matches, SourceLocation location) {
        return switch (kind) {
            case NATURAL_JOIN -> new NaturalJoinNode(left, right, matches, location);
            case COMPOSITION -> new CompositionNode(left, right, matches, location);
            case DIVISION -> new DivisionNode(left, right, matches, location);
            default -> throw new IllegalArgumentException(kind + " is no NameJoinNode");
        };
    }

    public final List<Column> sharedOnLeft() {
        return shared(0);
    }

    /** The partner of each column of {@link #sharedOnLeft()}. */
    public final List<Column> sharedOnRight() {
        return shared(1);
    }

    private List<Column> shared(int side) {
        return Lists.map(
                expressions(), match -> ((AttributeOperand) match.operands().get(side)).column());
    }

    @Override
    final RelNode over(RelNode left, RelNode right) {
        return of(kind(), left, right, matched ? expressions() : null, location());
    }

    @Override
    public final RelNode with(List<Operand> expressions, List<Column> columns) {
        return of(kind(), left(), right(), matched ? expressions : null, location());
    }
}
