package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A property of relations that is derived when it is first asked for, from those of the inputs, and once for each node. */
public abstract class Derivation<P> {
    /** To give a node an identity hash costs more than to search this many. */
    private static final int FEW = 32;

    private final List<RelNode> firstNodes = new ArrayList<>();
    private final List<P> firstProperties = new ArrayList<>();
    private @Nullable IdentityHashMap<RelNode, P> later;

    Derivation() {}

    public final P of(RelNode node) {
        P property = known(node);
        if (property == null) {
            property = derive(node);
            if (firstNodes.size() < FEW) {
                firstNodes.add(node);
                firstProperties.add(property);
            } else {
                later = later == null ? new IdentityHashMap<>() : later;
                later.put(node, property);
            }
        }
        return property;
    }

    private @Nullable P known(RelNode node) {
        for (int i = firstNodes.size() - 1; i >= 0; i--) {
            if (firstNodes.get(i) == node) {
                return firstProperties.get(i);
            }
        }
        return later == null ? null : later.get(node);
    }

    abstract P derive(RelNode node);

    /** The property of the only or left input, or of the body of a view or a table function. */
    final P ofFirst(RelNode node) {
        return of(
                node instanceof UnaryNode unary
                        ? unary.input()
                        : Parts.inputs(node).get(0));
    }

    final P ofRight(RelNode node) {
        return of(((BinaryNode) node).right());
    }
}
