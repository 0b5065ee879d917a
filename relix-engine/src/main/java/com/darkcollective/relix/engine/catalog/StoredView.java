package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a database tells of a view, plain or materialized.
 *
 * @param query its definition
 * @param dialect that of the definition, or null if relix is not given one that it reads
 * @param isTransparent whether this role would get the view's very rows by running the definition
 * @param reads every relation that it reaches, or null if only the definition can tell
 */
public record StoredView(
        String query,
        @Nullable InputDialect dialect,
        boolean isTransparent,
        @Nullable List<Store.Entry> reads) {
    /** One whose definition is not known, so that it may read any table of its source. */
    public static final StoredView UNSEEN = new StoredView("", null, false, null);

    /** From a CREATE VIEW. If its name holds the word AS, what is left cannot be read, which is safe. */
    public static StoredView created(String statement, InputDialect dialect) {
        return new StoredView(statement.replaceFirst("(?is)^.*?\\bAS\\b", ""), dialect, false, null);
    }

    /** The definition, bound to the database's own tables, or null if relix cannot read it. */
    public @Nullable RelNode read(SymbolTable own) {
        try {
            return dialect == null
                    ? null
                    : Trees.rewrite(Sql.reader(dialect).readQuery(query, own), StoredView::qualified);
        } catch (RelixException unreadable) {
            return null;
        }
    }

    /** Whether a definition, as relix has read it, gives the names and types that the database says the view has. */
    public static boolean hasColumns(RelNode query, Table view) {
        return Lists.map(
                        query.heading(),
                        column -> List.of(column.name().text(), column.type().declaredAs(null)))
                .equals(Lists.map(
                        view.columns(),
                        column -> List.of(column.name().text(), column.type().declaredAs(null))));
    }

    /** Another source, or a script, may have a table of the name that the database printed. */
    private static RelNode qualified(RelNode node) {
        return node instanceof RelationNode scan
                ? new RelationNode(
                                scan.table().name(),
                                scan.alias(),
                                scan.table(),
                                scan.declaredColumns(),
                                scan.isNarrowed(),
                                scan.location())
                        .withOptions(scan.options())
                : node;
    }
}
