package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.AntiJoinNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SemiJoinNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.dialect.ForeignTypes;
import java.util.ArrayList;
import java.util.List;

/**
 * Two BPCHARs can be equal and differ in their trailing blanks. An engine that has no CHAR sorts and groups them by
 * their text without the blanks, and shows one of each group as it is.
 */
public final class PaddingLowering {
    private final Lowering lowering;
    private final SetLowering sets;
    private final Dialect dialect;

    PaddingLowering(Lowering lowering, SetLowering sets, Dialect dialect) {
        this.lowering = lowering;
        this.sets = sets;
        this.dialect = dialect;
    }

    /** What the engine must sort or partition by, in place of a value. */
    public static Operand key(Dialect dialect, Operand value) {
        return isBpchar(value.type()) && !dialect.can(Capability.PADDED_CHAR)
                ? new CastOperand(value, Type.STRING, value.location())
                : value;
    }

    /** Whether the engine would be misled by the blanks on the two sides of an ANY or an ALL. */
    public static boolean differ(Dialect dialect, QuantifiedPredicate quantified, boolean isMembership) {
        for (int i = 0; i < quantified.operands().size(); i++) {
            Type type = quantified.operands().get(i).type();
            if (type.kind() == TypeKind.CHAR
                    && !dialect.can(Capability.PADDED_CHAR)
                    && (!isMembership
                            || isBpchar(type)
                            || !type.equals(
                                    quantified.relation().heading().get(i).type()))) {
                return true;
            }
        }
        return false;
    }

    RelNode lower(RelNode node) {
        if (node instanceof SortNode) {
            return node.mapExpressions(value -> key(dialect, value));
        }
        if (node instanceof AggregationNode grouping) {
            return grouped(grouping);
        }
        if (!ForeignTypes.comparesRows(node) || !Lists.any(node.heading(), column -> isBpchar(column.type()))) {
            return node;
        }
        if (node instanceof SetOperationNode operation) {
            return setOperation(operation);
        }
        if (node instanceof DistinctNode distinct) {
            return new AggregationNode(
                    Terms.read(node.heading()), node.heading(), List.of(), distinct.input(), node.location());
        }
        dialect.approximate("this recursive UNION of BPCHAR", "it would count trailing blanks", node);
        return node;
    }

    private static boolean isBpchar(Type type) {
        return type.equals(Type.BPCHAR);
    }

    private RelNode setOperation(SetOperationNode node) {
        if (node.kind() == Kind.INTERSECTION_ALL || node.kind() == Kind.DIFFERENCE_ALL) {
            return sets.numbered(node);
        }
        SourceLocation at = node.location();
        if (node.kind() == Kind.UNION) {
            return new DistinctNode(new UnionAllNode(node.left(), node.right(), node.declaredColumns(), at), at);
        }
        List<Column> left = node.left().heading();
        Predicate same = Predicates.and(Lists.zip(
                left,
                node.right().heading(),
                (one, other) -> Terms.compare(one, ComparisonOperator.NOT_DISTINCT, other)));
        RelNode kept = node.kind() == Kind.INTERSECTION
                ? new SemiJoinNode(node.left(), same, node.right(), at)
                : new AntiJoinNode(node.left(), same, node.right(), at);
        return new AggregationNode(Terms.read(left), node.declaredColumns(), List.of(), kept, at);
    }

    private RelNode grouped(AggregationNode node) {
        if (!Lists.any(node.expressions(), item -> item.kind() != Kind.AGGREGATE_CALL && isBpchar(item.type()))) {
            return node;
        }
        if (!node.groupingSets().isEmpty()) {
            return sets.groupingSets(node);
        }
        RelNode input = node.input();
        List<Operand> items = new ArrayList<>(node.expressions());
        List<Column> columns = new ArrayList<>(node.declaredColumns());
        for (int position : Terms.keys(node)) {
            Operand value = items.get(position);
            if (isBpchar(value.type())) {
                if (!(value instanceof AttributeOperand)) {
                    Column computed = lowering.fresh(columns.get(position));
                    input = Terms.extend(input, value, computed);
                    value = Terms.read(computed);
                }
                items.set(position, Terms.aggregate(Aggregates.MIN, Type.BPCHAR, value));
                items.add(key(dialect, value));
                columns.add(lowering.fresh("unpadded", Type.STRING));
            }
        }
        return ProjectionNode.keeping(
                node.declaredColumns(), new AggregationNode(items, columns, List.of(), input, node.location()));
    }
}
