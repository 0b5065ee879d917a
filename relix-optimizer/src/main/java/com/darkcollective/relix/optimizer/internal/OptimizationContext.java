package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.driver.Explainer;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.eliminate.JoinElimination;
import com.darkcollective.relix.optimizer.internal.equality.KnownFacts;
import com.darkcollective.relix.optimizer.internal.materialize.ViewIndex;
import com.darkcollective.relix.optimizer.internal.materialize.ViewRewriter;
import com.darkcollective.relix.optimizer.internal.pushdown.MoveLog;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that one optimization remembers. The passes themselves have no state. */
public final class OptimizationContext {
    /** A run of a pass that did something, and the number of entries in the trace at its end. */
    public record Step(Phase phase, RelNode before, RelNode after, int traceEnd) {}

    private final Set<OptimizationCode> enabled;
    private final SymbolTable symbols;
    private final SchemaAnnotations schemas;
    private final Planner target;
    private final Budget budget = new Budget();
    private final Set<Predicate> impliedFilters = new HashSet<>();
    private final Set<String> filteredWiths = new HashSet<>();
    private Set<String> unsettledRules = Set.of();
    private final List<Trace.Entry> entries = new ArrayList<>(48);
    private @Nullable List<Step> steps;
    private @Nullable RuleScope latest;
    private @Nullable ViewRewriter views;
    private final JoinElimination elimination = new JoinElimination();
    private final MoveLog moves = new MoveLog();
    private final KnownFacts knownFacts = new KnownFacts();

    public OptimizationContext(Set<OptimizationCode> enabled, SymbolTable symbols, SchemaAnnotations schemas) {
        this(enabled, symbols, schemas, Planner.NONE);
    }

    public OptimizationContext(
            Set<OptimizationCode> enabled, SymbolTable symbols, SchemaAnnotations schemas, Planner target) {
        this.target = target;
        this.symbols = symbols;
        this.enabled = enabled;
        this.schemas = schemas;
    }

    public List<Trace.Entry> entries() {
        return entries;
    }

    /** Steps are kept only on request, since they hold on to every plan along the way. */
    public void keepSteps() {
        steps = new ArrayList<>();
    }

    /** Lets the query be answered from materialized views. */
    public void use(MaterializedViews source, boolean explains) {
        ViewIndex index = source.of(symbols);
        views = index.isEmpty() ? null : new ViewRewriter(index, scope(Phase.VIEWS.toString()), explains);
    }

    /** VIEW-001 and VIEW-002, if they were asked for. */
    RelNode answerFromViews(RelNode plan) {
        return views == null ? plan : views.apply(plan);
    }

    List<Explainer.Finding> unusedViews() {
        return views == null ? List.of() : views.findings();
    }

    public List<Step> steps() {
        return steps == null ? List.of() : steps;
    }

    void ran(Phase phase, RelNode before, RelNode after) {
        if (steps != null) {
            int traceStart = steps.isEmpty() ? 0 : steps.get(steps.size() - 1).traceEnd();
            if (after != before || entries.size() > traceStart) {
                steps.add(new Step(phase, before, after, entries.size()));
            }
        }
    }

    RuleScope scope(String phase) {
        if (latest == null || !latest.trace().phase().equals(phase)) {
            latest = new RuleScope(symbols, schemas, target, new Trace(enabled, phase, entries), budget);
        }
        return latest;
    }

    Trace trace(String phase) {
        return scope(phase).trace();
    }

    Set<OptimizationCode> enabled() {
        return enabled;
    }

    SchemaAnnotations schemas() {
        return schemas;
    }

    Planner target() {
        return target;
    }

    JoinElimination elimination() {
        return elimination;
    }

    MoveLog moves() {
        return moves;
    }

    KnownFacts knownFacts() {
        return knownFacts;
    }

    SymbolTable symbols() {
        return symbols;
    }

    Set<String> filteredWiths() {
        return filteredWiths;
    }

    Set<Predicate> impliedFilters() {
        return impliedFilters;
    }

    public Set<String> unsettledRules() {
        return unsettledRules;
    }

    void unsettled(String code) {
        unsettledRules = new LinkedHashSet<>(unsettledRules);
        unsettledRules.add(code);
    }
}
