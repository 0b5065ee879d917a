package com.darkcollective.relix.ast;

/** Kinds to look for with {@link AstNode#containsAny}. */
public final class KindSet {
    /** The expressions that hold a relation. */
    public static final KindSet SUBQUERIES = of(Kind.SCALAR_SUBQUERY, Kind.EXISTS, Kind.QUANTIFIED);

    final long bits;

    final int rareBits;

    private KindSet(long bits, int rareBits) {
        this.bits = bits;
        this.rareBits = rareBits;
    }

    public static KindSet of(Kind... kinds) {
        long bits = 0;
        int rareBits = 0;
        for (Kind kind : kinds) {
            bits |= kind.bit;
            rareBits |= kind.rareBit;
        }
        return new KindSet(bits, rareBits);
    }
}
