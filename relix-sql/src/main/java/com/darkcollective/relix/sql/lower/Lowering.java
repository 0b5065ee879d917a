package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.DivisionNode;
import com.darkcollective.relix.ast.relation.FullOuterJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.OuterUnionNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Restates an operator that a dialect lacks in terms of those that it has, under the same columns. */
public final class Lowering {
    private final Dialect dialect;
    private final PlanSurvey survey;
    private final Predicate<RelNode> readsOuterRow;
    private final BooleanSupplier inSubquery;
    private final SetLowering sets = new SetLowering(this);
    private final RankLowering ranks = new RankLowering(this);
    private final PaddingLowering padding;
    private final JoinLowering joins = new JoinLowering(this);

    public Lowering(Dialect dialect, PlanSurvey survey, Predicate<RelNode> readsOuterRow, BooleanSupplier inSubquery) {
        this.dialect = dialect;
        this.survey = survey;
        this.padding = new PaddingLowering(this, sets, dialect);
        this.readsOuterRow = readsOuterRow;
        this.inSubquery = inSubquery;
    }

    /** The node itself, if its own operator can be written. Its inputs are lowered when they are reached. */
    public RelNode lower(RelNode node) {
        RelNode lowered = switch (RelOperator.of(node)) {
            case VIEW -> named(((ViewNode) node).body(), node);
            case RELATION_FUNCTION_CALL -> call((RelationFunctionCall) node);
            case WINDOW -> dialect.can(Capability.LAZY_SUBQUERIES) ? node : keysFirst((WindowNode) node);
            case DISTINCT_ON ->
                dialect.can(Capability.DISTINCT_ON)
                                && !((DistinctOnNode) node).keys().isEmpty()
                        ? node
                        : ranks.distinctOn((DistinctOnNode) node);
            case LIMIT ->
                dialect.can(Capability.COMPUTED_LIMIT) || Lists.all(node.expressions(), RankLowering::isGiven)
                        ? node
                        : ranks.limit((UnaryNode) node);
            case LIMIT_WITH_TIES -> dialect.can(Capability.WITH_TIES) ? node : ranks.limit((UnaryNode) node);
            case SAMPLE -> sample((SampleNode) node);
            case AGGREGATION -> grouping((AggregationNode) node);
            case SEMI_JOIN, ANTI_JOIN -> JoinLowering.exists((ConditionalJoinNode) node);
            case NATURAL_JOIN, COMPOSITION -> JoinLowering.byName((NameJoinNode) node);
            case DIVISION -> joins.division((DivisionNode) node);
            case THETA_JOIN ->
                (dialect.can(Capability.ANY_SUBQUERY_IN_JOIN)
                                || !Terms.hasCorrelatedSubquery(((ThetaJoinNode) node).condition()))
                        ? (survey.needsGuards() ? JoinLowering.guarded((ThetaJoinNode) node, survey.failures()) : node)
                        : JoinLowering.subqueriesAbove((ThetaJoinNode) node);
            case LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN ->
                dialect.can(Capability.SUBQUERY_IN_OUTER_JOIN) ? node : outerJoin((ConditionalJoinNode) node);
            case FULL_OUTER_JOIN -> fullJoin((FullOuterJoinNode) node);
            case LATERAL_JOIN -> dialect.can(Capability.LATERAL) ? node : joins.flatten((LateralJoinNode) node);
            case OUTER_UNION -> sets.outerUnion((OuterUnionNode) node);
            case SYMMETRIC_DIFFERENCE -> sets.symmetricDifference((SetOperationNode) node);
            case INTERSECTION_ALL, DIFFERENCE_ALL ->
                dialect.can(Capability.BAG_SET_OPERATIONS) ? node : sets.numbered((SetOperationNode) node);
            case RELATION,
                    FUNCTION_SCAN,
                    PROJECT_SET,
                    VALUES,
                    WITH_REFERENCE,
                    SELECTION,
                    PROJECTION,
                    RENAME,
                    SORT,
                    LOCK,
                    DISTINCT,
                    BARRIER,
                    PRODUCT,
                    UNION_ALL,
                    UNION,
                    INTERSECTION,
                    DIFFERENCE,
                    WITH,
                    RECURSION -> node;
        };
        if (lowered == node && !dialect.can(Capability.PADDED_CHAR)) {
            lowered = padding.lower(node);
        }
        return lowered == node ? node : lower(lowered);
    }

