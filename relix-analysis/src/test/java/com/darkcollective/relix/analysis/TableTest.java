package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableStatistics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a program can say of a table, beside its columns and keys. */
class TableTest {
    private static final Table TITLE =
            Table.of("title", TableColumn.of("id", Type.INTEGER), TableColumn.of("kind_id", Type.INTEGER));

    @Test
    void keepsItsForeignKeysIndexesAndStatisticsThroughOtherChanges() {
        ForeignKey kind = ForeignKey.of("kind_id", "kind", "id");
        Index index = Index.on("kind_id").withCondition(Notation.parseExpression("id > 0"));
        ColumnStatistics measured = ColumnStatistics.UNKNOWN
                .withNulls(0.1)
                .withDistinct(7)
                .withHistogram(List.of(1, 3, 7))
                .withCommon(Map.of(7, 0.61));
        Table table = TITLE.withForeignKeys(List.of(kind))
                .withIndexes(List.of(index))
                .withStatistics(TableStatistics.ofRows(2528312).withColumn("KIND_ID", measured))
                .withPrimaryKey("id")
                .withRows(List.of());

        assertThat(table.foreignKeys()).containsExactly(kind);
        assertThat(table.indexes()).containsExactly(index);
        assertThat(table.statistics().rows()).hasValue(2528312);
        ColumnStatistics kept = table.statistics().columns().get(Name.of("kind_id"));
        assertThat(kept.nulls()).hasValue(0.1);
        assertThat(kept.distinct()).hasValue(7);
        assertThat(kept.histogram()).containsExactly(1L, 3L, 7L);
        assertThat(kept.common()).isEqualTo(Map.of(7L, 0.61));
    }

    @Test
    void refusesWhatDoesNotFitItsColumns() {
        assertThatThrownBy(() -> TITLE.withForeignKeys(List.of(ForeignKey.of("kind", "kind", "id"))))
                .hasMessageContaining("has no column kind");
        assertThatThrownBy(() -> TITLE.withIndexes(List.of(Index.on("year"))))
                .hasMessageContaining("has no column year");
        assertThatThrownBy(() -> TITLE.withStatistics(
                        TableStatistics.UNKNOWN.withColumn("id", ColumnStatistics.UNKNOWN.withHistogram(List.of("a")))))
                .hasMessageContaining("not a String");
        assertThatThrownBy(() -> ColumnStatistics.UNKNOWN.withNulls(10)).hasMessageContaining("from 0 to 1");
    }
}
