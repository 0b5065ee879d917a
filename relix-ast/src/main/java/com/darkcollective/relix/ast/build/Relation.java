package com.darkcollective.relix.ast.build;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.CompositionNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DivisionNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.NaturalJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan under construction. It is immutable: each method returns this plan under one more operator. */
public final class Relation {
    private final RelNode node;

    Relation(RelNode node) {
        this.node = node;
    }

    public RelNode build() {
        return node;
    }

    /** Qualifies the columns by an alias: {@code T AS t} for a name or a call, and ρ for anything else. */
    public Relation as(String alias) {
        Name name = Name.of(alias);
        if (node instanceof RelationNode scan && !scan.isBound()) {
            return new Relation(new RelationNode(
                    scan.name(), name, null, scan.declaredColumns(), scan.isNarrowed(), scan.location()));
        }
        if (node instanceof RelationFunctionCall call && !call.isBound()) {
            return new Relation(new RelationFunctionCall(call.name(), name, call.expressions(), call.location()));
        }
        return rename(alias);
    }

    /** ρ: a new qualifier and, if any are given, new names for all the columns. */
    public Relation rename(String qualifier, String... names) {
        return new Relation(
                new RenameNode(Name.of(qualifier), List.of(), Lists.map(List.of(names), Plans::named), node, NONE));
    }

    /** ρ: new names for some columns, each given as {@code column("old").as("new")}. */
    public Relation rename(Item... renamings) {
        if (Stream.of(renamings).anyMatch(item -> item instanceof Expression || item.value.kind() != Kind.ATTRIBUTE)) {
            throw new IllegalArgumentException("a renaming is a column with a new name");
        }
        return new Relation(new RenameNode(null, values(renamings), targets(renamings), node, NONE));
    }

    /** σ. */
    public Relation where(Expression condition) {
        return new Relation(new SelectionNode(Predicates.of(condition.build()), node, NONE));
    }

    /** π. */
    public Relation project(Item... items) {
        return new Relation(new ProjectionNode(values(items), targets(items), node, NONE));
    }

    /** π of columns by name. */
    public Relation project(String first, String... others) {
        return project(Stream.concat(Stream.of(first), Stream.of(others))
                .map(Plans::column)
                .toArray(Item[]::new));
    }

    /** γ. Each item that is not an aggregate call is a key. */
    public Relation group(Item... items) {
        return group(List.of(), items);
    }

    /** γ with grouping sets, each of which lists the positions of its keys among the items, from 0. */
    public Relation group(List<List<Integer>> sets, Item... items) {
        return new Relation(new AggregationNode(values(items), targets(items), sets, node, NONE));
    }

    /** ω. */
    public Relation window(Item... calls) {
        return new Relation(new WindowNode(values(calls), targets(calls), node, NONE));
    }

    /** τ. */
    public Relation sort(SortKey... keys) {
        return new Relation(new SortNode(List.of(keys), node, NONE));
    }

    /** λ. */
    public Relation limit(long count) {
        return limit(0, count);
    }

    /** λ. Each is a number or a parameter, and a null count means all. */
    public Relation limit(Object offset, @Nullable Object count) {
        return new Relation(new LimitNode(Expression.operand(offset), Expression.operand(count), node, NONE));
    }

    /** δ. */
    public Relation distinct() {
        return new Relation(new DistinctNode(node, NONE));
    }

    public Relation sample(double fraction) {
        return new Relation(new SampleNode(fraction, OptionalLong.empty(), node, NONE));
    }

    public Relation sample(double fraction, long seed) {
        return new Relation(new SampleNode(fraction, OptionalLong.of(seed), node, NONE));
    }

    public Relation barrier() {
        return new Relation(new BarrierNode(node, NONE));
    }

    /** ×. */
    public Relation cross(Relation right) {
        return new Relation(new ProductNode(node, right.node, NONE));
    }

    /** ⨝. */
    public Relation join(Relation right, Expression condition) {
        return join(Kind.THETA_JOIN, right, condition);
    }

    /** ⟕. */
    public Relation leftJoin(Relation right, Expression condition) {
        return join(Kind.LEFT_OUTER_JOIN, right, condition);
    }

    /** ⟖. */
    public Relation rightJoin(Relation right, Expression condition) {
        return join(Kind.RIGHT_OUTER_JOIN, right, condition);
    }

    /** ⟗. */
    public Relation fullJoin(Relation right, Expression condition) {
        return join(Kind.FULL_OUTER_JOIN, right, condition);
    }

    /** ⋉. */
    public Relation semiJoin(Relation right, Expression condition) {
        return join(Kind.SEMI_JOIN, right, condition);
    }

    /** ▷. */
    public Relation antiJoin(Relation right, Expression condition) {
        return join(Kind.ANTI_JOIN, right, condition);
    }

    /** ⋈. */
    public Relation naturalJoin(Relation right) {
        return new Relation(new NaturalJoinNode(node, right.node, null, NONE));
    }

    /** ∘. */
    public Relation compose(Relation right) {
        return new Relation(new CompositionNode(node, right.node, null, NONE));
    }

    /** ÷. */
    public Relation divide(Relation divisor) {
        return new Relation(new DivisionNode(node, divisor.node, null, NONE));
    }

    public Relation lateral(Relation right) {
        return new Relation(new LateralJoinNode(node, right.node, false, NONE));
    }

    public Relation outerLateral(Relation right) {
        return new Relation(new LateralJoinNode(node, right.node, true, NONE));
    }

    /** ∪. */
    public Relation union(Relation right) {
        return combine(Kind.UNION, right);
    }

    /** ⊎. */
    public Relation unionAll(Relation right) {
        return combine(Kind.UNION_ALL, right);
    }

    /** ⊔. */
    public Relation outerUnion(Relation right) {
        return combine(Kind.OUTER_UNION, right);
    }

    /** ∩. */
    public Relation intersect(Relation right) {
        return combine(Kind.INTERSECTION, right);
    }

    public Relation intersectAll(Relation right) {
        return combine(Kind.INTERSECTION_ALL, right);
    }

    /** −. */
    public Relation except(Relation right) {
        return combine(Kind.DIFFERENCE, right);
    }

    public Relation exceptAll(Relation right) {
        return combine(Kind.DIFFERENCE_ALL, right);
    }

    /** ∆. */
    public Relation symmetricDifference(Relation right) {
        return combine(Kind.SYMMETRIC_DIFFERENCE, right);
    }

    @Override
    public String toString() {
        return node.toString();
    }

    private Relation join(Kind kind, Relation right, Expression condition) {
        return new Relation(ConditionalJoinNode.of(kind, node, Predicates.of(condition.build()), right.node, NONE));
    }

    private Relation combine(Kind kind, Relation right) {
        return new Relation(SetOperationNode.of(kind, node, right.node, null, NONE));
    }

    private static List<Operand> values(Item[] items) {
        return Lists.map(List.of(items), item -> item.value);
    }

    private static List<Column> targets(Item[] items) {
        return Lists.map(List.of(items), item -> item.target);
    }
}
