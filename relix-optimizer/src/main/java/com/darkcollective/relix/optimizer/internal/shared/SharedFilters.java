package com.darkcollective.relix.optimizer.internal.shared;

import static com.darkcollective.relix.optimizer.OptimizationCode.WITH_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.WITH_002;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Copies;
import com.darkcollective.relix.optimizer.internal.precondition.Payoff;
import com.darkcollective.relix.optimizer.internal.precondition.WithReads;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * WITH-001 and WITH-002: the filters of a WITH query's readers go on top of its definition, or of copies of it, from
 * where the next descent takes them down. One walk finds the readers and decides, and another rewrites.
 */
public final class SharedFilters {
    /** A WITH query in scope. It is {@code unsettled} if it is read by one that is about to get filters of its own. */
    private static final class Open {
        final List<Reader> readers = new ArrayList<>();
        final int barriers;
        boolean unsettled;

        Open(int barriers) {
            this.barriers = barriers;
        }
    }

    private final RelNode plan;
    private final RuleScope scope;
    private final Set<String> done;
    private final Sharing sharing;
    private final Map<String, Open> inScope = new HashMap<>();
    private final IdentityHashMap<RelNode, List<List<Reader>>> decided = new IdentityHashMap<>(2);
    private final IdentityHashMap<RelNode, RelNode> replacements = new IdentityHashMap<>(2);
    private final IdentityHashMap<RelNode, List<Predicate>> moved = new IdentityHashMap<>(2);
    private @Nullable WithReads reads;
    private @Nullable FreshNames names;
    private int barriers;

    /** {@code done} has the WITH queries that got their filters in an earlier round. {@code pushdown} is for estimates. */
    public SharedFilters(RelNode plan, RuleScope scope, Set<String> done, UnaryOperator<RelNode> pushdown) {
        this.plan = plan;
        this.scope = scope;
        this.done = done;
        this.sharing = new Sharing(scope, pushdown);
    }

    public RelNode apply() {
        scope.budget().allowGrowthOf(plan);
        survey(plan, List.of(), false);
        return decided.isEmpty() ? plan : rewrite(plan);
    }

    private void survey(RelNode node, List<Predicate> above, boolean changing) {
        if (!node.contains(Kind.WITH_REFERENCE)) {
            return;
        }
        Subqueries.forEach(node, subquery -> survey(subquery, List.of(), changing));
        if (node instanceof WithReferenceNode read) {
            Open open = inScope.get(read.name().folded());
            if (open != null) {
                // Out of its barrier, a filter could meet the rows that are hidden from it.
                open.readers.add(Reader.of(read, barriers > open.barriers ? List.of() : above));
                open.unsettled |= changing;
            }
        } else if (node instanceof SelectionNode filter && filter.input() instanceof WithReferenceNode) {
            survey(filter.input(), Predicates.conjuncts(filter.predicate()), changing);
        } else if (node instanceof WithNode with) {
            Open open = new Open(barriers);
            Open hidden = inScope.put(with.name().folded(), open);
            survey(with.body(), List.of(), changing);
            inScope.compute(with.name().folded(), (name, closed) -> hidden);
            survey(with.definition(), List.of(), open.unsettled || decide(with, open.readers) || changing);
        } else {
            int entered = node instanceof BarrierNode ? 1 : 0;
            barriers += entered;
            Parts.inputs(node).forEach(input -> survey(input, List.of(), changing));
            barriers -= entered;
        }
    }

    private boolean decide(WithNode with, List<Reader> readers) {
        if (Lists.all(readers, reader -> reader.filters().isEmpty())
                || done.contains(with.name().folded())) {
            return false;
        }
        Supplier<@Nullable String> unfiltered =
                () -> "the WITH query " + with.name() + " got no filter from its readers";
        Reason closed = gate(with, readers);
        if (closed != null) {
            return scope.trace().admits(WITH_001, with, unfiltered, closed);
        }
        List<List<Reader>> groups =
                scope.trace().isOn(WITH_002) && with.definition().freeColumns().isEmpty()
                        ? sharing.groups(readers, with.definition())
                        : List.of(readers);
        boolean copies = groups.size() > 1
                && scope.trace()
                        .admits(
                                WITH_002,
                                with,
                                () -> "the WITH query " + with.name() + " stayed shared",
                                copyable(with, groups.size()));
        if (!copies) {
            closed = sharing.pays(readers, with.definition());
            // A finished plan does not show whether its readers' filters have entered, so only a closed gate speaks.
            if (!scope.trace().isOn(WITH_001)
                    || !scope.trace().admits(WITH_001, with, closed == null ? () -> null : unfiltered, closed)) {
                return false;
            }
        }
        decided.put(with, copies ? groups : List.of(readers));
        return true;
    }

