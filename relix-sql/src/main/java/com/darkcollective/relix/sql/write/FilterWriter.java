package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.From;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes σ. An engine reorders conjuncts and moves them into joins and derived tables, where one that may fail would
 * meet new rows. So those that cannot fail come first, and the others go under a CASE or above a fence.
 */
final class FilterWriter {
    /** Past this size a guard is not repeated in a CASE. */
    private static final int LARGEST_GUARD = 400;

    private final QueryWriter writer;
    private final Bindings bindings;

    FilterWriter(QueryWriter writer) {
        this.writer = writer;
        this.bindings = writer.bindings;
    }

    Block filter(SelectionNode node) {
        Block block = writer.afterGroups(writer.block(node.input()), node.heading(), node);
        if (!writer.needsGuards()) {
            return add(block, node.predicate(), node);
        }
        List<Predicate> safe = new ArrayList<>();
        List<Predicate> risky = new ArrayList<>();
        List<Predicate> conjuncts = Predicates.conjuncts(node.predicate());
        boolean keyed = Lists.any(conjuncts, conjunct -> !conjunct.mayFail() && isCorrelatedKey(conjunct));
        for (Predicate conjunct : conjuncts) {
            (mayFail(conjunct, isLookup(conjunct, keyed, risky.isEmpty())) && !joinsAProduct(conjunct, block)
                            ? risky
                            : safe)
                    .add(conjunct);
        }
        if (!safe.isEmpty()) {
            safe.sort(Comparator.comparing(Predicate::mayFail));
            block = add(block, Predicates.and(safe), node);
        }
        // No CASE holds a subquery back, so each conjunct that has one stands alone.
        int start = 0;
        for (int end = 1; end <= risky.size(); end++) {
            if (end == risky.size() || isJoined(risky.get(end)) || isJoined(risky.get(end - 1))) {
                block = addGuarded(block, risky.subList(start, end), node);
                start = end;
            }
        }
        return block;
    }

    /** Whether it may fail on some rows of the present FROM, by itself or in a column that is computed for it. */
    private boolean mayFail(Predicate conjunct, boolean lookup) {
        boolean[] inlines = {false};
        FreeColumns.forEach(conjunct, column -> {
            Fragment value = bindings.of(column);
            inlines[0] |= value.has(Fragment.Trait.MAY_FAIL) && (value.source() == null || isOwn(column));
        });
        return inlines[0] || writer.survey.failures().onSomeRow(conjunct, column -> isOwn(column) || !lookup);
    }

    /** A comparison with a value of the outer row is left bare where an index, or a join with no other key, needs it. */
    private boolean isLookup(Predicate conjunct, boolean keyed, boolean first) {
        return writer.dialect.can(Capability.LAZY_SUBQUERIES)
                ? (Terms.isEquality(conjunct) || (first && conjunct.kind() == Kind.COMPARISON))
                : (!keyed && Terms.isEquality(conjunct));
    }

    private boolean isCorrelatedKey(Predicate conjunct) {
        return bindings.level > 0
                && Terms.isEquality(conjunct)
                && !FreeColumns.of(conjunct).stream().allMatch(this::isOwn);
    }

    private boolean isOwn(Column column) {
        int level = bindings.of(column).level();
        return level < 0 || level == bindings.level;
    }

    /** An equality of two items is computed on the rows of each. Above a fence, it would leave their product to be built. */
    private boolean joinsAProduct(Predicate conjunct, Block block) {
        if (block.stage != Block.Stage.ROWS
                || !Terms.isEquality(conjunct)
                || conjunct.containsAny(KindSet.SUBQUERIES)
                || !From.joins(block.from).stream().anyMatch(join -> join.condition() == null)) {
            return false;
        }
        List<Set<Source>> sides = Lists.map(
                conjunct.operands(),
                side -> FreeColumns.of(side).stream()
                        .filter(this::isOwn)
                        .map(column -> bindings.of(column).source())
                        .collect(Collectors.toSet()));
        return !sides.contains(Set.<Source>of()) && Collections.disjoint(sides.get(0), sides.get(1));
    }

    private boolean isJoined(Predicate conjunct) {
        return conjunct.containsAny(KindSet.SUBQUERIES) || writer.guards.isEager(conjunct);
    }

    private Block addGuarded(Block input, List<Predicate> conjuncts, SelectionNode node) {
        Block block = fitted(input, Predicates.and(conjuncts), node);
        boolean grouped = block.stage == Block.Stage.GROUPED;
        Fragment guard = grouped ? block.having : block.where;
        boolean plainGuard = !grouped && !block.costlyWhere && writer.dialect.can(Capability.LAZY_SUBQUERIES);
        boolean descends = grouped
                ? !conjuncts.stream().allMatch(this::readsAnAggregate)
                : (block.from != null && block.from.discards());
        // An engine with no fence drops a limit that it knows to leave nothing out.
        descends |= writer.dialect.fence() == null && node.input().contains(Kind.LIMIT);
        boolean caseHolds =
                guard == null || (canRepeat(guard) && !isJoined(conjuncts.get(0)) && !writer.guards.isUnnested(node));
        if (descends || !caseHolds) {
            if (writer.canFence(node)) {
                block = writer.fences.around(block, node.heading());
                guard = null;
            } else {
                guard = grouped ? guard : withJoinConditions(block);
                plainGuard = false;
            }
        }
        List<Fragment> tests = Lists.map(conjuncts, writer.expressions::condition);
        if (guard != null && canRepeat(guard) && !(plainGuard && tests.size() == 1) && !repeats(conjuncts, node)) {
            tests.add(0, guard);
        }
        block.costlyWhere = true;
        return and(block, inTurn(tests));
    }

