package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The items of a select list, as ORDER BY and DISTINCT ON refer to them. */
final class Outputs {
    private final IdentityHashMap<Fragment, Integer> positions = new IdentityHashMap<>();
    private final Map<String, Integer> namesakes = new HashMap<>();
    private final List<Name> names;

    /** A null item is never referred to. */
    Outputs(List<? extends @Nullable Fragment> items, List<Name> names) {
        this.names = names;
        for (int i = 0; i < items.size(); i++) {
            Fragment item = items.get(i);
            if (item != null) {
                positions.putIfAbsent(item, i);
            }
        }
        names.forEach(name -> namesakes.merge(name.folded(), 1, Integer::sum));
    }

    /** A plain column is named as it would be anywhere else. But after DISTINCT, Spark knows a renamed one only by its new name. */
    static Outputs of(Query.Select select, List<Name> names) {
        List<@Nullable Fragment> items = new ArrayList<>(select.items());
        for (int i = 0; i < items.size(); i++) {
            Name own = select.items().get(i).columnName();
            if (own != null
                    && !(select.distinct() && i < names.size() && !names.get(i).matches(own))) {
                items.set(i, null);
            }
        }
        return new Outputs(items, names);
    }

    /** The name or the position of the item that is this value, or null if none is. */
    @Nullable
    String referenceTo(Fragment value, Lexicon lexicon) {
        Integer position = positions.get(value);
        if (position == null) {
            return null;
        }
        Name name = position < names.size() ? names.get(position) : null;
        return name != null && UniqueNames.isPortable(name) && namesakes.getOrDefault(name.folded(), 0) == 1
                ? lexicon.identifier(name)
                : String.valueOf(position + 1);
    }

    /** The names, in lower case, of the items that are not just the column of that name in the only item of FROM. */
    static Set<String> renamed(List<Fragment> items, List<Name> names, Source soleSource) {
        Set<String> renamed = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            if (items.get(i).source() != soleSource
                    || !names.get(i).matches(items.get(i).columnName())) {
                renamed.add(names.get(i).folded());
            }
        }
        return renamed;
    }
}
