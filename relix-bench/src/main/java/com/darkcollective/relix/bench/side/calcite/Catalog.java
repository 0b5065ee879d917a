package com.darkcollective.relix.bench.side.calcite;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

/** Tells Calcite what relix knows of the tables: their types, NOT NULL and keys. */
final class Catalog {
    final RelOptCluster cluster;
    final CalciteCatalogReader reader;

    Catalog(SymbolTable symbols) {
        CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
        for (Declaration declaration : symbols.declarations()) {
            if (declaration instanceof Table table) {
                schema.add(table.name().name().folded(), new DeclaredTable(table));
            }
        }
        RelDataTypeFactory types = new JavaTypeFactoryImpl();
        cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));
        reader = new CalciteCatalogReader(schema, List.of(), types, CalciteConnectionConfig.DEFAULT);
    }

    private static final class DeclaredTable extends AbstractTable {
        private final Table table;

        DeclaredTable(Table table) {
            this.table = table;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory types) {
            RelDataTypeFactory.Builder row = types.builder();
            for (TableColumn column : table.columns()) {
                row.add(
                        column.name().folded(),
                        types.createTypeWithNullability(convert(column.type(), types), column.nullable()));
            }
            return row.build();
        }

        @Override
        public Statistic getStatistic() {
            return Statistics.of(
                    null, table.uniqueKeys().stream().map(ImmutableBitSet::of).toList(), null, null);
        }

        private static RelDataType convert(Type type, RelDataTypeFactory types) {
            return switch (type.kind()) {
                case STRING -> types.createSqlType(SqlTypeName.VARCHAR);
                case CHAR -> types.createSqlType(SqlTypeName.CHAR, type.precision());
                case DECIMAL ->
                    type.equals(Type.NUMBER)
                            ? types.createSqlType(SqlTypeName.DECIMAL)
                            : types.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
                default -> types.createSqlType(SqlTypeName.valueOf(type.kind().name()));
            };
        }
    }
}
