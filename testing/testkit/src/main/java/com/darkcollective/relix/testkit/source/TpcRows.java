package com.darkcollective.relix.testkit.source;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpch.TpchTable;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The generated rows of the TPC benchmarks. A row is the text of each value, or null, and no text holds a bar. */
public enum TpcRows {
    TPCH {
        @Override
        public List<String> tables() {
            return TpchTable.getTables().stream().map(TpchTable::getTableName).toList();
        }

        @Override
        public Stream<List<String>> of(String table, double scale) {
            return StreamSupport.stream(
                            TpchTable.getTable(table)
                                    .createGenerator(scale, 1, 1)
                                    .spliterator(),
                            false)
                    .map(entity -> List.of(entity.toLine().split("\\|")));
        }
    },
    TPCDS {
        @Override
        public List<String> tables() {
            return Table.getBaseTables().stream()
                    .filter(table -> table != Table.DBGEN_VERSION)
                    .map(Table::getName)
                    .toList();
        }

        @Override
        public Stream<List<String>> of(String table, double scale) {
            Table generated = Table.getTable(table);
            Session session = Session.getDefaultSession().withScale(scale).withTable(generated);
            return StreamSupport.stream(
                            Results.constructResults(generated, session).spliterator(), false)
                    .map(withChildren -> withChildren.get(0));
        }
    };

    public abstract List<String> tables();

    public abstract Stream<List<String>> of(String table, double scale);
}
