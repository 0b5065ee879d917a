package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import org.jspecify.annotations.Nullable;

/** Gives out the column identities of one plan. Not safe to share between threads. */
public final class ColumnFactory {
    private int count;

    /** A factory for a new plan. */
    public ColumnFactory() {}

    public Column create(@Nullable Name qualifier, Name name, Type type) {
        return new Column(count++, qualifier, name, type);
    }

    /** A new identity with the names and the type of another. */
    public Column copy(Column column) {
        return create(column.qualifier(), column.name(), column.type());
    }

    /** One more than the greatest id so far. */
    public int count() {
        return count;
    }
}
