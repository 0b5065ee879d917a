package com.darkcollective.relix.optimizer.internal.precondition;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Pairs each read of a WITH query or a recursion with the node that defines it, in a plan and the bodies of its views. */
public final class WithReads {
    private record Open(RelNode definer, int loops) {}

    private final Map<String, Open> inScope = new HashMap<>();
    private final IdentityHashMap<RelNode, RelNode> definers = new IdentityHashMap<>(4);
    private final IdentityHashMap<RelNode, List<WithReferenceNode>> reads = new IdentityHashMap<>(4);
    private final IdentityHashMap<RelNode, Boolean> repeated = new IdentityHashMap<>(2);

    private WithReads() {}

    public static WithReads of(RelNode plan) {
        WithReads found = new WithReads();
        found.visit(plan, 0);
        return found;
    }

    public List<WithReferenceNode> of(WithNode with) {
        return reads.getOrDefault(with, List.of());
    }

    /** The {@link WithNode} or {@link RecursionNode} that a reference reads. */
    public @Nullable RelNode definitionOf(WithReferenceNode reference) {
        return definers.get(reference);
    }

    /** Whether some read runs more than once for one evaluation of the WITH. */
    public boolean isRepeated(WithNode with) {
        return repeated.containsKey(with);
    }

    /** {@code loops} counts the subqueries, laterals and recursive steps around the node. */
    private void visit(RelNode node, int loops) {
        if (!node.contains(Kind.WITH_REFERENCE)) {
            return;
        }
        if (node instanceof WithReferenceNode reference) {
            Open open = Objects.requireNonNull(inScope.get(reference.name().folded()));
            definers.put(reference, open.definer());
            reads.computeIfAbsent(open.definer(), unread -> new ArrayList<>()).add(reference);
            if (loops > open.loops()) {
                repeated.put(open.definer(), true);
            }
        } else if (node instanceof ViewNode view) {
            visit(view.body(), loops);
        } else if (node instanceof WithNode || node instanceof RecursionNode) {
            String name = (node instanceof WithNode with ? with.name() : ((RecursionNode) node).name()).folded();
            visit(((BinaryNode) node).left(), loops);
            Open hidden = inScope.put(name, new Open(node, loops));
            visit(((BinaryNode) node).right(), node instanceof WithNode ? loops : loops + 1);
            inScope.compute(name, (key, closed) -> hidden);
        } else {
            for (RelNode child : node.children()) {
                visit(child, RelOperator.on(node, child, InputFact.REPEATS) ? loops + 1 : loops);
            }
            Subqueries.forEach(node, subquery -> visit(subquery, loops + 1));
        }
    }
}
