package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.FullOuterJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.sql.text.UniqueNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Full joins in a row, each on the columns that the one before it merged. Written with ON, each would be a derived table
 * that lists all the columns so far. With USING they are one FROM.
 */
record UsingChain(RelNode first, List<Link> links) {
    /** A join, and the columns that a π above it merges. */
    record Link(JoinNode join, List<Column> left, List<Column> right, List<Column> merged) {}

    /** The chain of at least two joins that ends in this node, or null. */
    static @Nullable UsingChain of(RelNode node) {
        Deque<Link> links = new ArrayDeque<>();
        RelNode rest = node;
        for (Link link = link(rest);
                link != null && (links.isEmpty() || feeds(link, links.getFirst(), node));
                link = link(rest)) {
            links.addFirst(link);
            rest = link.join().left();
        }
        return links.size() < 2 ? null : new UsingChain(rest, List.copyOf(links));
    }

    /** SQL has a name only for what the last join merges. */
    private static boolean feeds(Link link, Link next, RelNode top) {
        return link.merged().equals(next.left()) && Collections.disjoint(link.merged(), top.heading());
    }

    private static @Nullable Link link(RelNode node) {
        if (!(node instanceof ProjectionNode merge && merge.input() instanceof FullOuterJoinNode join)) {
            return null;
        }
        Link link = new Link(join, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Predicate> equalities = new ArrayList<>();
        for (int i = 0; i < merge.expressions().size(); i++) {
            if (merge.passesThrough(i)) {
                continue;
            }
            Column merged = merge.declaredColumns().get(i);
            if (!(merge.expressions().get(i) instanceof FunctionCall call
                    && call.is(ConditionalFunctions.COALESCE)
                    && call.operands().size() == 2
                    && call.operands().get(0) instanceof AttributeOperand left
                    && call.operands().get(1) instanceof AttributeOperand right
                    && Lists.all(
                            List.of(left.column(), right.column()),
                            side -> side.name().equals(merged.name())
                                    && side.type().equals(merged.type()))
                    && !merged.type().hasDistinguishableEquals()
                    && UniqueNames.isPortable(merged.name())
                    && join.right().heading().contains(right.column()))) {
                return null;
            }
            link.left().add(left.column());
            link.right().add(right.column());
            link.merged().add(merged);
            equalities.add(new ComparisonPredicate(ComparisonOperator.EQUAL, left, right, join.location()));
        }
        boolean distinctNames = link.merged().stream()
                        .map(column -> column.name().folded())
                        .distinct()
                        .count()
                == equalities.size();
        return !equalities.isEmpty() && distinctNames && join.condition().equals(Predicates.and(equalities))
                ? link
                : null;
    }
}
