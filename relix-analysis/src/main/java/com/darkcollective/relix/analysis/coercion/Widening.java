package com.darkcollective.relix.analysis.coercion;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import java.util.ArrayList;
import java.util.List;

/** Casts the columns of a bound relation, as a set operation or a comparison with a subquery needs. */
public final class Widening {
    private Widening() {}

    /** The relation with its columns, under the same names, as the given types. */
    public static RelNode to(List<Type> types, RelNode relation, ColumnFactory factory, Coercions coercions) {
        List<Column> heading = relation.heading();
        int first = 0;
        while (first < heading.size() && heading.get(first).type().equals(types.get(first))) {
            first++;
        }
        if (first == heading.size()) {
            return relation;
        }
        RelNode projection = relation instanceof ProjectionNode ? relation : ProjectionNode.keeping(heading, relation);
        List<Operand> values = new ArrayList<>(projection.expressions());
        List<Column> columns = new ArrayList<>(heading);
        for (int i = first; i < heading.size(); i++) {
            Column column = heading.get(i);
            if (!column.type().equals(types.get(i))) {
                values.set(i, coercions.to(types.get(i), values.get(i)));
                columns.set(i, factory.create(column.qualifier(), column.name(), types.get(i)));
            }
        }
        return projection.with(values, columns);
    }
}
