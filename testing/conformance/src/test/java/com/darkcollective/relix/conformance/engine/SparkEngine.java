package com.darkcollective.relix.conformance.engine;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.sql.SqlDialect;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Spark in this JVM, on one thread and on loopback. Its tables are temporary views. */
final class SparkEngine implements Engine {
    /** Past this, rows are handed to the executor once, and not with every query. */
    private static final int ROWS_IN_A_PLAN = 400;

    private final SparkSession session = SparkSession.builder()
            .master("local[1]")
            .appName("relix")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", true)
            .config(
                    "spark.sql.warehouse.dir",
                    Path.of("target", "spark-warehouse").toUri().toString())
            .getOrCreate();
    private final List<String> views = new ArrayList<>();

    @Override
    public SqlDialect dialect() {
        return SqlDialect.SPARK;
    }

    @Override
    public void load(SymbolTable symbols) {
        views.forEach(session.catalog()::dropTempView);
        views.clear();
        for (Declaration declaration : symbols.declarations()) {
            if (declaration instanceof Table table) {
                create(table);
            }
        }
    }

    private void create(Table table) {
        StructType schema = DataTypes.createStructType(table.columns().stream()
                .map(column -> DataTypes.createStructField(column.name().text(), type(column.type()), true))
                .toList());
        List<Row> rows = table.rows().stream()
                .map(row -> RowFactory.create(IntStream.range(0, row.size())
                        .mapToObj(i -> value(table.columns().get(i).type(), row.get(i)))
                        .toArray()))
                .toList();
        Dataset<Row> data = session.createDataFrame(rows, schema);
        String name = table.name().name().text();
        (rows.size() > ROWS_IN_A_PLAN ? data.localCheckpoint() : data)
                .createOrReplaceTempView('`' + name.replace("`", "``") + '`');
        views.add(name);
    }

    private static DataType type(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> DataTypes.BooleanType;
            case SMALLINT -> DataTypes.ShortType;
            case INTEGER -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case DECIMAL ->
                type.precision() > 0
                        ? DataTypes.createDecimalType(type.precision(), type.scale())
                        : DataTypes.createDecimalType(18, 3);
            case REAL -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            // It has no TIME, so such a column holds its text.
            case STRING, CHAR, TIME -> DataTypes.StringType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TIMESTAMPTZ -> DataTypes.TimestampType;
            default -> throw new IllegalArgumentException("Spark has no column of type " + type);
        };
    }

    private static Object value(Type type, Object value) {
        if (value instanceof LocalTime) {
            return LiteralText.format(type, value);
        }
        if (!(value instanceof Number number)) {
            return value;
        }
        return switch (type.kind()) {
            case SMALLINT -> number.shortValue();
            case INTEGER -> number.intValue();
            case REAL -> number.floatValue();
            default -> value;
        };
    }

    /** Spark throws checked exceptions that it does not declare. */
    @Override
    public List<List<Object>> query(String sql, List<Object> values) {
        try {
            return session.sql(sql, values.toArray()).collectAsList().stream()
                    .map(row ->
                            IntStream.range(0, row.size()).mapToObj(row::get).toList())
                    .toList();
        } catch (Exception e) {
            throw new Failure(sql, e);
        }
    }
}
