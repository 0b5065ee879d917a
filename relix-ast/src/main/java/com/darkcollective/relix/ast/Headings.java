package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/** Works out the output columns of a bound relation. */
final class Headings {
    private Headings() {}

    static List<Column> of(RelNode node) {
        RelNode source = source(node);
        if (listsItsHeading(source)) {
            return source.declaredColumns();
        }
        return DeepStack.over(source, () -> {
            List<Column> heading = new ArrayList<>();
            List<Column> dropped = new ArrayList<>(0);
            collect(source, heading, dropped);
            if (!dropped.isEmpty()) {
                heading.removeAll(new HashSet<>(dropped));
            }
            return Collections.unmodifiableList(heading);
        });
    }

    /** Skips the operators whose heading is that of one input. */
    private static RelNode source(RelNode node) {
        while (true) {
            switch (node.kind()) {
                case SELECTION, SORT, LIMIT, DISTINCT, SAMPLE, BARRIER -> node = ((UnaryNode) node).input();
                case SEMI_JOIN, ANTI_JOIN -> node = ((BinaryNode) node).left();
                case WITH -> node = ((WithNode) node).body();
                default -> {
                    return node;
                }
            }
        }
    }

    private static boolean listsItsHeading(RelNode source) {
        return !(source instanceof JoinNode || source instanceof WindowNode);
    }

    private static void collect(RelNode node, List<Column> heading, List<Column> dropped) {
        RelNode source = source(node);
        if (source instanceof WindowNode window) {
            collect(window.input(), heading, dropped);
        } else if (source instanceof JoinNode join) {
            collect(join.left(), heading, dropped);
            collect(join.right(), heading, dropped);
            if (join instanceof NameJoinNode byName) {
                dropped.addAll(byName.sharedOnRight());
                if (byName.kind() != Kind.NATURAL_JOIN) {
                    dropped.addAll(byName.sharedOnLeft());
                }
            }
        }
        heading.addAll(source.declaredColumns());
    }
}