    /** The body in place of a view or a table function, which as a leaf would hide that it comes to read an outer row. */
    RelNode expand(RelNode node) {
        return (node instanceof ViewNode || node instanceof RelationFunctionCall) ? lower(node) : node;
    }

    private RelNode outerJoin(ConditionalJoinNode join) {
        RelNode lateral = JoinLowering.asLateral(join, survey.failures(), lacksCorrelatedOn(join));
        if (lateral != join && !dialect.can(Capability.LATERAL)) {
            throw dialect.unsupported("this outer join", "its condition takes a lateral join, and it has none", join);
        }
        return lateral;
    }

    private boolean lacksCorrelatedOn(ConditionalJoinNode join) {
        return !dialect.can(Capability.ANY_OUTER_JOIN)
                && inSubquery.getAsBoolean()
                && !Collections.disjoint(FreeColumns.of(join.condition()), join.freeColumns());
    }

    /** In a subquery, DuckDB takes any WITH query for one that reads the outer row. */
    private RelNode fullJoin(FullOuterJoinNode join) {
        boolean lacks = !dialect.can(Capability.ANY_OUTER_JOIN)
                && (readsOuterRow.test(join)
                        || (inSubquery.getAsBoolean()
                                && (join.contains(Kind.WITH_REFERENCE) || join.contains(Kind.RECURSION)))
                        || Lists.any(
                                Predicates.conjuncts(join.condition()),
                                part -> part.containsAny(KindSet.SUBQUERIES)
                                        && !Terms.comparesTheSides(part, JoinSides.of(join, join.freeColumns()))));
        if (!lacks && dialect.can(Capability.FULL_JOIN)) {
            return dialect.can(Capability.FULL_JOIN_WITHOUT_EQUALITY) ? join : joins.withEquality(join);
        }
        if (join.condition().isVolatile()) {
            throw dialect.unsupported(
                    "this FULL JOIN", "it takes testing its condition twice, which is volatile", join);
        }
        return joins.asUnion(join);
    }

    public Column fresh(Column model) {
        return survey.columns().copy(model);
    }

    List<Column> fresh(List<Column> models) {
        return Lists.map(models, this::fresh);
    }

    public Column fresh(String name, Type type) {
        return fresh(Name.of(name), type);
    }

    public Column fresh(Name name, Type type) {
        return survey.columns().create(null, name, type);
    }

    /** Names a relation that is needed more than once, and gives {@code body} a way to read it. */
    RelNode shared(String purpose, RelNode relation, Function<Supplier<RelNode>, RelNode> body) {
        Name name = survey.withName(purpose);
        return new WithNode(
                name,
                relation,
                body.apply(() -> new WithReferenceNode(
                        name, Name.of(purpose), fresh(relation.heading()), relation.mayFail(), relation.location())),
                relation.location());
    }

    private static RelNode named(RelNode body, RelNode leaf) {
        Name qualifier = leaf.declaredColumns().isEmpty()
                ? null
                : leaf.declaredColumns().get(0).qualifier();
        List<Column> heading = body.heading();
        return heading.isEmpty()
                ? body
                : new RenameNode(qualifier, Terms.read(heading), leaf.declaredColumns(), body, leaf.location());
    }

