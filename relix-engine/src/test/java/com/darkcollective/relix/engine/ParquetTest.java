package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A Parquet table has the rows of all its parts, as they were written, or is refused. */
class ParquetTest {
    @TempDir
    Path folder;

    private Path place(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return file;
    }

    private void part(String name, String items) throws IOException {
        Shop.create("jdbc:duckdb:", "COPY (SELECT " + items + ") TO '" + place(name) + "' (FORMAT parquet)");
    }

    /** The source is named t. */
    private List<String> rows(String source, String sql) {
        try (Federation federation = Federation.of(Source.files("t", folder.resolve(source)));
                Result result = federation
                        .plan(Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, federation.symbols()))
                        .run()) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.row().toString());
            }
            return rows;
        }
    }

    @Test
    void aFolderAboveTheTableGivesNoColumn() throws IOException {
        part("région=eu/year=1/region=eu/sales.parquet/year=2024/p.parquet", "'north' AS region");
        assertThat(rows("région=eu/year=1/region=eu/sales.parquet", "SELECT * FROM t"))
                .containsExactly("[north, 2024]");
    }

    @Test
    void aFolderHidesNoColumnOfAFile() throws IOException {
        part("sales/region=eu/p.parquet", "1 AS n, 'north' AS region, 'a' AS filename");
        part("sales/region=us/p.parquet", "2 AS n");
        assertThat(rows("", "SELECT * FROM sales ORDER BY n")).containsExactly("[1, north, a]", "[2, us, null]");
    }

    @Test
    void theNamesOfFoldersAreValues() throws IOException {
        part("sales/_n=9/day=2024-03-01/city=S%C3%A3o Paulo+/p.parquet", "1 AS k");
        part("sales/_n=10/day=__HIVE_DEFAULT_PARTITION__/city=007/p.parquet", "2 AS k");
        assertThat(rows("", "SELECT _n, day + 1, city FROM sales ORDER BY 1"))
                .containsExactly("[9, 2024-03-02, São Paulo+]", "[10, null, 007]");
    }

    @Test
    void aStrayFolderDoesNotMakeTextOfNumbers() throws IOException {
        for (String size : List.of("9", "100", "unknown")) {
            part("sales/size=" + size + "/p.parquet", "1 AS k");
        }
        assertThatThrownBy(() -> rows("", "SELECT max(size) FROM sales")).hasMessageContaining("'size=unknown'");
        assertThat(rows("", "SELECT sum(k) FROM sales")).containsExactly("[3]");
    }

    @Test
    void aPartMayHaveAnyNameAndDepth() throws IOException {
        part("sales/a.parquet", "1 AS n");
        part("sales/000001_0", "2::BIGINT AS n");
        part("sales/2024/b.parquet", "3 AS n");
        part("sales/year=2025/c.pq", "4 AS n");
        Files.writeString(place("sales/_SUCCESS"), "done");
        assertThat(rows("", "SELECT * FROM sales ORDER BY n"))
                .containsExactly("[1, null]", "[2, null]", "[3, null]", "[4, 2025]");

        Files.writeString(place("sales/late.csv"), "n\n5\n");
        assertThatThrownBy(() -> rows("", "SELECT * FROM sales")).hasMessageContainingAll("late.csv", "is not Parquet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'25'", "2.5::DOUBLE", "DATE '2024-01-01'"})
    void aColumnOfTwoTypesIsRefusedWhereItIsRead(String other) throws IOException {
        part("sales/a.parquet", "1 AS k, 100 AS n");
        part("sales/b.parquet", "2 AS k, " + other + " AS n");
        assertThatThrownBy(() -> rows("", "SELECT max(n) FROM sales"))
                .hasMessageContainingAll("column n is INTEGER", "a.parquet", "b.parquet");
        assertThat(rows("", "SELECT sum(k) FROM sales")).containsExactly("[3]");
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/0.json, Delta",
        "metadata/v1.metadata.json, Iceberg",
        ".hoodie/hoodie.properties, Hudi",
        "_spark_metadata/0, Spark stream"
    })
    void aTableWithALogIsRefusedByName(String log, String format) throws IOException {
        part("sales/data/p.parquet", "1 AS n");
        Files.writeString(place("sales/" + log), "{}");
        assertThatThrownBy(() -> rows("", "SELECT * FROM sales")).hasMessageContaining(format);
        assertThatThrownBy(() -> rows("sales", "SELECT * FROM data")).hasMessageContaining(format);
        assertThatThrownBy(() -> rows("sales/data", "SELECT * FROM p")).hasMessageContaining(format);
    }

    @Test
    void nanosecondsAreKept() throws IOException {
        part("t.parquet", "TIMESTAMP_NS '2024-01-01 00:00:00.000000001' AS fine, TIMESTAMP_NS '2024-01-01' AS coarse");
        assertThat(rows("t.parquet", "SELECT fine, coarse + INTERVAL '1 day' FROM t"))
                .containsExactly("[2024-01-01 00:00:00.000000001, 2024-01-02T00:00]");
    }

    /** DuckDB cannot write these files. Each has one row, with a 1 in k. */
    @ParameterizedTest
    @CsvSource({"zoned-nanoseconds, nanoseconds", "int96, nanoseconds", "decimal-50, more than 38 digits"})
    void whatDuckDbWouldMisreadIsRefusedWhereItIsRead(String name, String problem) throws IOException {
        try (InputStream in = ParquetTest.class.getResourceAsStream("/parquet/" + name + ".parquet")) {
            Files.copy(in, place("t.parquet"));
        }
        assertThatThrownBy(() -> rows("t.parquet", "SELECT v FROM t")).hasMessageContainingAll("column v", problem);
        assertThat(rows("t.parquet", "SELECT k FROM t")).containsExactly("[1]");
    }

    @Test
    void aPartThatBreaksOffIsNamed() throws IOException {
        part("sales/a.parquet", "1 AS n");
        Files.write(place("sales/000001_0"), Arrays.copyOf(Files.readAllBytes(place("sales/a.parquet")), 40));
        assertThatThrownBy(() -> rows("", "SELECT * FROM sales"))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("source t", "000001_0");
    }
}
