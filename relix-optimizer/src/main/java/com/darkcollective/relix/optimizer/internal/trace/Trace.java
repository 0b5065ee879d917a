package com.darkcollective.relix.optimizer.internal.trace;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.OptimizationCode;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a rule whether it is on, and takes its word of what it did. */
public class Trace {
    /** One firing. */
    public interface Entry {
        String code();

        String phase();

        SourceLocation location();

        /** What the rule did, in words, which are put together only now. */
        String detail();
    }

    private record Firing(String code, String phase, SourceLocation location, Supplier<String> words) implements Entry {
        @Override
        public String detail() {
            return words.get();
        }
    }

    private final Set<OptimizationCode> enabled;
    private final String phase;
    private final List<Entry> entries;

    public Trace(Set<OptimizationCode> enabled, String phase, List<Entry> entries) {
        this.enabled = enabled;
        this.phase = phase;
        this.entries = entries;
    }

    public final String phase() {
        return phase;
    }

    /** Every rule asks this at every node that it might change, so here too an interrupted thread stops. */
    public final boolean isOn(OptimizationCode code) {
        Interruption.check();
        return enabled.contains(code);
    }

    /**
     * Whether a rule that matched may go on, given what its gates said. While a plan is explained it never may: the
     * reason is noted instead, beside the words for what was {@code kept}, unless those are null.
     */
    public boolean admits(
            OptimizationCode code, AstNode subject, Supplier<@Nullable String> kept, @Nullable Reason closed) {
        return closed == null;
    }

    public final void fired(OptimizationCode code, AstNode subject, Supplier<String> detail) {
        fired(code.id(), subject, detail);
    }

    public final void fired(String code, AstNode subject, Supplier<String> detail) {
        fired(new Firing(code, phase, subject.location(), detail));
    }

    public final void fired(Entry entry) {
        entries.add(entry);
    }
}
