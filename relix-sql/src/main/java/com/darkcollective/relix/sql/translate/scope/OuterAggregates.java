package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The aggregates in a query's subqueries that are its own, since it is the innermost whose columns they read. */
public final class OuterAggregates {
    private final Translation translation;
    private final @Nullable OuterAggregates outer;
    private final int firstColumn;
    private final Set<Column> own = new HashSet<>(0);

    OuterAggregates(Translation translation, @Nullable OuterAggregates outer) {
        this.translation = translation;
        this.outer = outer;
        this.firstColumn = translation.columns.count();
    }

    /** Hands an aggregate that reads only these outer columns to its query, and gives what stands for its value. */
    public Operand handOut(Operand aggregate, Set<Column> read) {
        OuterAggregates owner = outer;
        while (owner != null && !owner.definesAny(read)) {
            owner = owner.outer;
        }
        if (owner == null) {
            throw new BindingException("an aggregate cannot stand in another aggregate", aggregate.location());
        }
        Column column = translation.columns.create(null, Name.of("aggregate"), aggregate.type());
        owner.own.add(column);
        translation.outerAggregates.put(column, aggregate);
        return new AttributeOperand(column, aggregate.location());
    }

    private boolean definesAny(Set<Column> read) {
        return read.stream().anyMatch(this::isLocal);
    }

    /** Whether a column in scope belongs to this query or to one within it, and not to one around it. */
    public boolean isLocal(Column column) {
        return column.id() >= firstColumn && !translation.outerAggregates.containsKey(column);
    }

    public boolean isEmpty() {
        return own.isEmpty();
    }

    /** The aggregate of this query that a column stands for, or null. */
    public @Nullable Operand find(Column column) {
        return own.contains(column) ? translation.outerAggregates.get(column) : null;
    }

    /** Refuses any that the query's γ has not taken, since it stands in a clause that is evaluated for each row. */
    public RelNode checked(RelNode query) {
        for (Column column : own.isEmpty() ? Set.<Column>of() : query.freeColumns()) {
            Operand aggregate = find(column);
            if (aggregate != null) {
                throw new BindingException(
                        "this aggregate belongs to an outer query, which evaluates this clause for each row",
                        aggregate.location());
            }
        }
        return query;
    }
}
