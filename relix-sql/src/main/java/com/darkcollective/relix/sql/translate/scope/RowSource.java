package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an item of FROM has besides the columns that {@code *} lists.
 *
 * @param at the item's place in the text
 * @param relation the table or the view that it names, which is also the type of its rows
 * @param returned the named type of the rows of a function
 * @param implicit those of its whole row and its system columns that it has been given
 */
public record RowSource(
        int at, @Nullable Declaration relation, @Nullable Type returned, Map<Name, Column> implicit) {
    public RowSource(int at, @Nullable Declaration relation, Map<Name, Column> implicit) {
        this(at, relation, null, implicit);
    }

    /** The type of its whole row. */
    public Type rowType(List<Column> columns, Translation translation) {
        if (returned != null) {
            return returned;
        }
        List<Name> names = relation instanceof Table table
                ? Lists.map(table.columns(), TableColumn::name)
                : Lists.map(
                        relation instanceof View view && view.body().isBound()
                                ? view.body().heading()
                                : columns,
                        Column::name);
        return Type.record(
                relation == null
                        ? TypeCatalog.RECORD.name()
                        : translation.catalog().rowTypeName(translation.symbols.nameAtHome(relation)),
                Lists.zip(names, columns, (name, column) -> TypeCatalog.field(name, column.type())));
    }

    /** Refuses to list all the columns of a system catalog that has others in another version. */
    public void requireKnownColumns(Translation translation, int reader) {
        if (relation instanceof Table table && SystemCatalogs.varies(table)) {
            throw translation.error(
                    "the columns of " + table.name() + " depend on the server's version; name those that are wanted",
                    reader);
        }
    }
}
