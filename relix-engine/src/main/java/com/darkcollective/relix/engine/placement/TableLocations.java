package com.darkcollective.relix.engine.placement;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.files.FileTable;
import com.darkcollective.relix.engine.jdbc.RemoteTable;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the rows of each scan of one plan are. */
public final class TableLocations {
    private final SourceCatalog catalog;
    private final IdentityHashMap<Table, StoredTable> known = new IdentityHashMap<>();

    public TableLocations(SourceCatalog catalog) {
        this.catalog = catalog;
    }

    SourceCatalog catalog() {
        return catalog;
    }

    public StoredTable of(RelationNode scan) {
        StoredTable found = known.computeIfAbsent(scan.table(), table -> {
            StoredTable stored = catalog.stored(table);
            return stored == null ? inline(scan) : stored;
        });
        ScanOptions options = scan.options();
        if (options.lock() != null) {
            throw new UnsupportedSqlException(
                    options.lock() + " cannot be run, since relix only reads, and holds no lock for its caller",
                    scan.location());
        }
        if ((options.only() || options.sample() != null) && !(found instanceof RemoteTable)) {
            throw new UnsupportedSqlException(
                    (options.only() ? "ONLY" : "TABLESAMPLE") + " cannot be run on a table that is in no database",
                    scan.location());
        }
        return found;
    }

    /** A bare declaration of a source's table, or an INSERT into one, would otherwise hide its rows without a word. */
    private StoredTable inline(RelationNode scan) {
        Table table = scan.table();
        if (table.definition() != null) {
            throw new RelixException(
                    "the view " + table.name() + " is read by its name, but no source has it", scan.location());
        }
        boolean hides = table.rows().isEmpty() || table.name().schema() != null || catalog.gaveRiseTo(table);
        Name source = hides ? catalog.holderOf(table.name()) : null;
        if (source != null) {
            throw new RelixException(
                    table.name() + " is declared here, which hides the table of source " + source
                            + "; leave out the declaration, as a source describes its own tables",
                    scan.location());
        }
        table.requireRows(scan.location());
        return new FileTable.Inline(
                table.withStatistics(TableStatistics.ofRows(table.rows().size())));
    }

    /** A fragment of the plan, with each table under the name that its database knows. */
    public RelNode physical(RelNode fragment) {
        return Parts.rewrite(
                fragment,
                node -> node instanceof RelationNode scan && of(scan) instanceof RemoteTable remote
                        ? new RelationNode(
                                        remote.physical().name(),
                                        scan.alias(),
                                        remote.physical()
                                                .withStatistics(scan.table().statistics()),
                                        scan.declaredColumns(),
                                        scan.isNarrowed(),
                                        scan.location())
                                .withOptions(scan.options())
                        : node);
    }

    /** How DuckDB declares a type that relix knows only by name, or null if it can only hold its text. */
    public @Nullable String localType(Type type) {
        // Sources can share a type and not its text: an array is {1,2} in one, and [1, 2] in another.
        if (!type.comparesAsItsText()
                && type.kind() != TypeKind.ENUM
                && known.values().stream()
                        .anyMatch(table -> table.localType(type) == null
                                && Lists.any(
                                        table.table().columns(),
                                        column -> column.type().equals(type)))) {
            return null;
        }
        return known.values().stream()
                .map(table -> table.localType(type))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
