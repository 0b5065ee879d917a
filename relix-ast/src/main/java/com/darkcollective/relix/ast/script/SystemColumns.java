package com.darkcollective.relix.ast.script;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns that PostgreSQL keeps in every table. A scan has one only if it lists it. None is a key: partitions repeat them. */
final class SystemColumns {
    private static final Map<String, String> TYPES =
            Map.of("ctid", "tid", "xmin", "xid", "xmax", "xid", "cmin", "cid", "cmax", "cid", "tableoid", "oid");

    private SystemColumns() {}

    static @Nullable TableColumn find(Name name) {
        String word = name.isQuoted() ? name.text() : name.folded();
        String type = TYPES.get(word);
        return type == null ? null : TableColumn.of(word, Type.named(type));
    }
}
