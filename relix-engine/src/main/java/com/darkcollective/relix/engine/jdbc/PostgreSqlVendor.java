package com.darkcollective.relix.engine.jdbc;

import static com.darkcollective.relix.engine.jdbc.SqlText.enumeration;
import static com.darkcollective.relix.engine.jdbc.SqlText.literal;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.sql.dialect.PostgreSqlProfile;
import com.darkcollective.relix.sql.dialect.Quirk;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** PostgreSQL. A table's schema need not be named if it is on the search path. */
final class PostgreSqlVendor extends Vendor {
    private static final String TABLES = """
            SELECT n.nspname, c.relname, pg_table_is_visible(c.oid)
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_|^information_schema$'""";

    /** A constraint binds neither a table's heirs nor the far end of a foreign table, which a partition may be. */
    static final String ENFORCED = """
            (c.relkind IN ('r', 'm') AND NOT c.relhassubclass OR c.relkind = 'p' AND NOT EXISTS (
              SELECT FROM pg_partition_tree(c.oid) JOIN pg_class p ON p.oid = relid WHERE p.relkind = 'f'))""";

    /** From PostgreSQL 18 on, attnotnull is also set for a constraint that is NOT VALID. */
    private static final String NOT_NULL = """
            attnotnull AND %s AND NOT EXISTS (SELECT FROM pg_constraint
              WHERE conrelid = c.oid AND contype = 'n' AND NOT convalidated AND a.attnum = ANY (conkey))""".formatted(ENFORCED);

    /** Whether an index tells apart values that its column takes for equal, by a collation or by operators of its own. */
    private static final String OTHER_EQUALITY = """
            EXISTS (SELECT FROM generate_series(0, indnkeyatts - 1) k
              JOIN pg_attribute a ON a.attrelid = indrelid AND a.attnum = indkey[k]
              JOIN pg_opclass used ON used.oid = indclass[k]
              LEFT JOIN pg_collation o ON o.oid = a.attcollation
              WHERE NOT o.collisdeterministic AND o.oid <> indcollation[k] OR NOT used.opcdefault OR EXISTS (
                SELECT FROM pg_opclass own
                WHERE own.opcmethod = used.opcmethod AND own.opcdefault AND own.opcintype = a.atttypid AND own.oid <> used.oid))""";

    /** A domain is followed to the type beneath it. */
    private static final String COLUMNS = """
            WITH RECURSIVE col AS (
              SELECT attnum, atttypid AS type, atttypmod AS size FROM pg_attribute
              WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped
              UNION ALL
              SELECT attnum, typbasetype, typtypmod FROM col JOIN pg_type t ON t.oid = type AND typtype = 'd')
            SELECT attname, CASE WHEN typtype = 'e' THEN 'enum' WHEN typtype = 'c' THEN 'record' WHEN typnamespace = 'pg_catalog'::regnamespace THEN typname END,
              size, format_type(type, -1), %s, o.collname, o.collisdeterministic, type
            FROM col JOIN pg_type t ON t.oid = type AND typtype <> 'd'
              JOIN pg_class c ON c.oid = ?::regclass
              JOIN pg_attribute a ON attrelid = c.oid AND a.attnum = col.attnum
              LEFT JOIN pg_collation o ON o.oid = attcollation
            ORDER BY col.attnum""".formatted(NOT_NULL);

    private static final String KEYS = """
            SELECT indexrelid, attname, indisprimary
            FROM pg_index JOIN pg_class c ON c.oid = indrelid
              JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1])
            WHERE indrelid = ?::regclass AND indisunique AND indisvalid AND indimmediate
              AND indpred IS NULL AND indexprs IS NULL AND %s AND NOT %s
            ORDER BY indexrelid, array_position(indkey::int2[], attnum)""".formatted(ENFORCED, OTHER_EQUALITY);

