package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.driver.Explainer;

/** A rewrite that nearly applied, and why it did not. */
public final class DeclinedRewrite {
    private final Explainer.Finding finding;

    DeclinedRewrite(Explainer.Finding finding) {
        this.finding = finding;
    }

    /** The code of the rule that declined, or that came nearest. */
    public String code() {
        return finding.code().id();
    }

    /** The filter that stopped, or the operator that stayed. */
    public String subject() {
        return finding.subject();
    }

    /** Why, in plain words. */
    public String reason() {
        return finding.reason();
    }

    /** Whether it was declined because it is not expected to pay, and not because it could change the answer. */
    public boolean isForCost() {
        return finding.cost();
    }

    public SourceLocation location() {
        return finding.location();
    }

    @Override
    public String toString() {
        return code() + " " + subject() + ": " + reason();
    }
}
