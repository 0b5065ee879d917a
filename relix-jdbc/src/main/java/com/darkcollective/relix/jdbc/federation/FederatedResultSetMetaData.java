package com.darkcollective.relix.jdbc.federation;

import com.darkcollective.relix.ast.Column;
import java.lang.reflect.Method;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link ResultSetMetaData}. A column of a result is traced to no table. */
final class FederatedResultSetMetaData extends JdbcObject<ResultSetMetaData> {
    /** The width for values of no known length, which some clients pad to. */
    private static final int USUAL_WIDTH = 40;

    private final List<Column> columns;

    FederatedResultSetMetaData(List<Column> columns) {
        super(ResultSetMetaData.class);
        this.columns = columns;
    }

    public int getColumnCount() {
        return columns.size();
    }

    @Override
    @Nullable
    Object otherwise(Method method, @Nullable Object[] arguments) throws SQLException {
        Column column = Faults.at(columns, (Integer) Objects.requireNonNull(arguments[0]), "column");
        JdbcType type = JdbcType.of(column.type());
        return switch (method.getName()) {
            case "getColumnLabel", "getColumnName" -> column.name().text();
            case "getColumnType" -> type.code();
            case "getColumnTypeName" -> type.name();
            case "getColumnClassName" -> type.javaClass().getName();
            case "getPrecision" -> type.precision();
            case "getScale" -> type.scale();
            case "getColumnDisplaySize" -> displaySize(type);
            case "getCatalogName", "getSchemaName", "getTableName" -> "";
            case "isNullable" -> ResultSetMetaData.columnNullableUnknown;
            case "isSigned" -> type.isNumber();
            case "isCaseSensitive" -> type.isText();
            case "isReadOnly", "isSearchable" -> true;
            case "isAutoIncrement", "isCurrency", "isWritable", "isDefinitelyWritable" -> false;
            default -> super.otherwise(method, arguments);
        };
    }

    private static int displaySize(JdbcType type) {
        return switch (type.code()) {
            case Types.BOOLEAN -> "false".length();
            case Types.REAL, Types.DOUBLE -> type.precision() + "-.e-308".length();
            default -> type.precision() == 0 ? USUAL_WIDTH : type.precision() + (type.isNumber() ? "-0.".length() : 0);
        };
    }
}
