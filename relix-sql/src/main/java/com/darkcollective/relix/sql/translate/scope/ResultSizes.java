package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * The sizes that a query gives its columns, where the plan's types do not hold them: the length of a constant VARCHAR, the
 * fields of an interval, or a size that a cast takes away. They change no value, but a client sees them.
 */
public final class ResultSizes {
    private final IdentityHashMap<Operand, String> casts = new IdentityHashMap<>(2);
    private final Map<Column, String> types = new HashMap<>();

    /** Notes the type, as SQL spells it, that an item of a select list is cast to. */
    public void noteCast(Operand item, String type) {
        casts.put(item, type);
    }

    /** Gives each column the size of the value that it holds. */
    public void handOn(List<Operand> values, List<Column> columns) {
        for (int i = 0; i < values.size(); i++) {
            Operand value = values.get(i);
            String type = casts.containsKey(value) || !(value instanceof AttributeOperand read)
                    ? casts.get(value)
                    : types.get(read.column());
            if (type != null) {
                types.put(columns.get(i), type);
            }
        }
    }

    /** The casts that give the columns of a result their sizes, by position. */
    public Map<Integer, NativeFunction> of(List<Column> heading, String engine) {
        Map<Integer, NativeFunction> sizes = new HashMap<>();
        for (int i = 0; i < heading.size(); i++) {
            String type = types.get(heading.get(i));
            if (type != null) {
                sizes.put(i, NativeFunction.of(engine, NativeFunction.Syntax.CAST, type));
            }
        }
        return sizes;
    }

    public boolean isEmpty() {
        return casts.isEmpty();
    }
}
