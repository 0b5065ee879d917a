package com.darkcollective.relix.optimizer.internal.aggregate;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RightOuterJoinNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A tree of pure joins, taken apart: the product of its inner members, to which the others are attached by ⟕, ⋉ or ▷, under
 * some conjuncts. It can be put together in any order that gives each attachment the columns that it reads.
 */
record Joins(List<Member> members, List<Predicate> conjuncts) {
    /** The search for what to group is cubic in the members. */
    private static final int MOST_MEMBERS = 24;

    /** An input, and how it is joined. An inner one has the kind of a product, and a true condition. */
    record Member(RelNode relation, Kind kind, Predicate condition) {
        static Member inner(RelNode relation) {
            return new Member(relation, Kind.PRODUCT, Predicates.TRUE);
        }

        boolean isInner() {
            return kind == Kind.PRODUCT;
        }

        boolean isPadded() {
            return kind == Kind.LEFT_OUTER_JOIN;
        }
    }

    /** Null unless it has a few members, and more than one. */
    static @Nullable Joins of(RelNode root) {
        Joins joins = new Joins(new ArrayList<>(), new ArrayList<>());
        joins.add(root);
        return joins.members.size() > 1 && joins.members.size() <= MOST_MEMBERS ? joins : null;
    }

    private void add(RelNode node) {
        RelNode top = node;
        List<Predicate> filters = new ArrayList<>();
        while (top instanceof SelectionNode || onlyDropsColumns(top)) {
            if (top instanceof SelectionNode filter) {
                filters.addAll(Predicates.conjuncts(filter.predicate()));
            }
            top = ((UnaryNode) top).input();
        }
        if (top instanceof ProductNode || top instanceof ThetaJoinNode) {
            top.children().forEach(this::add);
            top.expressions().forEach(condition -> conjuncts.addAll(Predicates.conjuncts((Predicate) condition)));
        } else if (top instanceof RightOuterJoinNode join) {
            add(join.right());
            members.add(new Member(join.left(), Kind.LEFT_OUTER_JOIN, join.condition()));
        } else if (top instanceof ConditionalJoinNode join && !join.padsLeft()) {
            add(join.left());
            members.add(new Member(join.right(), join.kind(), join.condition()));
        } else {
            members.add(Member.inner(node));
            return;
        }
        conjuncts.addAll(filters);
    }

    private static boolean onlyDropsColumns(RelNode node) {
        return node instanceof ProjectionNode projection
                && IntStream.range(0, node.expressions().size()).allMatch(projection::passesThrough);
    }

    /** Some of the members, under the conjuncts that read no others. */
    Joins among(List<Member> some) {
        Set<Column> columns = columnsOf(some);
        return new Joins(
                some,
                conjuncts.stream().filter(each -> readsOnly(each, columns)).toList());
    }

    /** These joins, with one relation in the place of a part of them. */
    Joins with(RelNode relation, Joins part) {
        Member first = part.members.get(0);
        List<Member> others = new ArrayList<>(List.of(new Member(relation, first.kind, first.condition)));
        members.stream().filter(member -> !part.has(member)).forEach(others::add);
        List<Predicate> left = new ArrayList<>(conjuncts);
        left.removeAll(part.conjuncts);
        return new Joins(others, left);
    }

    boolean has(Member member) {
        return Lists.any(members, each -> each == member);
    }

    /** Whether a member can be joined to some columns other than by a product. */
    boolean connects(Member member, Set<Column> columns) {
        Set<Column> own = new HashSet<>(member.relation.heading());
        Set<Column> both = new HashSet<>(columns);
        both.addAll(own);
        return member.isInner()
                ? Lists.any(
                        conjuncts, each -> readsOnly(each, both) && !readsOnly(each, own) && !readsOnly(each, columns))
                : readsOnly(member.condition, both);
    }

    /** The tree, in the order of the members as far as that needs no product. */
    RelNode assemble(SourceLocation at) {
        List<Member> waiting = new ArrayList<>(members);
        List<Predicate> unplaced = new ArrayList<>(conjuncts);
        Set<Column> columns = new HashSet<>();
        RelNode tree = null;
        while (!waiting.isEmpty()) {
            Member next = waiting.remove(next(waiting, tree == null ? null : columns));
            columns.addAll(next.relation.heading());
            List<Predicate> ready =
                    unplaced.stream().filter(each -> readsOnly(each, columns)).toList();
            unplaced.removeAll(ready);
            if (tree != null && next.isInner()) {
                tree = ready.isEmpty()
                        ? new ProductNode(tree, next.relation, at)
                        : new ThetaJoinNode(tree, Predicates.and(ready), next.relation, at);
            } else {
                tree = tree == null
                        ? next.relation
                        : ConditionalJoinNode.of(next.kind, tree, next.condition, next.relation, at);
                tree = ready.isEmpty() ? tree : new SelectionNode(Predicates.and(ready), tree, at);
            }
        }
        return Objects.requireNonNull(tree);
    }

    private int next(List<Member> waiting, @Nullable Set<Column> joined) {
        for (int i = 0; joined != null && i < waiting.size(); i++) {
            if (connects(waiting.get(i), joined)) {
                return i;
            }
        }
        return Lists.map(waiting, Member::isInner).indexOf(true);
    }

    static Set<Column> columnsOf(List<Member> members) {
        Set<Column> columns = new HashSet<>();
        members.forEach(member -> columns.addAll(member.relation.heading()));
        return columns;
    }

    static boolean readsOnly(Operand expression, Set<Column> columns) {
        return columns.containsAll(FreeColumns.of(expression));
    }
}
