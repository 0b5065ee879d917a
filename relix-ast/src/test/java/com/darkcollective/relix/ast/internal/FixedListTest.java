package com.darkcollective.relix.ast.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedListTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 10})
    void behavesAsTheJdksImmutableListDoes(int size) {
        List<Integer> model = IntStream.range(0, size).boxed().toList();
        List<Integer> source = new ArrayList<>(model);
        List<Integer> list = FixedList.copyOf(source);
        source.clear();

        assertThat(list).isEqualTo(model).hasSameHashCodeAs(model).containsExactlyElementsOf(model);
        assertThat(list.toArray()).isEqualTo(model.toArray());
        assertThat(list.indexOf(size - 1)).isEqualTo(size - 1);
        assertThat(list.contains(size)).isFalse();
        assertThatThrownBy(() -> list.get(size)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> list.get(-1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> list.add(0)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> list.set(0, 0)).isInstanceOf(UnsupportedOperationException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void refusesNull(int before) {
        List<Integer> source =
                new ArrayList<>(IntStream.range(0, before).boxed().toList());
        source.add(null);
        assertThatThrownBy(() -> FixedList.copyOf(source)).isInstanceOf(NullPointerException.class);
    }
}
