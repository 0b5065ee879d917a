package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreateTableTest {
    @Test
    void readsColumnsAndKeys() {
        Table table = table(InputDialect.POSTGRESQL, """
                CREATE TABLE Sales.Line (
                    Id int, key text NOT NULL UNIQUE, note varchar(9) NULL,
                    CONSTRAINT pk PRIMARY KEY (ID), UNIQUE (note, key))""");
        assertThat(table.name()).hasToString("sales.line");
        assertThat(table.columns()).extracting(TableColumn::nullable).containsExactly(false, false, true);
        assertThat(table.uniqueKeys()).containsExactly(List.of(1), List.of(0), List.of(2, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            character varying(12)       | VARCHAR        | STRING
            char(3)                     | CHAR(3)       | STRING
            numeric                     | NUMBER        | DECIMAL(18,3)
            decimal(7, 2)               | DECIMAL(7,2)  | DECIMAL(7,2)
            numeric(5)                  | DECIMAL(5,0)  | DECIMAL(5,0)
            float                       | DOUBLE        | REAL
            float(24)                   | REAL          | REAL
            DOUBLE PRECISION            | DOUBLE        | DOUBLE
            int8                        | BIGINT        | BIGINT
            timestamp with time zone    | TIMESTAMPTZ   | TIMESTAMPTZ
            """)
    void readsTypes(String written, String postgresql, String duckdb) {
        String sql = "CREATE TABLE q (a " + written + " NOT NULL)";
        assertThat(table(InputDialect.POSTGRESQL, sql).columns().get(0).type()).hasToString(postgresql);
        assertThat(table(InputDialect.DUCKDB, sql).columns().get(0).type()).hasToString(duckdb);
    }

    private static Table table(InputDialect dialect, String sql) {
        return (Table) Shop.read(dialect, sql).declarations().get(0);
    }
}
