package com.darkcollective.relix.optimizer.internal.driver;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import java.util.Set;

/** Tries some rules on one operator of a finished plan, so that their gates tell the {@link Explainer} why it stayed. */
@FunctionalInterface
public interface Probe {
    /** {@code outer} has the columns of enclosing queries that are read there. */
    void examine(RelNode node, Set<Column> outer);
}
