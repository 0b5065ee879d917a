package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import org.jspecify.annotations.Nullable;

/** Gives out the column identities of one plan. Not safe to share between threads. */
public final class ColumnFactory {
    private int count;

    /** A plan that does not remember how many columns it has. Most are given no new one, so they are counted late. */
    private @Nullable RelNode uncounted;

    /** A factory for a new plan. */
    public ColumnFactory() {}

    /** One that goes on from the columns of a bound plan. */
    ColumnFactory(RelNode plan) {
        Binding binding = Binding.of(plan);
        if (binding == null) {
            uncounted = plan;
        } else {
            count = binding.columns();
        }
    }

    public Column create(@Nullable Name qualifier, Name name, Type type) {
        int id = count();
        count = id + 1;
        return new Column(id, qualifier, name, type);
    }

    /** A new identity with the names and the type of another. */
    public Column copy(Column column) {
        return create(column.qualifier(), column.name(), column.type());
    }

    /** One more than the greatest id so far. */
    public int count() {
        if (uncounted != null) {
            for (RelNode node : Trees.operators(uncounted)) {
                node.declaredColumns().forEach(this::passOver);
                if (node instanceof RelationFunctionCall call) {
                    call.parameters().forEach(this::passOver);
                }
            }
            uncounted = null;
        }
        return count;
    }

    private void passOver(Column column) {
        count = Math.max(count, column.id() + 1);
    }
}
