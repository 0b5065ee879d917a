package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.typing.Rollup;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.relation.AggregationNode;
import java.util.List;

/** Relations that count the rows of others. */
public final class RowCounts {
    /** The heading of each. */
    public static final List<Column> HEADING = List.of(Column.declared(null, Name.of("rows"), Type.BIGINT));

    private RowCounts() {}

    static RelNode of(RelNode rows, ColumnFactory columns) {
        return new AggregationNode(
                List.of(Rollup.countOfRows(rows.location())),
                List.of(columns.create(null, Name.of("rows"), Type.BIGINT)),
                List.of(),
                rows,
                rows.location());
    }
}