    /** A locale goes back to the database's own: lc_monetary says what a stored amount of money means. */
    private static final String SETTINGS = Stream.of(
                    "timezone_abbreviations = 'Default'",
                    "DateStyle = 'ISO, MDY'",
                    "IntervalStyle = postgres",
                    "extra_float_digits = 3",
                    "lc_monetary TO DEFAULT",
                    "lc_numeric TO DEFAULT",
                    "lc_time TO DEFAULT",
                    "bytea_output = hex",
                    "xmlbinary = base64",
                    "array_nulls = on",
                    "standard_conforming_strings = on",
                    "transform_null_equals = off",
                    "quote_all_identifiers = off",
                    "gin_fuzzy_search_limit = 0")
            .collect(Collectors.joining("; SET LOCAL ", "SET LOCAL ", ""));

    /** Whether a table that the user may read has been analyzed, or any partition of it. If not, its size is a mere guess. */
    private static final String MEASURABLE = """
            SELECT reltuples >= 0 OR EXISTS (SELECT FROM pg_partition_tree(c.oid) JOIN pg_class p ON p.oid = relid WHERE p.reltuples >= 0)
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE nspname = ? AND relname = ? AND relkind IN ('r', 'p', 'm') AND relispopulated
              AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')""";

    /** A row of the catalog gets a new xmin when it is changed. A view rests on other tables, so its stamp holds theirs too. */
    private static final String STAMPS = """
            WITH RECURSIVE reached AS (
              SELECT oid AS root, oid FROM pg_class WHERE relname IN (%s)
              UNION SELECT root, refobjid FROM reached, LATERAL (
                SELECT refobjid FROM pg_rewrite r JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid
                WHERE ev_class = reached.oid AND refclassid = 'pg_class'::regclass OFFSET 0) used)
            SELECT (SELECT nspname FROM pg_namespace n WHERE n.oid = relnamespace), relname, md5(concat_ws(';', pg_table_is_visible(c.oid),
              (SELECT count(*) || ' ' || sum(xmin::text::bigint) FROM pg_proc WHERE oid >= 16384), parts))
            FROM (
              SELECT root, string_agg(concat_ws(';', r.oid,
                (SELECT xmin || ' ' || relhassubclass FROM pg_class WHERE oid = r.oid),
                ARRAY(SELECT a.xmin || ARRAY(SELECT e.xmin FROM pg_enum e WHERE enumtypid = atttypid ORDER BY oid)::text
                  FROM pg_attribute a WHERE attrelid = r.oid AND attnum > 0 ORDER BY attnum),
                ARRAY(SELECT xmin FROM pg_constraint WHERE conrelid = r.oid ORDER BY oid),
                ARRAY(SELECT xmin FROM pg_index WHERE indrelid = r.oid ORDER BY indexrelid),
                ARRAY(SELECT xmin FROM pg_trigger WHERE tgrelid = r.oid ORDER BY oid),
                ARRAY(SELECT xmin FROM pg_rewrite WHERE ev_class = r.oid ORDER BY oid),
                ARRAY(SELECT xmin FROM pg_inherits WHERE inhparent = r.oid ORDER BY inhrelid)), ';' ORDER BY r.oid) AS parts
              FROM reached r GROUP BY root) stamped JOIN pg_class c ON c.oid = root""";

    /** The tables in use whose files are not those of the snapshot. The functions see the catalog as it is now. */
    private static final String REPLACED = """
            SELECT relation::regclass FROM pg_locks
            WHERE pid = pg_backend_pid() AND relation >= 16384
              AND (pg_identify_object('pg_class'::regclass, relation, 0)).type IN ('table', 'materialized view')
              AND pg_relation_filenode(relation) IS DISTINCT FROM (SELECT nullif(relfilenode, 0) FROM pg_class WHERE oid = relation)""";

    private static final int SIZE_BIAS = 4;
    private static final int ROWS_TO_A_TRIP = 2_000;

    PostgreSqlVendor() {
        super(PostgreSqlProfile.PROFILE);
    }

    @Override
    Optional<KeyArrays> keyArrays() {
        return Optional.of(KeyArrays.POSTGRESQL);
    }

    @Override
    boolean takesTimeZone() {
        return true;
    }

    @Override
    Routines routines(Database database) {
        return new PostgreSqlRoutines(database);
    }

    @Override
    boolean logsIn() {
        return true;
    }

