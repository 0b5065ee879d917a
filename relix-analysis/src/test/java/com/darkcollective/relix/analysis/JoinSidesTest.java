package com.darkcollective.relix.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinSidesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A ⨝ A.x = 1 C                      | LEFT
            A ⨝ z = 1 C                        | RIGHT
            A ⨝ id = z C                       | BOTH
            A ⨝ 1 = 1 C                        | NEITHER
            A ⨝ A.x = 1 (B × C)                | LEFT
            A ⨝ y = z (B × C)                  | RIGHT
            A ⨝ EXISTS { σ y = z (B) } C       | RIGHT
            """)
    void findsTheSideByIdentity(String query, JoinSides.Side side) {
        ThetaJoinNode join = (ThetaJoinNode) Schemas.bind(query);
        assertThat(JoinSides.of(join, Set.of()).of(join.condition())).isEqualTo(side);
    }

    @Test
    void findsTheColumnsOfTwoWideInputs() {
        String wide = "(A" + " × A".repeat(70) + ")";
        ThetaJoinNode join = (ThetaJoinNode) Schemas.bind(wide + " ⨝ 1 = 1 " + wide);
        JoinSides sides = JoinSides.of(join, Set.of());
        assertThat(join.left().heading()).map(sides::of).containsOnly(JoinSides.Side.LEFT);
        assertThat(join.right().heading()).map(sides::of).containsOnly(JoinSides.Side.RIGHT);
    }

    @Test
    void listsTheSmallerInput() {
        ThetaJoinNode join = (ThetaJoinNode) Schemas.bind("A ⨝ id = 1 δ (C)");
        assertThat(JoinSides.of(join, Set.of()).smaller()).isEqualTo(JoinSides.Side.LEFT);
    }

    @Test
    void anOuterColumnIsOnNeitherSide() {
        LateralJoinNode lateral = (LateralJoinNode) Schemas.bind("B LATERAL (A ⨝ y = 1 C)");
        ThetaJoinNode join = (ThetaJoinNode) lateral.right();
        assertThat(JoinSides.of(join, join.freeColumns()).of(join.condition())).isEqualTo(JoinSides.Side.NEITHER);
    }
}
