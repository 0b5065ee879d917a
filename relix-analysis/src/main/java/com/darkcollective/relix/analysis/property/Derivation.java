package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** A property of relations that is derived when it is first asked for, from those of the inputs, and once for each node. */
public abstract class Derivation<P> {
    private @Nullable IdentityHashMap<RelNode, P> derived;

    Derivation() {}

    public final P of(RelNode node) {
        if (derived == null) {
            derived = new IdentityHashMap<>();
        }
        P property = derived.get(node);
        if (property == null) {
            property = derive(node);
            derived.put(node, property);
        }
        return property;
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
