package com.darkcollective.relix.optimizer.internal.trace;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.OptimizationCode;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Tells a pass which rules are on, and takes its word of those that fired. */
public final class Trace {
    /** One firing. */
    public record Entry(String code, String phase, SourceLocation location, Supplier<String> detail) {}

    private final Set<OptimizationCode> enabled;
    private final String phase;
    private final List<Entry> entries;

    public Trace(Set<OptimizationCode> enabled, String phase, List<Entry> entries) {
        this.enabled = enabled;
        this.phase = phase;
        this.entries = entries;
    }

    public String phase() {
        return phase;
    }

    /** Every rule asks this at every node that it might change, so here too an interrupted thread stops. */
    public boolean isOn(OptimizationCode code) {
        Interruption.check();
        return enabled.contains(code);
    }

    public void fired(OptimizationCode code, AstNode subject, Supplier<String> detail) {
        fired(code.id(), subject, detail);
    }

    public void fired(String code, AstNode subject, Supplier<String> detail) {
        entries.add(new Entry(code, phase, subject.location(), detail));
    }
}
