package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that the rows of a table have so far in its unique keys. */
public final class TakenKeys {
    private final Table table;
    private final Set<List<Object>> taken = new HashSet<>();

    TakenKeys(Table table) {
        this.table = table;
    }

    /** Whether the rows of a table keep its keys. */
    public static boolean hold(Table table) {
        return table.rows().stream().allMatch(new TakenKeys(table)::add);
    }

    /** Takes the keys of a row, unless one is taken already. A key with a NULL in it clashes with nothing. */
    boolean add(List<@Nullable Object> row) {
        List<List<Object>> keys = new ArrayList<>();
        for (List<Integer> positions : table.uniqueKeys()) {
            List<Object> key = new ArrayList<>(List.of(positions));
            for (int position : positions) {
                Object value = row.get(position);
                Type type = table.columns().get(position).type();
                if (value != null) {
                    // Whatever a collation is, text that differs in more than case is taken to differ under it.
                    key.add(Values.key(
                            value,
                            type.kind() == TypeKind.STRING && !type.collation().isEmpty()
                                    ? Type.collated("nocase")
                                    : type));
                }
            }
            if (key.size() > positions.size()) {
                keys.add(key);
            }
        }
        boolean free = Collections.disjoint(taken, keys);
        if (free) {
            taken.addAll(keys);
        }
        return free;
    }
}
