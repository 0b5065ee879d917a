package com.darkcollective.relix.optimizer.internal.custom;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.columns.ColumnDefinitions;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.RuleContext;
import com.darkcollective.relix.optimizer.RuleException;
import java.util.List;
import java.util.Objects;

/** A user's rule, held to its contract. Whatever it does wrong becomes a {@link RuleException} that names it. */
public final class CheckedRule {
    private final Rule rule;
    private final RuleContext context;

    public CheckedRule(Rule rule, SymbolTable symbols, SchemaAnnotations annotations) {
        this.rule = rule;
        this.context = new PlanContext(symbols, annotations);
    }

    /** What the rule makes of one node: a bound relation with the same names and types. */
    public RelNode rewrite(RelNode node) {
        RelNode rewritten;
        try {
            rewritten = Objects.requireNonNull(rule.rewrite(node, context), "it returned null");
        } catch (RuntimeException failure) {
            Interruption.check(); // The rule is not at fault if the thread was told to stop.
            RuleException named = new RuleException(rule.code(), "failed: " + failure, node.location());
            named.initCause(failure);
            throw named;
        }
        if (!rewritten.isBound()) {
            throw new RuleException(
                    rule.code(), "gave a relation that is not bound; see RuleContext.bind", node.location());
        }
        if (rewritten != node && !heading(rewritten).equals(heading(node))) {
            throw new RuleException(
                    rule.code(), "changed the heading " + heading(node) + " to " + heading(rewritten), node.location());
        }
        return rewritten;
    }

    /** Checks what only the whole plan can show, once the rule has swept it. */
    public void validate(RelNode plan) {
        try {
            Binder.bind(plan, context.symbols());
        } catch (BindingException invalid) {
            throw new RuleException(
                    rule.code(), "gave a plan that is not valid: " + invalid.problem(), invalid.location());
        }
        if (ColumnDefinitions.hasRepeats(plan)) {
            throw new RuleException(
                    rule.code(),
                    "gave a plan that defines a column twice; a copy of a relation needs new columns",
                    plan.location());
        }
    }

    private static List<String> heading(RelNode node) {
        return Lists.map(node.heading(), column -> column.name() + ": " + column.type());
    }
}
