package com.darkcollective.relix.optimizer.internal.driver;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Applies local rules in one walk, from the leaves up, at each node until none of them applies. */
public final class RuleDriver {
    private final Map<Kind, List<LocalRule<?>>> byRoot = new EnumMap<>(Kind.class);
    private final List<LocalRule<?>> all;
    private final KindSet roots;

    public RuleDriver(LocalRule<?>... rules) {
        for (LocalRule<?> rule : rules) {
            rule.roots.forEach(root ->
                    byRoot.computeIfAbsent(root, none -> new ArrayList<>()).add(rule));
        }
        all = FixedList.over(rules);
        roots = KindSet.of(byRoot.keySet().toArray(new Kind[0]));
    }

    /** The kinds at which any of the rules can apply. */
    public KindSet roots() {
        return roots;
    }

    public RelNode apply(RelNode plan, RuleScope scope) {
        if (!plan.containsAny(roots)) {
            return plan;
        }
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).mayApplyIn(plan)) {
                return new Walk(scope).rewrite(plan);
            }
        }
        return plan;
    }

    public Probe probe(RuleScope scope) {
        Walk walk = new Walk(scope);
        return (node, outer) -> walk.within(outer, () -> walk.visit(node));
    }

    private final class Walk extends BottomUpRewrite implements Site {
        private final RuleScope scope;

        Walk(RuleScope scope) {
            super(roots);
            this.scope = scope;
        }

        @Override
        public RuleScope scope() {
            return scope;
        }

        @Override
        protected RelNode visit(RelNode node) {
            List<LocalRule<?>> rules = byRoot.get(node.kind());
            for (int i = 0; rules != null && i < rules.size(); i++) {
                RelNode result = attempt(rules.get(i), node);
                if (result != node) {
                    return visit(result);
                }
            }
            return node;
        }

        private <M> RelNode attempt(LocalRule<M> rule, RelNode node) {
            Trace trace = scope.trace();
            M match = trace.isOn(rule.code) ? rule.match(node, this) : null;
            if (match == null) {
                return node;
            }
            AstNode subject = rule.subject(match, node);
            if (!trace.admits(rule.code, subject, () -> rule.kept(match, this), rule.gate(match, this))) {
                return node;
            }
            RelNode result = rule.rewrite(match, this);
            trace.fired(rule.code, subject, () -> rule.fired(match, result));
            return result;
        }
    }
}
