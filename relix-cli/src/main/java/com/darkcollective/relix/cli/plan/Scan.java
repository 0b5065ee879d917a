package com.darkcollective.relix.cli.plan;

import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One occurrence of a table in a bound plan, and the selection directly over it. */
public record Scan(RelationNode node, @Nullable Predicate filter) {
    public static List<Scan> in(RelNode plan) {
        List<Scan> scans = new ArrayList<>();
        Predicate above = null;
        // An operator with one input is followed at once by that input.
        for (RelNode operator : Operators.of(plan)) {
            if (operator instanceof RelationNode scan) {
                scans.add(new Scan(scan, above));
            }
            if (operator instanceof SelectionNode selection) {
                above = selection.predicate();
            } else if (!onlyRenamesOrDrops(operator)) {
                above = null;
            }
        }
        return scans;
    }

    private static boolean onlyRenamesOrDrops(RelNode operator) {
        return operator instanceof RenameNode
                || (operator instanceof ProjectionNode projection
                        && IntStream.range(0, projection.columns().size()).allMatch(projection::passesThrough));
    }
}