    private @Nullable Reason gate(WithNode with, List<Reader> readers) {
        if (with.definition() instanceof BarrierNode) {
            return () -> "it is a fence";
        }
        if (with.definition().contains(Kind.LOCK)) {
            return () -> "filtering first would change which rows are locked";
        }
        if (Lists.any(readers, reader -> reader.filters().isEmpty())) {
            return () -> "one of them needs all its rows";
        }
        return Reason.either(
                with.isInlinable() ? Payoff.derivedFilter(scope.target()) : null,
                sharing.keepsOrder(with.definition()));
    }

    private @Nullable Reason copyable(WithNode with, int copies) {
        reads = reads == null ? WithReads.of(plan) : reads;
        Reason closed = reads.isRepeated(with)
                ? () -> "a subquery or a recursive step reads it, and would evaluate a copy again and again"
                : Copies.repeatable(with.definition());
        return closed != null
                ? closed
                : scope.budget().grow(copies * with.definition().size());
    }

    private RelNode rewrite(RelNode node) {
        if (!node.contains(Kind.WITH_REFERENCE)) {
            return node;
        }
        List<List<Reader>> groups = decided.get(node);
        if (groups != null) {
            return with((WithNode) node, groups);
        }
        RelNode rewritten = Subqueries.rewrite(Parts.mapInputs(node, this::rewrite), this::rewrite);
        if (node instanceof SelectionNode original
                && rewritten instanceof SelectionNode filter
                && moved.containsKey(original.input())) {
            List<Predicate> left = new ArrayList<>(Predicates.conjuncts(filter.predicate()));
            left.removeAll(moved.get(original.input()));
            return left.isEmpty()
                    ? filter.input()
                    : new SelectionNode(Predicates.and(left), filter.input(), node.location());
        }
        return replacements.getOrDefault(node, rewritten);
    }

    private RelNode with(WithNode with, List<List<Reader>> groups) {
        RelNode definition = rewrite(with.definition());
        if (groups.size() == 1) {
            RelNode filtered = filtered(definition, groups.get(0));
            done.add(with.name().folded());
            scope.trace()
                    .fired(
                            WITH_001,
                            with,
                            () -> "gave the WITH query " + with.name() + " its readers' filter, "
                                    + Brief.of(filtered.expressions().get(0)));
            return with.withInputs(filtered, rewrite(with.body()));
        }
        scope.trace()
                .fired(
                        WITH_002,
                        with,
                        () -> "split the WITH query " + with.name() + " into " + groups.size()
                                + " copies, each with its readers' filters");
        Map<Name, RelNode> copies = new LinkedHashMap<>();
        groups.forEach(group -> copy(with, filtered(Copies.of(definition, scope.columns()), group), group, copies));
        RelNode result = rewrite(with.body());
        for (Map.Entry<Name, RelNode> copy : copies.entrySet()) {
            result = new WithNode(copy.getKey(), copy.getValue(), result, with.location());
        }
        return result;
    }

    private RelNode filtered(RelNode definition, List<Reader> readers) {
        WantedRows demanded = WantedRows.by(readers, definition);
        List<Column> heading = definition.heading();
        for (Reader reader : readers) {
            moved.put(
                    reader.read(),
                    Lists.filter(reader.filters(), filter -> demanded.common().contains(reader.over(heading, filter))));
        }
        return demanded.from(definition);
    }

    /** A copy for one reader takes its place, unless the target might then evaluate it for each row of a join. */
    private void copy(WithNode with, RelNode copy, List<Reader> readers, Map<Name, RelNode> named) {
        boolean alone = readers.size() == 1;
        if (alone && !scope.target().has(Planner.Skill.SUBQUERY_LOOKUPS)) {
            WithReferenceNode read = readers.get(0).read();
            List<Operand> heading = Projections.reading(copy.heading(), read.location());
            replacements.put(read, new RenameNode(alias(read), heading, read.declaredColumns(), copy, read.location()));
            return;
        }
        names = names == null ? new FreshNames(plan, scope.symbols()) : names;
        Name name = names.after(with.name());
        done.add(name.folded());
        named.put(name, alone ? new BarrierNode(copy, with.location()) : copy);
        for (Reader reader : readers) {
            WithReferenceNode read = reader.read();
            replacements.put(
                    read,
                    new WithReferenceNode(name, alias(read), read.declaredColumns(), read.mayFail(), read.location()));
        }
    }

    private static Name alias(WithReferenceNode read) {
        return Objects.requireNonNullElse(read.alias(), read.name());
    }
}
