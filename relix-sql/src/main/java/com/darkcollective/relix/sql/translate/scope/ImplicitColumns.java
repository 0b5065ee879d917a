package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Which items of FROM a statement reads a whole row or a system column of, by their places in the text. That shows only
 * after the item has been translated, so a statement that has such a read is translated again.
 */
public final class ImplicitColumns {
    /** Stands for the whole row. */
    public static final Name ROW = Name.of("whole_row");

    private final Map<Integer, Set<Name>> read = new HashMap<>();
    private boolean grew;

    /** Repeats a translation until it finds no new read. An error may only be that of a column which it lacked. */
    public static <T> T settled(Function<ImplicitColumns, T> translate) {
        ImplicitColumns columns = new ImplicitColumns();
        while (true) {
            columns.grew = false;
            try {
                T result = translate.apply(columns);
                if (!columns.grew) {
                    return result;
                }
            } catch (BindingException | SyntaxException fault) {
                if (!columns.grew) {
                    throw fault;
                }
            }
        }
    }

    public Set<Name> of(int item) {
        return read.getOrDefault(item, Set.of());
    }

    void add(int item, Name column) {
        grew |= read.computeIfAbsent(item, at -> new LinkedHashSet<>()).add(column);
    }

    /** Whether an item was asked for a column before this translation began. */
    boolean isSettledOn(int item, Name column) {
        return !grew && of(item).contains(column);
    }
}