    /** Whether the one conjunct is a CASE that starts by testing all the others, as this class writes it. */
    private static boolean repeats(List<Predicate> conjuncts, SelectionNode node) {
        if (conjuncts.size() != 1
                || !(node.input() instanceof RelationNode)
                || !(conjuncts.get(0) instanceof ValuePredicate value
                        && value.operands().get(0) instanceof CaseOperand guarded)) {
            return false;
        }
        Operand first = guarded.condition(0);
        Operand guard = null;
        if (first instanceof TruthPredicate test && test.isNegated() && test.truth() == Truth.TRUE) {
            guard = guarded.result(0).mayFail() ? null : test.tested();
        } else if (guarded.branches() == 1 && !guarded.otherwise().mayFail()) {
            guard = first;
        }
        List<Predicate> all = Predicates.conjuncts(node.predicate());
        return guard != null && Predicates.conjuncts(Predicates.of(guard)).equals(all.subList(0, all.size() - 1));
    }

    private boolean readsAnAggregate(Predicate conjunct) {
        return bindings.of(List.copyOf(FreeColumns.of(conjunct))).stream()
                .anyMatch(value -> value.has(Fragment.Trait.AGGREGATE));
    }

    private static @Nullable Fragment withJoinConditions(Block block) {
        Fragment all = block.where;
        for (From.Join join : From.joins(block.from)) {
            if (join.condition() != null && join.keywords().equals("JOIN")) {
                all = Fragment.and(all, join.condition());
            }
        }
        return all;
    }

    static boolean canRepeat(Fragment guard) {
        return guard.size() <= LARGEST_GUARD
                && !guard.has(Fragment.Trait.VOLATILE)
                && !guard.has(Fragment.Trait.SUBQUERY);
    }

    /** A filter that makes each test only on the rows that have passed those before it. */
    static Fragment inTurn(List<Fragment> tests) {
        Fragment last = tests.get(tests.size() - 1);
        if (tests.size() <= 2) {
            return tests.size() == 1 ? last : Fragment.atom("CASE WHEN ", tests.get(0), " THEN ", last, " END");
        }
        List<Object> parts = new ArrayList<>(List.of("CASE"));
        for (Fragment test : tests.subList(0, tests.size() - 1)) {
            parts.addAll(List.of(" WHEN ", test.atLeast(Precedence.ATOM), " IS NOT TRUE THEN FALSE"));
        }
        parts.addAll(List.of(" ELSE ", last, " END"));
        return Fragment.atom(parts.toArray());
    }

    private Block add(Block input, Predicate predicate, RelNode node) {
        Block block = fitted(input, predicate, node);
        Fragment condition = writer.expressions.condition(predicate);
        block.costlyWhere |= writer.needsGuards()
                && (block.computes
                        || condition.has(Fragment.Trait.INLINED)
                        || bindings.readsOuterRow(node)
                        || !Lists.all(Predicates.conjuncts(predicate), FilterWriter::isPlain));
        return and(block, condition);
    }

    private static boolean isPlain(Predicate conjunct) {
        return (conjunct.kind() == Kind.COMPARISON || conjunct.kind() == Kind.NULL_TEST)
                && Lists.all(
                        conjunct.operands(),
                        operand -> operand.kind() == Kind.LITERAL
                                || operand.kind() == Kind.PARAMETER
                                || (operand.kind() == Kind.ATTRIBUTE
                                        && operand.type().kind() != TypeKind.CHAR));
    }

    /** Only what a subquery itself reads must be a plain column, not the rest of the expression around it. */
    private Block fitted(Block block, Predicate predicate, RelNode node) {
        boolean fits = !block.isPast(Block.Stage.GROUPED)
                && !(block.stage == Block.Stage.GROUPED && (writer.correlates(predicate) || isSemiJoin(predicate)))
                && (!block.computes
                        || bindings.canFold(block, SubqueryWriter.apartFromSubqueries(List.of(predicate)), true));
        return fits ? block : bindings.wrap(block, node.heading());
    }

    /** An engine makes a join of an IN in a WHERE, but not in a HAVING. */
    private boolean isSemiJoin(Predicate predicate) {
        return writer.dialect.can(Capability.LAZY_SUBQUERIES)
                && Lists.any(
                        Predicates.conjuncts(predicate),
                        part -> part instanceof QuantifiedPredicate test
                                && test.quantifier() == Quantifier.ANY
                                && test.isPure());
    }

    private static Block and(Block block, Fragment condition) {
        if (block.stage == Block.Stage.GROUPED) {
            block.having = Fragment.and(block.having, condition);
        } else {
            block.where = Fragment.and(block.where, condition);
        }
        return block;
    }
}
