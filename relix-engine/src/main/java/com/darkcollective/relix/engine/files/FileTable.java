package com.darkcollective.relix.engine.files;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.jdbc.SqlText;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.local.TableLoader;
import com.darkcollective.relix.engine.scan.ScannedTable;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A table that the embedded DuckDB reads for itself, with no database between. */
public sealed interface FileTable extends StoredTable {
    /** A table whose rows were written out in the query's own text. */
    record Inline(Table table) implements FileTable {
        @Override
        public @Nullable String localType(Type type) {
            return ScannedTable.localType(table, type);
        }
    }

    /** A connector's table that is loaded once, however often a query reads it. */
    record Csv(ScannedTable rows) implements FileTable {
        @Override
        public Table table() {
            return rows.table();
        }
    }

    /** Parquet files, whose rows this subquery gives. */
    record Parquet(String source, Table table, String subquery) implements FileTable {
        @Override
        public @Nullable String localType(Type type) {
            return table.columns().stream().anyMatch(column -> column.type().equals(type)) ? type.name() : null;
        }

        /** The statement that lets DuckDB scan the file in place, under this table's names. */
        public String view(LocalTable target) {
            StringJoiner items = new StringJoiner(", ");
            for (int i = 0; i < table.columns().size(); i++) {
                TableColumn column = target.table().columns().get(i);
                boolean asItIs = column.type().isOpaque() || column.type().kind() == TypeKind.INTERVAL;
                items.add("#" + (i + 1) + (asItIs ? "" : "::" + TableLoader.declared(column.type())) + " AS "
                        + SqlText.quoted(column.name().text()));
            }
            return "CREATE VIEW " + SqlText.quoted(target.name()) + " AS SELECT " + items + " FROM " + subquery;
        }
    }
}
