package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.files.FileTable;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.placement.ColumnUse;
import com.darkcollective.relix.engine.placement.TableLocations;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names the tables that the embedded DuckDB will hold, and builds the scans that read them. */
final class LocalTables {
    /** No collation, or one that comes with PostgreSQL. Under these, only the same strings are equal. */
    private static final Pattern PLAIN_EQUALITY =
            Pattern.compile("|C(\\..*)?|POSIX|ucs_basic|default|[a-z]{2,3}_[A-Z]{2}.*|.*-x-icu");

    private final TableLocations tables;
    private final Set<String> names = new HashSet<>();
    private final IdentityHashMap<Table, LocalTable> all = new IdentityHashMap<>();
    private final Map<LocalTable, FileTable> files = new LinkedHashMap<>();
    private final IdentityHashMap<FileTable, LocalTable> byFile = new IdentityHashMap<>();
    private final ColumnFactory factory;

    LocalTables(TableLocations tables, ColumnFactory factory) {
        this.tables = tables;
        this.factory = factory;
    }

    Column newColumn(Name name, Type type) {
        return factory.create(null, name, type);
    }

    Map<LocalTable, FileTable> files() {
        return files;
    }

    LocalTable of(RelationNode localScan) {
        return Objects.requireNonNull(all.get(localScan.table()));
    }

    /** A new table. DuckDB tells no names apart by letter case, and takes none twice. */
    LocalTable create(String wanted, List<TableColumn> columns) {
        Set<String> taken = new HashSet<>();
        Table table = new Table(
                RelationName.of(unique(wanted, names)),
                Lists.map(
                        columns,
                        column -> new TableColumn(Name.of(unique(column.name().text(), taken)), column.type(), true)),
                SourceLocation.NONE);
        LocalTable local = new LocalTable(table, tables::localType);
        all.put(table, local);
        return local;
    }

    private static String unique(String wanted, Set<String> taken) {
        String stem = wanted.isEmpty() || wanted.indexOf('\0') >= 0 ? "c" : wanted;
        String name = stem;
        for (int number = taken.size() + 1; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
            name = stem + "_" + number;
        }
        return name;
    }

    /** In place of a scan of a file or an inline table. Each is loaded once, however often it is read. */
    RelNode read(RelationNode scan, FileTable file) {
        SystemCatalogs.refuseOutsidePostgreSql(scan);
        LocalTable local = byFile.computeIfAbsent(
                file,
                any -> create(scan.table().name().name().text(), scan.table().columns()));
        files.put(local, file);
        return read(
                local,
                scan.alias(),
                scan.declaredColumns(),
                Lists.map(scan.declaredColumns(), column -> scan.table().positionOf(column.name())));
    }

    /** A relation whose columns are all those of a table. */
    RelNode read(LocalTable local, List<Column> columns) {
        return read(
                local, null, columns, IntStream.range(0, columns.size()).boxed().toList());
    }

    /** A relation whose columns are those at these positions of a table. */
    private RelNode read(LocalTable local, @Nullable Name alias, List<Column> columns, List<Integer> positions) {
        Table table = local.table();
        List<Column> scanned = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Name stored = table.columns().get(positions.get(i)).name();
            scanned.add(
                    stored.equals(columns.get(i).name())
                            ? columns.get(i)
                            : newColumn(stored, columns.get(i).type()));
        }
        RelNode scan = new RelationNode(table.name(), alias, table, scanned, true, SourceLocation.NONE);
        return scanned.equals(columns)
                ? scan
                : new ProjectionNode(
                        Lists.map(scanned, column -> new AttributeOperand(column, SourceLocation.NONE)),
                        columns,
                        scan,
                        SourceLocation.NONE);
    }

    /** Tells each table which of its columns the local plan examines, and refuses those of which it has only the text. */
    void noteUses(RelNode local) {
        noteUses(local, new HashSet<>());
    }

    private void noteUses(RelNode node, Set<Column> examined) {
        ColumnUse.examined(node, examined::add);
        ColumnUse.copies(node, (copy, original) -> {
            // The branches of a union must have one type, so none can stay as text.
            boolean merges = node.kind() == Kind.UNION_ALL
                    && (!original.type().isOpaque() || tables.localType(original.type()) != null);
            if (merges || examined.contains(copy)) {
                examined.add(original);
            }
        });
        List<RelNode> parts = Parts.all(node);
        for (int i = parts.size() - 1; i >= 0; i--) { // What is to the right may read what is to the left.
            noteUses(parts.get(i), examined);
        }
        if (node instanceof RelationNode scan) {
            for (Column column : scan.declaredColumns()) {
                if (examined.contains(column)) {
                    requireLocalType(column);
                    of(scan).examine(scan.table().positionOf(column.name()));
                }
            }
        }
    }

    private void requireLocalType(Column column) {
        if (column.type().isOpaque() && tables.localType(column.type()) == null) {
            throw new UnsupportedSqlException(
                    "only its own source can compare or compute with " + column + ", of type "
                            + column.type().name() + ", and here that would have to be done across sources",
                    SourceLocation.NONE);
        }
        if (column.type().isText()
                && !PLAIN_EQUALITY.matcher(column.type().collation()).matches()) {
            throw new UnsupportedSqlException(
                    "only its own source can compare or compute with " + column + ", of collation "
                            + column.type().collation(),
                    SourceLocation.NONE);
        }
    }
}
