package com.darkcollective.relix.analysis.binding;

import static java.util.Objects.requireNonNull;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Barriers;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Binds a relation bottom-up. Binding a node leaves its heading on top of the {@link BindingEnvironment}. */
public final class RelationBinder {
    private final BindingEnvironment environment;
    private final ExpressionBinder expressions;
    private final ReferenceBinder references;
    private final ComputingBinder computing;
    private final MatchingBinder matching;
    private final List<UnaryNode> chain = new ArrayList<>();

    public RelationBinder(
            SymbolTable symbols,
            List<RowFilter> rowFilters,
            @Nullable BiFunction<View, SourceLocation, Table> keptViews,
            ColumnFactory factory) {
        environment = new BindingEnvironment(symbols, factory);
        expressions = new ExpressionBinder(environment, this, rowFilters);
        references = new ReferenceBinder(environment, this, expressions, rowFilters, keptViews);
        computing = new ComputingBinder(environment, expressions);
        matching = new MatchingBinder(environment, this);
    }

    public RelNode bind(RelNode node) {
        if (!(node instanceof UnaryNode)) {
            environment.enter(node);
            return leave(operator(node, null, environment.top()));
        }
        // A chain of one-input operators is bound in a loop, which keeps the stack small and warm.
        int start = environment.top();
        int base = chain.size();
        RelNode bottom = node;
        while (bottom instanceof UnaryNode unary) {
            environment.enter(unary);
            chain.add(unary);
            bottom = unary.input();
        }
        RelNode bound = bind(bottom);
        while (chain.size() > base) {
            bound = leave(operator(chain.remove(chain.size() - 1), bound, start));
        }
        return bound;
    }

    /** An operator with one input is given it bound. Any other binds its own. */
    private RelNode operator(RelNode node, @Nullable RelNode input, int start) {
        return switch (RelOperator.of(node)) {
            case RELATION, VIEW, WITH_REFERENCE -> references.named((LeafNode) node);
            case RELATION_FUNCTION_CALL -> references.call((RelationFunctionCall) node);
            case VALUES -> computing.values((ValuesNode) node);
            case SELECTION -> selection((SelectionNode) node, requireNonNull(input), start);
            case FUNCTION_SCAN -> computing.functionScan(node);
            case PROJECTION, PROJECT_SET, AGGREGATION, WINDOW ->
                computing.items((ComputingNode) node, requireNonNull(input), start);
            case RENAME -> computing.rename((RenameNode) node, requireNonNull(input), start);
            case SORT -> sort((SortNode) node, requireNonNull(input), start);
            case LIMIT, LIMIT_WITH_TIES -> limit((UnaryNode) node, requireNonNull(input), start);
            case DISTINCT_ON -> distinctOn((DistinctOnNode) node, requireNonNull(input), start);
            case DISTINCT, LOCK, SAMPLE -> ((UnaryNode) node).withInput(requireNonNull(input));
            case BARRIER -> Barriers.over(requireNonNull(input), node.location());
            case PRODUCT -> product((ProductNode) node);
            case THETA_JOIN, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN ->
                join((ConditionalJoinNode) node, start);
            case LATERAL_JOIN -> lateral((LateralJoinNode) node, start);
            case NATURAL_JOIN, COMPOSITION, DIVISION -> matching.byName((NameJoinNode) node);
            case UNION,
                    UNION_ALL,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    DIFFERENCE,
                    DIFFERENCE_ALL,
                    SYMMETRIC_DIFFERENCE,
                    OUTER_UNION -> matching.setOperation((SetOperationNode) node);
            case WITH -> references.with((WithNode) node);
            case RECURSION -> references.recursion((RecursionNode) node);
        };
    }

    private RelNode leave(RelNode bound) {
        Limits.checkNodes(bound.size(), bound.location());
        environment.leave();
        return bound;
    }

    /** Binds a relation that may read the columns of {@code enclosing}. */
    RelNode bindWithin(Scope.@Nullable Frame enclosing, RelNode node) {
        Scope.Frame around = environment.enclosing;
        environment.enclosing = enclosing;
        RelNode bound = bind(node);
        environment.enclosing = around;
        return bound;
    }

    private RelNode selection(SelectionNode node, RelNode input, int start) {
        return new SelectionNode(
                expressions.condition(node.predicate(), environment.frameFrom(start)), input, node.location());
    }

    private RelNode limit(UnaryNode node, RelNode input, int start) {
        Scope.Frame frame = environment.frameFrom(start);
        Operand offset = rowCount(node.expressions().get(0), frame, input);
        Operand count = rowCount(node.expressions().get(1), frame, input);
        if (!(node instanceof LimitWithTiesNode ties)) {
            return new LimitNode(offset, count, input, node.location());
        }
        List<SortKey> order = sortKeys(ties.order(), frame);
        boolean sorted = order.isEmpty() || LimitWithTiesNode.isSorted(input, order);
        return new LimitWithTiesNode(
                offset, count, order, sorted ? input : new SortNode(order, input, node.location()), node.location());
    }

    private RelNode distinctOn(DistinctOnNode node, RelNode input, int start) {
        Scope.Frame frame = environment.frameFrom(start);
        return new DistinctOnNode(
                Lists.map(node.keys(), key -> expressions.bind(key, frame)),
                sortKeys(node.order(), frame),
                input,
                node.location());
    }

    private RelNode sort(SortNode node, RelNode input, int start) {
        return new SortNode(sortKeys(node.keys(), environment.frameFrom(start)), input, node.location());
    }

    private List<SortKey> sortKeys(List<SortKey> keys, Scope.Frame frame) {
        return FixedList.map(keys, key -> new SortKey(expressions.bind(key.value(), frame), key.order()));
    }

    private Operand rowCount(Operand written, Scope.Frame frame, RelNode input) {
        Operand count = expressions.bind(written, frame);
        if (count instanceof LiteralOperand literal) {
            if (literal.isNull() || (literal.value() instanceof Long rows && rows >= 0)) {
                return LiteralOperand.of(literal.value(), literal.location());
            }
        } else if (count.contains(Kind.ATTRIBUTE) && !Collections.disjoint(FreeColumns.of(count), input.heading())) {
            throw new BindingException("a limit or an offset cannot read the rows that it limits", written.location());
        } else if (environment.coercions.fits(Type.BIGINT, count)) {
            return count.type().isInteger() ? count : environment.coercions.to(Type.BIGINT, count);
        }
        throw new BindingException("a limit or an offset must be a whole number, not negative", written.location());
    }

    private RelNode product(ProductNode node) {
        return node.withInputs(bind(node.left()), bind(node.right()));
    }

    private RelNode lateral(LateralJoinNode node, int start) {
        RelNode left = bind(node.left());
        return node.withInputs(left, bindWithin(environment.frameFrom(start), node.right()));
    }

    private RelNode join(ConditionalJoinNode node, int start) {
        RelNode left = bind(node.left());
        int middle = environment.top();
        RelNode right = bind(node.right());
        Predicate condition = expressions.condition(node.condition(), environment.frameFrom(start));
        if (!RelOperator.onRight(node, InputFact.KEEPS_COLUMNS)) {
            environment.discard(middle);
        }
        return ConditionalJoinNode.of(node.kind(), left, condition, right, node.location());
    }
}