    /** A simple argument is written where the body reads it. Any other is computed once, in a row of its own. */
    private RelNode call(RelationFunctionCall call) {
        // An engine computes an argument where its parameter is read, which may be on a hidden row.
        if (call.body().contains(Kind.BARRIER) && !call.expressions().stream().allMatch(Lowering::computesNothing)) {
            throw dialect.unsupported(
                    "a computed argument of " + call.name(), "it would be computed inside a security barrier", call);
        }

        if (call.expressions().stream()
                .allMatch(argument ->
                        !argument.isVolatile() && !argument.containsAny(KindSet.SUBQUERIES) && argument.size() <= 16)) {
            Map<Column, Operand> arguments = new HashMap<>();
            for (int i = 0; i < call.parameters().size(); i++) {
                arguments.put(call.parameters().get(i), call.expressions().get(i));
            }
            return named(Substitution.of(arguments).in(call.body()), call);
        }
        RelNode arguments = new ValuesNode(call.parameters(), 1, call.expressions(), call.location());
        return Terms.project(
                Terms.read(call.body().heading()),
                call.declaredColumns(),
                new LateralJoinNode(arguments, call.body(), false, call.location()));
    }

    private static boolean computesNothing(Operand argument) {
        return switch (argument.kind()) {
            case ATTRIBUTE, LITERAL, PARAMETER -> true;
            case CAST -> {
                Operand value = argument.operands().get(0);
                yield value.type().alwaysCastsTo(argument.type()) && computesNothing(value);
            }
            default -> false;
        };
    }

    /** DuckDB takes no subquery as the key of a RANGE frame, so such a sort key is computed beneath the window. */
    private RelNode keysFirst(WindowNode node) {
        RelNode input = node.input();
        List<Operand> calls = new ArrayList<>(node.expressions());
        for (int i = 0; i < calls.size(); i++) {
            WindowCall call = (WindowCall) calls.get(i);
            if (call.orderBy().size() == 1 && call.orderBy().get(0).value().containsAny(KindSet.SUBQUERIES)) {
                SortKey key = call.orderBy().get(0);
                Column column = fresh("sort_key", key.value().type());
                input = Terms.extend(input, key.value(), column);
                List<SortKey> order = List.of(new SortKey(Terms.read(column), key.order()));
                calls.set(i, Terms.orderedBy(order, call));
            }
        }
        return input == node.input()
                ? node
                : ProjectionNode.keeping(
                        node.heading(), new WindowNode(calls, node.declaredColumns(), input, node.location()));
    }

    private RelNode sample(SampleNode sample) {
        if (sample.seed().isPresent()) {
            throw dialect.unsupported("a SAMPLE with a SEED", "it would choose other rows than relix does", sample);
        }
        Operand random = new FunctionCall(
                NumericFunctions.RAND, List.of(), FunctionTraits.PURE.asVolatile(), Type.DOUBLE, sample.location());
        return Terms.filter(
                new ComparisonPredicate(
                        ComparisonOperator.LESS, random, LiteralOperand.of(sample.fraction()), sample.location()),
                sample.input());
    }

    /** SQL has no key that every set omits, no sets without keys, no bit of GROUPING for two keys, and in some dialects no sets at all. */
    private RelNode grouping(AggregationNode node) {
        List<List<Integer>> groupingSets = node.groupingSets();
        if (groupingSets.isEmpty()) {
            return Lists.any(node.expressions(), Groupings::isGrouping)
                    ? sets.oneSet(
                            node,
                            IntStream.range(0, node.expressions().size())
                                    .boxed()
                                    .toList(),
                            node.input(),
                            node.expressions(),
                            node.declaredColumns())
                    : node;
        }
        Set<Integer> used = groupingSets.stream().flatMap(List::stream).collect(Collectors.toSet());
        boolean regular = !used.isEmpty()
                && used.containsAll(Terms.keys(node))
                && !Lists.any(
                        node.expressions(),
                        item -> item instanceof AggregateCall call && Lists.any(call.keys(), keys -> keys.size() > 1));
        boolean hasTotal = groupingSets.contains(List.<Integer>of());
        return regular && dialect.can(Capability.GROUPING_SETS) && (!hasTotal || keepsTotal(node))
                ? node
                : sets.groupingSets(node);
    }

    /** An engine that turns a correlated γ into a join, as DuckDB does, loses the total of an outer row with no input. */
    private boolean keepsTotal(AggregationNode node) {
        return dialect.can(Capability.TOTAL_OF_NO_ROWS) && !readsOuterRow.test(node);
    }
}
