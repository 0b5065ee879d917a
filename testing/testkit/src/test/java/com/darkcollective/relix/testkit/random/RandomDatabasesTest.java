package com.darkcollective.relix.testkit.random;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.testkit.ScriptText;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomDatabasesTest {
    private static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table T (id: NUMBER PRIMARY KEY, u: STRING UNIQUE, k: SMALLINT NOT NULL);
            table Bag (x: BOOLEAN);
            table Wide (a: REAL, b: CHAR(2), c: TIME, d: TIMESTAMP, e: TIMESTAMPTZ, f: INTERVAL, g: DECIMAL(2,2), h: DATE, i: DOUBLE);
            """));

    private static List<List<List<Object>>> fillings(RandomDatabases databases, String table) {
        return IntStream.range(0, 200)
                .mapToObj(seed ->
                        ((Table) databases.generate(seed).resolve(RelationName.of(table), SourceLocation.NONE)).rows())
                .toList();
    }

    private static List<Object> column(List<List<Object>> rows, int position) {
        return rows.stream().map(row -> row.get(position)).toList();
    }

    @Test
    void keepsKeysAndNotNull() {
        assertThat(fillings(RandomDatabases.over(SYMBOLS), "T")).allSatisfy(rows -> {
            assertThat(column(rows, 0).stream().map(id -> ((BigDecimal) id).stripTrailingZeros()))
                    .doesNotHaveDuplicates();
            assertThat(column(rows, 1).stream().filter(Objects::nonNull)).doesNotHaveDuplicates();
            assertThat(column(rows, 2)).doesNotContainNull();
        });
    }

    @Test
    void hasEmptiesZerosDuplicatesAndRepeatedNullsInAUniqueColumn() {
        assertThat(fillings(RandomDatabases.over(SYMBOLS), "T"))
                .anyMatch(List::isEmpty)
                .anyMatch(rows -> column(rows, 2).contains(0L))
                .anyMatch(rows -> Collections.frequency(column(rows, 1), null) > 1);
        assertThat(fillings(RandomDatabases.over(SYMBOLS), "Bag"))
                .anyMatch(rows -> new HashSet<>(rows).size() < rows.size());
    }

    @Test
    void drawsOnTheConstantsThatFit() {
        RandomDatabases databases = RandomDatabases.over(SYMBOLS)
                .drawingOn(Notation.parseRelation("σ k > 700 ∧ k < 99999 ∧ u LIKE 'pre%' (T)"));
        List<List<Object>> rows =
                fillings(databases, "T").stream().flatMap(List::stream).toList();
        assertThat(column(rows, 2)).contains(699L, 700L, 701L).doesNotContain(99_999L);
        assertThat(column(rows, 1)).contains("pre");
    }

    @Test
    void fillsEveryTypeWithRowsThatPrintAndParseBack() {
        List<List<Object>> rows = fillings(RandomDatabases.over(SYMBOLS), "Wide").stream()
                .flatMap(List::stream)
                .toList();
        assertThat(rows).anyMatch(row -> row.stream().allMatch(Objects::nonNull));
        for (int seed = 0; seed < 30; seed++) {
            String text = ScriptText.of(RandomDatabases.over(SYMBOLS).generate(seed));
            assertThat(ScriptText.of(SymbolTable.of(Notation.parse(text)))).isEqualTo(text);
        }
    }
}
