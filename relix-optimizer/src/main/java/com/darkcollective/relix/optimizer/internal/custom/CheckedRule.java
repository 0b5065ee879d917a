package com.darkcollective.relix.optimizer.internal.custom;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Interruption;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.RuleContext;
import com.darkcollective.relix.optimizer.RuleException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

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
        if (definesTwice(plan)) {
            throw new RuleException(
                    rule.code(),
                    "gave a plan that defines a column twice; a copy of a relation needs new columns",
                    plan.location());
        }
    }

    private static boolean definesTwice(RelNode plan) {
        Set<Column> defined = new HashSet<>();
        Deque<RelNode> unvisited = new ArrayDeque<>(List.of(plan));
        while (!unvisited.isEmpty()) {
            RelNode node = unvisited.pop();
            for (int i = 0; i < node.declaredColumns().size(); i++) {
                if (!(node instanceof ComputingNode computing && computing.passesThrough(i))
                        && !defined.add(node.declaredColumns().get(i))) {
                    return true;
                }
            }
            unvisited.addAll(node.children());
            Subqueries.forEach(node, unvisited::add);
        }
        return false;
    }

    private static List<String> heading(RelNode node) {
        return Lists.map(node.heading(), column -> column.name() + ": " + column.type());
    }
}
