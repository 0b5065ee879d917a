package com.darkcollective.relix.optimizer.internal.driver;

import com.darkcollective.relix.ast.Column;
import java.util.List;
import java.util.Set;

/** The place in a plan at which a {@link LocalRule} is tried. */
public interface Site {
    RuleScope scope();

    /** The columns of enclosing queries that are read here. */
    Set<Column> outer();

    /** Has everything above read each of {@code columns} from the column at its position in {@code others}. */
    void replaceColumns(List<Column> columns, List<Column> others);
}
