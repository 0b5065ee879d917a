package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One application of a rule. Its text is written only when asked for. */
public final class RuleFiring {
    private final Trace.Entry entry;

    RuleFiring(Trace.Entry entry) {
        this.entry = entry;
    }

    /** The id of an {@link OptimizationCode}, or the code of a user's {@link Rule}. */
    public String code() {
        return entry.code();
    }

    /** The phase that was running. */
    public Phase phase() {
        return Phase.valueOf(entry.phase().toUpperCase(Locale.ROOT));
    }

    /** What the rule did, in words. */
    public String detail() {
        return entry.detail();
    }

    /** The place in the query that the rule applied to. */
    public SourceLocation location() {
        return entry.location();
    }

    @Override
    public String toString() {
        return code() + " " + detail();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RuleFiring firing && entry == firing.entry;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(entry);
    }
}
