package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link DatabaseMetaData}: what the sources hold now. {@link FixedMetaData} has the answers that never change. */
final class FederationMetaData extends JdbcObject<DatabaseMetaData> {
    private static final String TABLE = "TABLE";
    private static final String VIEW = "VIEW";

    private final FederatedConnection connection;
    private final TableFinder finder;

    FederationMetaData(FederatedConnection connection) {
        super(DatabaseMetaData.class);
        this.connection = connection;
        this.finder = new TableFinder(connection.federation());
    }

    @Override
    @Nullable
    Object otherwise(Method method, @Nullable Object[] arguments) throws SQLException {
        Object answer = FixedMetaData.answer(method, arguments);
        return answer == null ? super.otherwise(method, arguments) : answer;
    }

    @Override
    boolean isUsable() {
        return !connection.isClosed();
    }

    public Connection getConnection() {
        return connection.facade();
    }

    public String getURL() {
        return connection.url();
    }

    public ResultSet getCatalogs() {
        Listing catalogs = new Listing("TABLE_CAT");
        connection.federation().sources().forEach(catalogs::add);
        return catalogs.orderedBy(1);
    }

    public ResultSet getSchemas() {
        return getSchemas(null, null);
    }

    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) {
        Listing schemas = new Listing("TABLE_SCHEM TABLE_CATALOG");
        finder.find(catalog, TableFinder.like(schema), table -> true).stream()
                .filter(place -> place.schema() != null)
                .map(place -> Arrays.asList(place.schema(), place.catalog()))
                .distinct()
                .forEach(row -> schemas.add(row.toArray()));
        return schemas.orderedBy(2, 1);
    }

    public ResultSet getTableTypes() {
        Listing types = new Listing("TABLE_TYPE");
        types.add(TABLE);
        types.add(VIEW);
        return types.orderedBy();
    }

    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String @Nullable [] types) {
        Listing tables = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME"
                + " SELF_REFERENCING_COL_NAME REF_GENERATION");
        Map<String, Set<RelationName>> views = new HashMap<>();
        for (TableFinder.Place place : finder.find(catalog, TableFinder.like(schema), TableFinder.like(table))) {
            String type = views.computeIfAbsent(
                                    place.catalog(),
                                    source -> Set.copyOf(connection.federation().views(source)))
                            .contains(place.name())
                    ? VIEW
                    : TABLE;
            if (types == null || Arrays.stream(types).anyMatch(type::equalsIgnoreCase)) {
                tables.add(place.catalog(), place.schema(), place.table(), type);
            }
        }
        return tables.orderedBy(4, 1, 2, 3);
    }

    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String name) {
        Listing columns = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE# TYPE_NAME COLUMN_SIZE#"
                + " BUFFER_LENGTH# DECIMAL_DIGITS# NUM_PREC_RADIX# NULLABLE# REMARKS COLUMN_DEF SQL_DATA_TYPE#"
                + " SQL_DATETIME_SUB# CHAR_OCTET_LENGTH# ORDINAL_POSITION# IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA"
                + " SCOPE_TABLE SOURCE_DATA_TYPE# IS_AUTOINCREMENT IS_GENERATEDCOLUMN");
        Predicate<String> isWanted = TableFinder.like(name);
        finder.describe(finder.find(catalog, TableFinder.like(schema), TableFinder.like(table)))
                .forEach((place, described) -> {
                    int position = 0;
                    for (TableColumn column : described.columns()) {
                        position++;
                        JdbcType type = JdbcType.of(column.type());
                        if (isWanted.test(column.name().text())) {
                            columns.add(
                                    place.catalog(),
                                    place.schema(),
                                    place.table(),
                                    column.name(),
                                    type.code(),
                                    type.name(),
                                    type.precision() == 0 ? null : type.precision(),
                                    null,
                                    type.precision() == 0 || type.isText() ? null : type.scale(),
                                    10,
                                    column.nullable()
                                            ? DatabaseMetaData.columnNullable
                                            : DatabaseMetaData.columnNoNulls,
                                    null,
                                    null,
                                    null,
                                    null,
                                    null,
                                    position,
                                    column.nullable() ? "YES" : "NO",
                                    null,
                                    null,
                                    null,
                                    null,
                                    "",
                                    "");
                        }
                    }
                });
        return columns.orderedBy(1, 2, 3, 17);
    }

    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return KeyListings.primaryKeys(finder.describe(catalog, schema, table));
    }

    public ResultSet getIndexInfo(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            boolean unique,
            boolean approximate) {
        return KeyListings.indexes(finder.describe(catalog, schema, table), unique);
    }

    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return KeyListings.foreignKeys(finder, finder.describe(catalog, schema, table), parent -> true)
                .orderedBy(1, 2, 3, 9);
    }

    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return getCrossReference(catalog, schema, table, null, null, null);
    }

    /** A foreign key stays within its source, and refers to a key. */
    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parentTable,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table) {
        Map<TableFinder.Place, Table> parents = finder.describe(parentCatalog, parentSchema, parentTable);
        Map<TableFinder.Place, Table> children = new LinkedHashMap<>();
        parents.entrySet().stream()
                .filter(parent -> !parent.getValue().uniqueKeys().isEmpty())
                .map(parent -> parent.getKey().catalog())
                .distinct()
                .filter(TableFinder.named(catalog))
                .forEach(source -> children.putAll(finder.describe(source, schema, table)));
        return KeyListings.foreignKeys(finder, children, parents::containsKey).orderedBy(5, 6, 7, 9);
    }

    public ResultSet getTypeInfo() {
        Listing types =
                new Listing("TYPE_NAME DATA_TYPE# PRECISION# LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE#"
                        + " CASE_SENSITIVE? SEARCHABLE# UNSIGNED_ATTRIBUTE? FIXED_PREC_SCALE? AUTO_INCREMENT? LOCAL_TYPE_NAME"
                        + " MINIMUM_SCALE# MAXIMUM_SCALE# SQL_DATA_TYPE# SQL_DATETIME_SUB# NUM_PREC_RADIX#");
        for (Type each : JdbcType.COMMON) {
            JdbcType type = JdbcType.of(each);
            String quote = type.isNumber() ? null : "'";
            types.add(
                    type.name(),
                    type.code(),
                    type.precision(),
                    quote,
                    quote,
                    null,
                    DatabaseMetaData.typeNullable,
                    each.isText(),
                    each.isText() ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic,
                    false,
                    false,
                    false,
                    null,
                    0,
                    type.scale(),
                    null,
                    null,
                    10);
        }
        return types.orderedBy(2);
    }
}
