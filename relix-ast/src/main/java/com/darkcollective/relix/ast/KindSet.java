package com.darkcollective.relix.ast;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Kinds to look for with {@link AstNode#containsAny}. */
public final class KindSet {
    /** The expressions that hold a relation. */
    public static final KindSet SUBQUERIES = of(Kind.SCALAR_SUBQUERY, Kind.EXISTS, Kind.QUANTIFIED);

    final long bits;

    /** The kinds that have no bit, or null for none. */
    final @Nullable Set<Kind> rare;

    private KindSet(long bits, @Nullable Set<Kind> rare) {
        this.bits = bits;
        this.rare = rare;
    }

    public static KindSet of(Kind... kinds) {
        long bits = 0;
        Set<Kind> rare = null;
        for (Kind kind : kinds) {
            bits |= kind.bit;
            rare = union(rare, rareOf(kind));
        }
        return new KindSet(bits, rare);
    }

    static @Nullable Set<Kind> rareOf(Kind kind) {
        return kind.bit == 0 ? EnumSet.of(kind) : null;
    }

    /** Changes neither, and returns one of them if it can. */
    static @Nullable Set<Kind> union(@Nullable Set<Kind> first, @Nullable Set<Kind> second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        Set<Kind> both = EnumSet.copyOf(first);
        return both.addAll(second) ? both : first;
    }
}
