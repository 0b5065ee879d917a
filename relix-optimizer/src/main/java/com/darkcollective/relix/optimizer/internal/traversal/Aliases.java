package com.darkcollective.relix.optimizer.internal.traversal;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The plain renamings that a descent has passed, applied only when an expression is put down again. */
public final class Aliases implements Substitution {
    private @Nullable ColumnMap<Column> sources;

    public void add(Column alias, Column source) {
        if (sources == null) {
            sources = new ColumnMap<>(0);
        }
        sources.put(alias, source);
    }

    /** Forgets the aliases among some columns, once the descent has come back from the node that defines them. */
    public void remove(List<Column> columns) {
        for (int i = 0; sources != null && i < columns.size(); i++) {
            sources.put(columns.get(i), null);
        }
    }

    public boolean isEmpty() {
        return sources == null;
    }

    /** The column at the end of the chain of renamings. The chain is shortened on the way. */
    public Column sourceOf(Column column) {
        if (sources == null) {
            return column;
        }
        Column source = column;
        for (Column next = sources.get(source); next != null; next = sources.get(source)) {
            source = next;
        }
        for (Column alias = column; alias != source; ) {
            Column next = Objects.requireNonNull(sources.get(alias));
            sources.put(alias, source);
            alias = next;
        }
        return source;
    }

    @Override
    public Operand replace(AttributeOperand reference) {
        Column source = sourceOf(reference.column());
        return source == reference.column() ? reference : new AttributeOperand(source, reference.location());
    }
}
