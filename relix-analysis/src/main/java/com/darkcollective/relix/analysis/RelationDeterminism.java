package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.RelNode;

/** Says whether a relation gives the same rows each time that it is evaluated. */
public final class RelationDeterminism {
    private RelationDeterminism() {}

    /**
     * Whether nothing in the relation, or in the views and table functions that it reaches, calls a volatile function
     * or takes an unseeded sample. What cannot be resolved, or is cyclic, counts as volatile.
     */
    public static boolean isDeterministic(RelNode relation, SymbolTable symbols) {
        if (relation.isBound()) {
            return !relation.isVolatile();
        }
        try {
            return !Binder.bind(relation, symbols).plan().isVolatile();
        } catch (BindingException unresolved) {
            return false;
        }
    }
}
