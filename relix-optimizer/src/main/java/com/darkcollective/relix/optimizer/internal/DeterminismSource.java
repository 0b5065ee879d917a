package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.RelationDeterminism;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;

/** Says whether evaluating a relation twice gives the same rows. */
@FunctionalInterface
public interface DeterminismSource {
    boolean isDeterministic(RelNode relation);

    static DeterminismSource of(SymbolTable symbols) {
        return relation -> RelationDeterminism.isDeterministic(relation, symbols);
    }
}
