package com.darkcollective.relix.ast.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnSetTest {
    @Test
    void agreesWithAHashSetAsItGrows() {
        List<Column> columns = IntStream.range(0, 300)
                .mapToObj(i -> new Column(i % 200 * 64, null, Name.of("c"), Type.INTEGER))
                .toList();
        Set<Column> expected = new HashSet<>();
        ColumnSet set = new ColumnSet(0);
        for (int i = 0; i < 500; i++) {
            Column column = columns.get(i * i % columns.size());
            assertThat(set.contains(column)).isEqualTo(expected.contains(column));
            assertThat(set.add(column)).isEqualTo(expected.add(column));
        }
        assertThat(List.copyOf(set)).containsExactlyInAnyOrderElementsOf(expected);
        set.addEach(columns);
        assertThat(List.copyOf(set)).containsExactlyInAnyOrderElementsOf(columns);
    }
}
