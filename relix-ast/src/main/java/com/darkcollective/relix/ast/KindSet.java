package com.darkcollective.relix.ast;

/** Kinds to look for with {@link AstNode#containsAny}. */
public final class KindSet {
    /** The expressions that hold a relation. */
    public static final KindSet SUBQUERIES = of(Kind.SCALAR_SUBQUERY, Kind.EXISTS, Kind.QUANTIFIED);

    final long bits;

    private KindSet(long bits) {
        this.bits = bits;
    }

    public static KindSet of(Kind... kinds) {
        long bits = 0;
        for (Kind kind : kinds) {
            bits |= kind.bit;
        }
        return new KindSet(bits);
    }
}
