package com.darkcollective.relix.ast;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.notation.Notation;
import org.junit.jupiter.api.Test;

class KindTest {
    /** A shift past the end of a long wraps round, so one kind too many would pass for an effect. */
    @Test
    void noTwoKindsShareABitOfANodesSummary() {
        long taken = AstNode.VOLATILE | AstNode.MAY_FAIL | AstNode.UNBOUND;
        for (Kind kind : Kind.values()) {
            assertThat(taken & kind.bit).as(kind.name()).isZero();
            taken |= kind.bit;
        }
    }

    @Test
    void theKindsPastTheLastBitAreFoundToo() {
        assertThat(Kind.SYMMETRIC_DIFFERENCE.bit | Kind.OUTER_UNION.bit).isZero();
        RelNode one = Notation.parseRelation("δ (σ EXISTS { A ⊔ B } (A))");
        RelNode both = Notation.parseRelation("A × (A ∆ B) × (A ⊔ B)");
        assertThat(one.contains(Kind.OUTER_UNION)).isTrue();
        assertThat(one.contains(Kind.SYMMETRIC_DIFFERENCE)).isFalse();
        assertThat(one.containsAny(KindSet.of(Kind.SORT, Kind.SYMMETRIC_DIFFERENCE)))
                .isFalse();
        assertThat(one.containsAny(KindSet.of(Kind.SYMMETRIC_DIFFERENCE, Kind.OUTER_UNION)))
                .isTrue();
        assertThat(both.contains(Kind.OUTER_UNION) && both.contains(Kind.SYMMETRIC_DIFFERENCE))
                .isTrue();
    }
}
