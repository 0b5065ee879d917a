package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.MySqlVendor.backquoted;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.sql.ResultSetMetaData;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One table, from the catalog of MySQL or MariaDB. Each server reads only its own versioned comments. */
record MySqlFacts(Link link, Store.Entry entry) {
    private static final String OF_THE_TABLE = " WHERE table_schema = ? AND table_name = ?";

    private static final String TABLE =
            "SELECT engine, table_rows, create_options LIKE '%partitioned%' FROM information_schema.tables"
                    + OF_THE_TABLE;

    /** Those that SELECT * gives, as far as the user may read them. */
    private static final String COLUMNS =
            "SELECT column_name, column_type, is_nullable, character_set_name FROM information_schema.columns"
                    + OF_THE_TABLE
                    + " AND privileges LIKE '%select%' AND extra NOT LIKE '%INVISIBLE%' ORDER BY ordinal_position";

    /** A part that is an expression has no name. */
    private static final String INDEXES =
            """
            SELECT index_name, column_name, non_unique, lower(index_type), collation,
              /*!80000 is_visible = 'YES'*/ /*M! ignored = 'NO'*/, cardinality, sub_part
            FROM information_schema.statistics""" + OF_THE_TABLE + " ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index";

    private static final String FOREIGN_KEYS =
            """
            SELECT constraint_name, column_name, referenced_column_name, referenced_table_schema, referenced_table_name, DATABASE()
            FROM information_schema.key_column_usage""" + OF_THE_TABLE + " AND referenced_table_name IS NOT NULL ORDER BY constraint_name, ordinal_position";

    /** The engines that hold their own rows, and hold them to their keys. MERGE and FEDERATED show other tables'. */
    private static final Set<String> STORING = Set.of("innodb", "myisam", "aria", "memory", "rocksdb", "ndbcluster");

    /** These hold their own rows, and have no key that counts. */
    private static final Set<String> KEYLESS = Set.of("csv", "archive", "blackhole");

    /** In other character sets, two strings may be one in Unicode. */
    private static final Pattern UNICODE_KEEPS_APART = Pattern.compile("|utf\\w+|ucs2|latin1|ascii");

    String schema() {
        return Objects.requireNonNull(entry.schema());
    }

    String relation() {
        return backquoted(schema()) + "." + backquoted(entry.name().text());
    }

    /** The rows of a query whose parameters are the schema and the table. */
    List<List<String>> about(String sql) {
        return link.lookUp(sql, schema(), entry.name().text());
    }

    TableDescription describe() {
        List<List<String>> found = about(TABLE);
        List<List<String>> columns = about(COLUMNS);
        if (found.isEmpty() || columns.isEmpty()) {
            throw link.failure("the table " + entry.name() + " is gone, or has no column that this user may read");
        }
        return describe(found.get(0), columns);
    }

    Optional<TableStatistics> measure() {
        return about(TABLE).stream()
                .filter(found -> STORING.contains(engine(found)))
                .findFirst()
                .flatMap(found -> Optional.of(about(COLUMNS))
                        .filter(columns -> !columns.isEmpty())
                        .map(columns -> describe(found, columns).statistics));
    }

    /** False for a view, and for a table that shows the rows of others. */
    boolean holdsItsRows() {
        return Lists.any(about(TABLE), found -> STORING.contains(engine(found)) || KEYLESS.contains(engine(found)));
    }

    private static String engine(List<String> found) {
        return found.get(0).toLowerCase(Locale.ROOT);
    }