    @Override
    Properties readOnly(String url, Duration timeout) {
        Properties properties = new Properties();
        String seconds = String.valueOf(Math.max(1, timeout.toSeconds()));
        properties.setProperty("connectTimeout", seconds);
        properties.setProperty("loginTimeout", seconds);
        properties.setProperty("cancelSignalTimeout", "2");
        properties.setProperty("prepareThreshold", "0");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("ApplicationName", "relix");
        return properties;
    }

    /** Nothing outlasts the transaction, not even a prepared statement: behind a pooler, the session is shared. */
    @Override
    Undo begin(Connection connection, ZoneId zone) throws SQLException {
        BaseConnection driver = connection.unwrap(BaseConnection.class);
        int threshold = driver.getPrepareThreshold();
        boolean autoCommit = connection.getAutoCommit();
        boolean joins = driver.getTransactionState() != TransactionState.IDLE;
        driver.setPrepareThreshold(0);
        if (!joins) {
            connection.setAutoCommit(false); // The driver streams only inside a transaction.
        }
        String start = joins
                ? "SAVEPOINT relix; SET TRANSACTION READ ONLY; "
                : "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; ";
        return runOrUndo(connection, start + SETTINGS + "; SET LOCAL TimeZone = " + literal(zone.getId()), () -> {
            try {
                if (joins) {
                    run(connection, "ROLLBACK TO SAVEPOINT relix; RELEASE SAVEPOINT relix");
                } else {
                    connection.rollback();
                    connection.setAutoCommit(autoCommit);
                }
            } finally {
                driver.setPrepareThreshold(threshold);
            }
        });
    }

    /** Without a fetch size the driver holds the whole result. */
    @Override
    void prepare(Statement statement) throws SQLException {
        statement.setEscapeProcessing(false);
        statement.setFetchSize(ROWS_TO_A_TRIP);
    }

    /** A table that is truncated and filled, rewritten or made anew looks empty to an older snapshot, as of a query that waited for it. */
    @Override
    Cursor open(Link link, String sql, List<Column> columns) {
        Cursor cursor = super.open(link, sql, columns);
        return link.attempt(() -> {
            try (Statement beside = link.connection().createStatement();
                    ResultSet replaced = beside.executeQuery(REPLACED)) {
                if (replaced.next()) {
                    throw new SourceException(
                            link.label() + ": " + replaced.getString(1)
                                    + " was replaced while the query ran; run it again",
                            SourceException.Reason.SCHEMA_CHANGED);
                }
                return cursor;
            }
        });
    }

    /** {@code Statement.cancel} misses all but the first batch of a cursor. */
    @Override
    void interrupt(Connection connection, Statement statement) throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    @Override
    void abandon(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }

    @Override
    List<Store.Entry> list(Link link) {
        return Lists.map(link.lookUp(TABLES), row -> new Store.Entry(row.get(0), name(row.get(1)), isTrue(row.get(2))));
    }

    static Name name(String text) {
        return Name.of(text).folded().equals(text) ? Name.of(text) : Name.quoted(text);
    }

    static boolean isTrue(String text) {
        return text.startsWith("t");
    }

    @Override
    Map<Store.Entry, Stamp> stamps(Link link, List<Store.Entry> entries) {
        String jit = link.lookUpValue("SELECT current_setting('jit'), set_config('jit', 'off', true)");
        List<List<String>> rows = link.lookUp(STAMPS.formatted(names(entries)));
        link.execute("SET LOCAL jit = " + jit); // The query itself comes next.
        return stamps(entries, rows, "");
    }

