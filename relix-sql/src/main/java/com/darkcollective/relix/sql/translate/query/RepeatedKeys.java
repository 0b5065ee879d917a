package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * To PostgreSQL, two items of a select list are two grouping keys, though they be one expression: a set can leave out
 * either. So a key that names a repeated item by its alias or its position gets a column of its own.
 */
final class RepeatedKeys {
    private final List<Operand> values = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final IdentityHashMap<Operand, Operand> copies = new IdentityHashMap<>(2);

    /** A key that names an item is that item's very operand. */
    RepeatedKeys(List<Operand> keys, List<Output> outputs, ColumnFactory factory) {
        Set<Operand> named = Collections.newSetFromMap(new IdentityHashMap<>());
        named.addAll(keys);
        Set<Operand> seen = new HashSet<>();
        List<Output> repeats = outputs.stream()
                .filter(output -> !seen.add(output.value()) && named.contains(output.value()))
                .toList();
        repeats.forEach(output -> named.remove(output.value()));
        Set<Operand> others = new HashSet<>(named);
        for (Output output : repeats) {
            Operand value = output.value();
            if (!others.add(value)) {
                Column column = factory.create(null, output.name(), value.type());
                values.add(value);
                columns.add(column);
                copies.put(value, new AttributeOperand(column, value.location()));
            }
        }
    }

    Operand copyOf(Operand value) {
        return copies.getOrDefault(value, value);
    }

    RelNode over(RelNode input) {
        return values.isEmpty() ? input : Ranges.extended(input, values, columns);
    }
}
