package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.engine.catalog.Origin;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.scan.ScanRequest;
import com.darkcollective.relix.sql.Sql;
import java.util.List;

/**
 * A part of a plan that one source runs.
 *
 * @param relation that part, over the database's own names
 * @param columns the columns that are fetched from it
 * @param distinct whether one of each row is enough
 * @param table where the rows go. After the fetched columns it has one more if their order matters: a row number.
 */
public record Fragment(Origin origin, RelNode relation, List<Column> columns, boolean distinct, LocalTable table) {
    /** The origin of a fragment that is sent as SQL. */
    Database database() {
        return (Database) origin;
    }

    /** What its source is asked, before any key filter. */
    public String text() {
        return origin instanceof ScanRequest scan ? scan.text() : sql(List.of());
    }

    /** Whether its table has the column for a row number. */
    public boolean isNumbered() {
        return table.table().columns().size() > columns.size();
    }

    /** The statement for this fragment, keeping only the rows that pass these filters. */
    public String sql(List<Predicate> filters) {
        RelNode fetched = ProjectionNode.keeping(columns, KeyPushdown.filtered(relation, filters));
        return Sql.writer(database().profile())
                .write(distinct ? new DistinctNode(fetched, relation.location()) : fetched)
                .text();
    }
}
