package com.darkcollective.relix.analysis.catalog;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The tables and views of PostgreSQL's {@code pg_catalog} and {@code information_schema}, which need no declaration.
 * None has a key or a NOT NULL. Each is a line of {@code postgresql.catalogs}, which is read when a name is first sought:
 * the name, the columns as {@code name:type}, and a {@code ~} if the supported versions do not all have just those.
 */
public final class SystemCatalogs {
    public static final Name PG_CATALOG = Name.of("pg_catalog");

    private static final Name INFORMATION_SCHEMA = Name.of("information_schema");
    private static final Map<String, Entry> FOUND = new ConcurrentHashMap<>();

    private record Entry(Table table, boolean varies) {}

    private static final class Lines {
        static final String TEXT = "\n" + read();

        private static String read() {
            try (InputStream in = Objects.requireNonNull(Lines.class.getResourceAsStream("postgresql.catalogs"))) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private SystemCatalogs() {}

    /** Whether a name is in one of the two schemas. */
    public static boolean holds(RelationName name) {
        return PG_CATALOG.matches(name.schema()) || INFORMATION_SCHEMA.matches(name.schema());
    }

    /** The table of a name with its schema, or null. */
    public static @Nullable Table find(RelationName name) {
        Entry entry = entry(name);
        return entry == null ? null : entry.table();
    }

    public static boolean isBuiltIn(Table table) {
        return find(table.name()) == table;
    }

    /** Refuses a scan of a system catalog or of a system column, for whatever would look for its rows elsewhere. */
    public static void refuseOutsidePostgreSql(RelationNode scan) {
        Column system = scan.systemColumn();
        if (system != null || isBuiltIn(scan.table())) {
            throw new RelixException(
                    (system == null
                                    ? "the system catalog " + scan.table().name()
                                    : "the system column " + system.name())
                            + " can be read only from a PostgreSQL source"
                            + (system == null ? ", if there is just one" : ""),
                    scan.location());
        }
    }

    /** Whether this is a table whose whole row depends on the server's version. */
    public static boolean varies(Table table) {
        Entry entry = entry(table.name());
        return entry != null && entry.table() == table && entry.varies();
    }

    private static @Nullable Entry entry(RelationName name) {
        Name schema = name.schema();
        return schema == null || !holds(name)
                ? null
                : FOUND.computeIfAbsent(schema.folded() + "." + name.name().folded(), SystemCatalogs::parse);
    }

    private static @Nullable Entry parse(String name) {
        int at = name.contains("\t") ? -1 : Lines.TEXT.indexOf("\n" + name + "\t");
        if (at < 0) {
            return null;
        }
        String[] fields =
                Lines.TEXT.substring(at + 1, Lines.TEXT.indexOf('\n', at + 1)).split("\t", -1);
        String[] words = name.split("\\.", -1);
        List<TableColumn> columns =
                Lists.map(FactTable.fields(fields[1]), field -> TableColumn.of(field.name(), field.type()));
        return new Entry(
                new Table(RelationName.of(words[0], words[1]), columns, SourceLocation.NONE), fields.length > 2);
    }
}
