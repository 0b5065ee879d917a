package com.darkcollective.relix.optimizer.internal.driver;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.ScopedRewrite;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says why a finished plan is as it is. It offers each operator to the rules again, and notes what their gates say. */
public final class Explainer extends Trace {
    /** A rule, what it left, why, whether that is its cost, and where that was written. */
    public record Finding(
            OptimizationCode code, String subject, String reason, boolean cost, SourceLocation location) {}

    private final Set<OptimizationCode> enabled;
    private final List<Finding> findings = new ArrayList<>();

    /** Every rule is tried, so that one that was not {@code enabled} can be named. */
    public Explainer(Set<OptimizationCode> enabled) {
        super(EnumSet.allOf(OptimizationCode.class), "", new ArrayList<>());
        this.enabled = enabled;
    }

    /** The probes must have this as their trace. */
    public List<Finding> explain(RelNode plan, List<Probe> probes) {
        new ScopedRewrite(KindSet.of(Kind.values())) {
            @Override
            public RelNode rewrite(RelNode node) {
                probes.forEach(probe -> probe.examine(node, outer()));
                return inChildren(inSubqueries(node));
            }
        }.rewrite(plan);
        return findings;
    }

    @Override
    public boolean admits(
            OptimizationCode code, AstNode subject, Supplier<@Nullable String> kept, @Nullable Reason closed) {
        String words = kept.get();
        if (words != null) {
            String reason = closed != null
                    ? closed.text()
                    : enabled.contains(code)
                            ? "it got there after the rule had run, or the rule's budget was spent"
                            : "the rule is switched off";
            findings.add(new Finding(code, words, reason, closed instanceof Reason.Cost, subject.location()));
        }
        return false;
    }
}
