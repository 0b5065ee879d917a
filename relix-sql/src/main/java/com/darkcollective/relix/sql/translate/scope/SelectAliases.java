package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.SelectItem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aliases of a select list, for a dialect in which the rest of the SELECT may use them. */
public final class SelectAliases {
    private final List<SelectItem.Value> items = new ArrayList<>();

    public void addAll(List<SelectItem> list) {
        for (SelectItem item : list) {
            if (item instanceof SelectItem.Value value && value.alias() != null) {
                items.add(value);
            }
        }
    }

    /** The last item that a bare name could mean, or null. Within the list, that is only an item that has ended. */
    public SelectItem.@Nullable Value find(Expr.Reference reference) {
        for (int i = items.size() - 1; i >= 0 && reference.table() == null; i--) {
            SelectItem.Value item = items.get(i);
            boolean laterInTheList = item.at() <= reference.at()
                    ? reference.at() < item.end()
                    : reference.at() >= items.get(0).at();
            if (reference.name().matches(item.alias()) && !laterInTheList) {
                return item;
            }
        }
        return null;
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }
}
