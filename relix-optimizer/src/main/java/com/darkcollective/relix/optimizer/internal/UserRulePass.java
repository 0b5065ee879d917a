package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.typing.TypeRules;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.RuleContext;
import com.darkcollective.relix.optimizer.RuleException;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Runs a user's rule until it changes nothing or its budget is spent, and checks each plan that it makes. */
record UserRulePass(Rule rule) implements OptimizationPipeline.Pass {
    private static final int MAX_SWEEPS = 100;

    /** How many times larger a rule may make a plan. */
    private static final int MAX_GROWTH = 16;

    private static final KindSet EVERYTHING = KindSet.of(Kind.values());

    @Override
    public RelNode apply(RelNode start, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        if (context.unsettledRules().contains(rule.code())) {
            return start;
        }
        RuleContext given = new Context(context.symbols(), schemas);
        long largest = Math.min(Limits.NODES / 2, (long) MAX_GROWTH * start.size() + 1_000);
        RelNode plan = start;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            RelNode before = plan;
            int recorded = context.entries().size();
            RelNode after = DeepStack.over(before, () -> sweep(before, given, context.trace(phase)));
            if (after == before) {
                return before;
            }
            if (after.size() > Math.max(largest, before.size()) || after.depth() > Limits.DEPTH) {
                context.entries().subList(recorded, context.entries().size()).clear();
                break;
            }
            plan = checked(after, context.symbols());
        }
        context.unsettled(rule.code());
        return plan;
    }

    private RelNode sweep(RelNode plan, RuleContext given, Trace trace) {
        return new BottomUpRewrite(EVERYTHING) {
            @Override
            protected RelNode visit(RelNode node) {
                RelNode rewritten = rewritten(node, given);
                if (rewritten != node) {
                    replaceColumns(node.heading(), rewritten.heading());
                    trace.fired(rule.code(), node, () -> "rewrote " + Brief.of(node));
                }
                return rewritten;
            }
        }.rewrite(plan);
    }

    private RelNode rewritten(RelNode node, RuleContext given) {
        RelNode rewritten;
        try {
            rewritten = Objects.requireNonNull(rule.rewrite(node, given), "it returned null");
        } catch (RuntimeException failure) {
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

    private RelNode checked(RelNode plan, SymbolTable symbols) {
        try {
            Binder.bind(plan, symbols);
        } catch (BindingException invalid) {
            throw new RuleException(
                    rule.code(), "gave a plan that is not valid: " + invalid.problem(), invalid.location());
        }
        if (definesTwice(plan, new HashSet<>())) {
            throw new RuleException(
                    rule.code(),
                    "gave a plan that defines a column twice; a copy of a relation needs new columns",
                    plan.location());
        }
        return plan;
    }

    private static boolean definesTwice(RelNode plan, Set<Column> defined) {
        Deque<RelNode> unvisited = new ArrayDeque<>(List.of(plan));
        while (!unvisited.isEmpty()) {
            RelNode node = unvisited.pop();
            for (int i = 0; i < node.columns().size(); i++) {
                if (!(node instanceof ComputingNode computing && computing.passesThrough(i))
                        && !defined.add(node.columns().get(i))) {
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

    private record Context(SymbolTable symbols, SchemaAnnotations annotations) implements RuleContext {
        @Override
        public Operand bind(Operand expression, RelNode input) {
            if (expression.containsAny(KindSet.SUBQUERIES)) {
                throw new BindingException("a rule cannot bind a subquery", expression.location());
            }
            if (!(expression instanceof AttributeOperand reference) || reference.isBound()) {
                return new TypeRules(symbols.functions(), new Coercions(false))
                        .check(expression, Lists.map(expression.operands(), part -> bind(part, input)));
            }
            Scope scope = new Scope();
            input.heading().forEach(scope::push);
            int position = scope.find(
                    reference.column().qualifier(), reference.column().name(), new Scope.Frame(0, scope.size(), null));
            if (position < 0) {
                throw new BindingException(
                        "column " + reference.column() + (position == Scope.MISSING ? " is unknown" : " is ambiguous"),
                        reference.location());
            }
            return new AttributeOperand(scope.column(position), reference.location());
        }
    }
}
