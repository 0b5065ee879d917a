package com.darkcollective.relix.bench.side.catalyst;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.optimizer.Optimizer;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.LogicalRelation$;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** This JVM's Spark, on loopback. Its tables are data sources of unknown size, which are never read. */
final class Session {
    private static final SparkSession SPARK = SparkSession.builder()
            .master("local[1]")
            .appName("relix-bench")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.ansi.doubleQuotedIdentifiers", true)
            .getOrCreate();

    private static @Nullable SymbolTable declared;

    private Session() {}

    static Optimizer optimizer() {
        return SPARK.sessionState().optimizer();
    }

    static LogicalPlan analyze(String sql, SymbolTable symbols) {
        if (symbols != declared) {
            tables(symbols)
                    .forEach((name, table) ->
                            SPARK.baseRelationToDataFrame(new Source(table)).createOrReplaceTempView(name));
            declared = symbols;
        }
        return SPARK.sql(sql).queryExecution().analyzed();
    }

    static Map<String, Table> tables(SymbolTable symbols) {
        return symbols.declarations().stream()
                .filter(Table.class::isInstance)
                .map(Table.class::cast)
                .collect(Collectors.toMap(table -> table.name().name().folded(), table -> table));
    }

    static LogicalPlan scan(Table table) {
        return LogicalRelation$.MODULE$.apply(new Source(table), false);
    }

    private static final class Source extends BaseRelation {
        private final StructType schema;

        Source(Table table) {
            schema = DataTypes.createStructType(table.columns().stream()
                    .map(column -> DataTypes.createStructField(
                            column.name().folded(), convert(column.type()), column.nullable()))
                    .toList());
        }

        @Override
        public SQLContext sqlContext() {
            return SPARK.sqlContext();
        }

        @Override
        public StructType schema() {
            return schema;
        }

        private static DataType convert(Type type) {
            return switch (type.kind()) {
                case STRING, CHAR, TIME -> DataTypes.StringType;
                case DECIMAL ->
                    type.equals(Type.NUMBER)
                            ? DataTypes.createDecimalType()
                            : DataTypes.createDecimalType(type.precision(), type.scale());
                default -> DataType.fromDDL(type.kind().name());
            };
        }
    }
}
