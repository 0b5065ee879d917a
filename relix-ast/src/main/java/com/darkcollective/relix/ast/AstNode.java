package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A relation or an expression. Nodes are immutable. Each sums up its subtree when it is built, so the questions here
 * take constant time. Equality is {@link AstEquivalence}, and {@code toString} is the notation.
 */
public abstract sealed class AstNode permits RelNode, Operand {
    /** Effects that a node itself has, to be combined with {@code |}. */
    protected static final int PURE = 0, VOLATILE = 1, MAY_FAIL = 2, UNBOUND = 4;

    /** A relation's expressions, or an expression's operands. */
    final FixedList<Operand> parts;

    private final Kind kind;
    private final SourceLocation location;
    private final long summary;
    private final int rareKinds;
    private final int size;
    private final int depth;

    /** Kept by {@link AstEquivalence}, or 0. Threads that race to work it out get the same number. */
    int knownHash;

    AstNode(
            Kind kind,
            SourceLocation location,
            int effects,
            @Nullable RelNode first,
            @Nullable RelNode second,
            List<Operand> operands) {
        this.parts = FixedList.copyOf(operands);
        long bits = kind.bit | effects;
        int rare = kind.rareBit;
        long nodes = 1;
        int below = 0;
        if (first != null) {
            AstNode part = first;
            bits |= part.summary;
            rare |= part.rareKinds;
            nodes += part.size;
            below = part.depth;
        }
        if (second != null) {
            AstNode part = second;
            bits |= part.summary;
            rare |= part.rareKinds;
            nodes += part.size;
            below = Math.max(below, part.depth);
        }
        for (int i = 0, count = parts.size(); i < count; i++) {
            AstNode part = parts.get(i);
            bits |= part.summary;
            rare |= part.rareKinds;
            nodes += part.size;
            below = Math.max(below, part.depth);
        }
        this.kind = kind;
        this.location = location;
        this.summary = bits;
        this.rareKinds = rare;
        this.size = (int) Math.min(nodes, Integer.MAX_VALUE);
        this.depth = below + 1;
    }

    public final Kind kind() {
        return kind;
    }

    public final SourceLocation location() {
        return location;
    }

    /** How many nodes the subtree has, expressions and the bodies of bound views and table functions included. */
    public final int size() {
        return size;
    }

    /** How many levels the subtree has. */
    public final int depth() {
        return depth;
    }

    /** Whether this node, or anything beneath it, is of the given kind. */
    public final boolean contains(Kind wanted) {
        return (summary & wanted.bit) != 0 || (rareKinds & wanted.rareBit) != 0;
    }

    public final boolean containsAny(KindSet wanted) {
        return (summary & wanted.bits) != 0 || (rareKinds & wanted.rareBits) != 0;
    }

    /** Whether every name in the subtree is resolved and every expression typed. */
    public final boolean isBound() {
        return (summary & UNBOUND) == 0;
    }

    /** Whether two evaluations can differ. True of anything not yet bound. */
    public final boolean isVolatile() {
        return (summary & (VOLATILE | UNBOUND)) != 0;
    }

    /** Whether an evaluation can raise an error, overflow included. True of anything not yet bound. */
    public final boolean mayFail() {
        return (summary & (MAY_FAIL | UNBOUND)) != 0;
    }

    /** Whether this is neither volatile nor able to fail, so that how often it is evaluated cannot be observed. */
    public final boolean isPure() {
        return (summary & (VOLATILE | MAY_FAIL | UNBOUND)) == 0;
    }

    /** Whatever sets this node apart from others of its kind, beyond its children, expressions and columns. */
    protected Object attributes() {
        return kind;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AstNode node && AstEquivalence.equivalent(this, node);
    }

    @Override
    public final int hashCode() {
        return AstEquivalence.hash(this);
    }

    @Override
    public final String toString() {
        return Notation.print(this);
    }
}
