package com.darkcollective.relix.optimizer.internal.equality;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import java.util.Objects;

/**
 * The facts that each column has had during one optimization. A filter that sinks into a set operation or a computed
 * column can no longer be recognised there, and would otherwise be derived again in every round.
 */
public final class KnownFacts {
    private final ColumnMap<List<Fact>> facts = new ColumnMap<>(0);

    /** Notes a fact of a column, and says whether it is news. */
    boolean add(Column column, Fact fact) {
        List<Fact> known = Objects.requireNonNullElse(facts.get(column), FixedList.of());
        for (Fact earlier : known) {
            if (earlier.sameAs(fact)) {
                return false;
            }
        }
        facts.put(column, known.isEmpty() ? FixedList.of(fact) : Lists.concat(known, FixedList.of(fact)));
        return true;
    }
}
