package com.darkcollective.relix.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.side.Side;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShapeTest {
    @ParameterizedTest
    @EnumSource
    void relixDoesAllTheWorkAtTheLargestSizeOnTheDefaultStack(Shape shape) {
        assertThat(shortfalls(Side.RELIX, shape, Shape.HUGE)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OUTER_CHAIN")
    void calciteDoesAllTheWorkAtTheSmallestSize(Shape shape) {
        assertThat(shortfalls(Side.CALCITE, shape, "10")).isEmpty();
    }

    @Test
    void calciteIsSeenToStopEarlyOnTheOuterChain() {
        assertThat(shortfalls(Side.CALCITE, Shape.OUTER_CHAIN, "10"))
                .singleElement()
                .asString()
                .startsWith("outer joins left");
    }

    private static List<String> shortfalls(Side side, Shape shape, String size) {
        return shape.shortfalls(size, side.prepare(shape, size).check());
    }
}
