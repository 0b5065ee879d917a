package com.darkcollective.relix.ast;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KindTest {
    /** A shift past the end of a long wraps round, so one kind too many would pass for an effect. */
    @Test
    void everyKindHasABitOfItsOwnInANodesSummary() {
        long taken = AstNode.VOLATILE | AstNode.MAY_FAIL | AstNode.UNBOUND;
        for (Kind kind : Kind.values()) {
            assertThat(taken & kind.bit).as(kind.name()).isZero();
            taken |= kind.bit;
        }
    }
}