    private TableDescription describe(List<String> found, List<List<String>> columns) {
        TableDescription table = new TableDescription();
        boolean stored = STORING.contains(engine(found));
        table.quirks.add(Quirk.ASCII_CASE); // The servers know the letters of different releases of Unicode.
        List<String> reported = reportedTypes(columns);
        Set<Name> keyable = new HashSet<>();
        for (int i = 0; i < columns.size(); i++) {
            List<String> row = columns.get(i);
            Name column = Name.of(row.get(0));
            Type type = MySqlTypes.of(row.get(1), reported.get(i));
            table.columns.add(
                    new TableColumn(column, type, !(stored && row.get(2).equals("NO"))));
            if (MySqlTypes.isCarriedOnly(type, row.get(1))) {
                table.carriedOnly.add(column);
            }
            if (type.equals(Type.UUID) || type.equals(MySqlTypes.BYTES)) {
                table.localTypes.put(type, type.equals(Type.UUID) ? "UUID" : "VARCHAR");
            }
            if (UNICODE_KEEPS_APART.matcher(row.get(3)).matches()
                    && !(type.equals(Type.BOOLEAN) && row.get(1).startsWith("tinyint"))) {
                keyable.add(column);
            }
        }
        if (stored) {
            List<List<List<String>>> indexes = List.copyOf(TableDescription.grouped(about(INDEXES)));
            table.listsEveryIndex = !found.get(2).equals("1");
            indexes.forEach(parts -> addIndex(table, parts, keyable));
            addForeignKeys(table);
            table.statistics = new MySqlStatistics(this, table.columns).of(found.get(1), indexes);
        } else if (!KEYLESS.contains(engine(found))) {
            table.view = MySqlViews.describe(link, entry);
        }
        return table;
    }

    private List<String> reportedTypes(List<List<String>> columns) {
        String list = String.join(", ", Lists.map(columns, row -> backquoted(row.get(0))));
        List<String> names = link.attempt(() -> {
            ResultSetMetaData heading = link.query("SELECT " + list + " FROM " + relation() + " LIMIT 0")
                    .getMetaData();
            List<String> reported = new ArrayList<>();
            for (int i = 1; i <= columns.size(); i++) {
                reported.add(heading.getColumnTypeName(i));
            }
            return reported;
        });
        link.finishRead();
        return names;
    }

    /** Values that differ under a collation, or in their first characters, differ: so any unique index proves a key. */
    private static void addIndex(TableDescription table, List<List<String>> parts, Set<Name> keyable) {
        List<String> index = parts.get(0);
        List<Name> columns = Lists.map(parts, part -> Name.of(part.get(1)));
        boolean isKey = index.get(2).equals("0") && keyable.containsAll(columns);
        if (isKey) {
            table.keys.add(columns);
            table.primaryKey = index.get(0).equals("PRIMARY") ? columns : table.primaryKey;
        }
        if (isKey || !index.get(5).equals("1")) {
            return;
        }
        List<SortKey> usable = parts.stream()
                .takeWhile(part ->
                        Lists.any(table.columns, column -> column.name().text().equals(part.get(1))))
                .map(part ->
                        TableDescription.nullsLeast(part.get(1), part.get(4).equals("D")))
                .toList();
        if (usable.isEmpty()) {
            table.listsEveryIndex = false;
        } else {
            table.indexes.add(Index.on(usable).withName(Name.of(index.get(0))).withMethod(index.get(3)));
        }
    }

    /**
     * None is trusted. Any session may turn the checks off, as every restored dump does, and the catalog keeps no trace
     * of that. Besides, under most collations 'A' passes for a reference to 'a'.
     */
    private void addForeignKeys(TableDescription table) {
        List<String> readable = Lists.map(table.columns, column -> column.name().text());
        for (List<List<String>> pairs : TableDescription.grouped(about(FOREIGN_KEYS))) {
            List<String> key = pairs.get(0);
            if (Lists.all(pairs, pair -> readable.contains(pair.get(1)))) {
                table.references.add(new TableDescription.Reference(
                        MySqlVendor.entry(key.get(3), key.get(4), key.get(5)),
                        parent -> ForeignKey.of(
                                        Lists.map(pairs, pair -> Name.of(pair.get(1))),
                                        parent,
                                        Lists.map(pairs, pair -> Name.of(pair.get(2))))
                                .withName(Name.of(key.get(0)))
                                .withEnforced(false)));
            }
        }
    }
}