    @Override
    TableDescription describe(Link link, Store.Entry entry) {
        TableDescription table = new TableDescription();
        String relation = relation(entry);
        link.execute("SET LOCAL jit = off"); // Compiling a query of the catalog takes far longer than running it.
        // In another encoding the collation "C" is not code point order, and not every constant can be sent.
        boolean unicode = link.lookUpValue("SHOW server_encoding").equals("UTF8");
        if (!unicode || !isTrue(link.lookUpValue("SELECT upper('éß') = 'Éß' AND lower('IΑΣ') = 'iασ'"))) {
            table.quirks.add(Quirk.ASCII_CASE);
        }
        for (List<String> row : link.lookUp(COLUMNS, relation, relation)) {
            Name column = name(row.get(0));
            Type plain = type(link, row);
            // Under a collation that is not deterministic, only this database knows which strings are equal.
            Type type = plain.isText() && !isTrue(row.get(6)) ? Type.collated(row.get(5)) : plain;
            table.columns.add(new TableColumn(
                    column, row.get(3).contains("(") ? type.declaredAs(row.get(3)) : type, !isTrue(row.get(4))));
            if (type.isText() && type.collation().isEmpty() && !unicode) {
                table.carriedOnly.add(column);
            } else if (type.isText() && !row.get(5).equals("default")) {
                table.quirks.add(Quirk.ASCII_CASE);
            } else if (type.equals(Type.UUID)) {
                table.localTypes.put(type, "UUID");
            } else if (type.kind() == TypeKind.ENUM) {
                table.localTypes.put(type, enumeration(type));
            }
        }
        List<List<String>> keys = link.lookUp(KEYS, relation);
        table.addKeys(keys, PostgreSqlVendor::name);
        PostgreSqlFacts facts = new PostgreSqlFacts(link, relation);
        facts.addIndexes(table, Lists.map(keys, key -> key.get(0)));
        facts.addForeignKeys(table);
        table.rowSecurity = PostgreSqlViews.dependsOnReader(link, relation);
        table.view = PostgreSqlViews.describe(link, relation, table.rowSecurity);
        table.statistics = facts.statistics(entry, table.columns);
        return table;
    }

    @Override
    Optional<TableStatistics> measure(Link link, Store.Entry entry) {
        return link
                .lookUp(
                        MEASURABLE,
                        Objects.requireNonNull(entry.schema()),
                        entry.name().text())
                .stream()
                .findFirst()
                .map(analyzed -> isTrue(analyzed.get(0)) ? describe(link, entry).statistics : TableStatistics.UNKNOWN);
    }

    /** The type in a row of {@link #COLUMNS}. */
    private static Type type(Link link, List<String> column) {
        int size = Integer.parseInt(column.get(2)) - SIZE_BIAS;
        String shown = column.get(3);
        return switch (column.get(1)) {
            case "enum" ->
                Type.enumeration(
                        shown,
                        Lists.map(
                                link.lookUp(
                                        "SELECT enumlabel FROM pg_enum WHERE enumtypid = ?::oid ORDER BY enumsortorder",
                                        column.get(7)),
                                row -> row.get(0)));
            case "record" -> {
                String fields = link.lookUpValue(
                        "SELECT typrelid::regclass FROM pg_type WHERE oid = " + Long.parseLong(column.get(7)));
                yield Type.record(
                        shown,
                        Lists.map(
                                link.lookUp(COLUMNS, fields, fields),
                                row -> new Type.Field(row.get(0), type(link, row))));
            }
            case "bool" -> Type.BOOLEAN;
            case "int2" -> Type.SMALLINT;
            case "int4" -> Type.INTEGER;
            case "int8" -> Type.BIGINT;
            case "float4" -> Type.REAL;
            case "float8" -> Type.DOUBLE;
            case "numeric" ->
                size > 0 && (size & 0xFFFF) <= size >> 16 ? Type.decimal(size >> 16, size & 0xFFFF) : Type.NUMBER;
            case "text", "name" -> Type.STRING;
            case "varchar" -> Type.VARCHAR;
            case "bpchar" -> size > 0 ? Type.padded(size) : Type.BPCHAR;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp" -> Type.TIMESTAMP;
            case "timestamptz" -> Type.TIMESTAMPTZ;
            case "interval" -> Type.INTERVAL;
            default -> Type.named(shown);
        };
    }

    @Override
    @Nullable
    Object temporal(ResultSet row, int position, Type type) throws SQLException {
        if (type.kind() != TypeKind.TIMESTAMPTZ) {
            return row.getObject(position, type.kind().valueClass());
        }
        OffsetDateTime time = row.getObject(position, OffsetDateTime.class);
        if (time == null) {
            return null;
        }
        return time.equals(OffsetDateTime.MAX)
                ? Instant.MAX
                : time.equals(OffsetDateTime.MIN) ? Instant.MIN : time.toInstant();
    }

    @Override
    List<Table> materializedViews(Database database, SymbolTable own) {
        return PostgreSqlViews.materialized(database, own);
    }
}
