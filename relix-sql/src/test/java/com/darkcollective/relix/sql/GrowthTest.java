package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ten times the query gives about ten times the plan and the SQL. */
class GrowthTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);

    @Test
    void aUnionOverAWideTableScansOnlyWhatEachBranchNames() {
        IntFunction<Integer> scanned = n -> {
            SymbolTable symbols = READER.readSchema("CREATE TABLE t (" + joined(n, ", ", "c%d int") + ")");
            RelNode plan = READER.readQuery(joined(n, " UNION ALL ", "SELECT c%d FROM t"), symbols);
            return Trees.operators(plan).stream()
                    .mapToInt(node -> node.declaredColumns().size())
                    .sum();
        };
        assertThat(scanned.apply(3_000)).isLessThan(11 * scanned.apply(300));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT t.c1 FROM t WHERE EXISTS (SELECT 1 WHERE C7 > 0) ORDER BY c2 | 3
            SELECT * FROM t                                                     | 300
            SELECT t FROM t                                                     | 300
            SELECT to_json(t.*) FROM t                                          | 300
            SELECT z FROM t AS u (z)                                            | 300
            SELECT 1 FROM t NATURAL JOIN (SELECT 1 AS c5) AS u                  | 300
            """)
    void aWideScanKeepsAllThatCanBeRead(String query, int columns) {
        SymbolTable symbols = READER.readSchema("CREATE TABLE t (" + joined(300, ", ", "c%d int") + ")");
        assertThat(Trees.operators(READER.readQuery(query, symbols)))
                .filteredOn(node -> node.kind() == Kind.RELATION)
                .singleElement()
                .satisfies(scan -> assertThat(scan.declaredColumns()).hasSize(columns));
    }

    private static String joined(int count, String separator, String format) {
        return IntStream.range(0, count)
                .mapToObj(i -> String.format(Locale.ROOT, format, i))
                .collect(Collectors.joining(separator));
    }
}
