package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Short ways to build, and to ask about, the parts of a bound plan. */
public final class Terms {
    private static final SourceLocation NOWHERE = SourceLocation.NONE;

    private Terms() {}

    public static Operand read(Column column) {
        return new AttributeOperand(column, NOWHERE);
    }

    static List<Operand> read(List<Column> columns) {
        return Lists.map(columns, Terms::read);
    }

    static Predicate compare(Column left, ComparisonOperator operator, Column right) {
        return compare(read(left), operator, read(right));
    }

    static Predicate compare(Operand left, ComparisonOperator operator, Operand right) {
        return new ComparisonPredicate(operator, left, right, NOWHERE);
    }

    static Operand nullOf(Column column) {
        return new LiteralOperand(null, column.type(), NOWHERE);
    }

    static AggregateCall aggregate(AggregateFunction function, Type type, Operand... arguments) {
        return new AggregateCall(
                function, List.of(arguments), false, List.of(), null, FunctionTraits.PURE, type, NOWHERE);
    }

    static RelNode project(List<Operand> values, List<Column> columns, RelNode input) {
        return new ProjectionNode(values, columns, input, input.location());
    }

    /** One row of values, as a π over the row that has no columns. */
    static RelNode asProjection(ValuesNode row) {
        return project(
                row.expressions(), row.declaredColumns(), new ValuesNode(List.of(), 1, List.of(), row.location()));
    }

    /** The input, with one more column. */
    static RelNode extend(RelNode input, Operand value, Column column) {
        List<Column> heading = input.heading();
        return project(Lists.concat(read(heading), List.of(value)), Lists.concat(heading, List.of(column)), input);
    }

    /** The input, with a column that numbers the rows of each partition. */
    static RelNode numbered(RelNode input, List<Column> partition, Column number) {
        Operand call = new WindowCall(
                aggregate(WindowFunctions.ROW_NUMBER, Type.BIGINT),
                read(partition),
                List.of(),
                WindowFrame.DEFAULT,
                input.location());
        return new WindowNode(List.of(call), List.of(number), input, input.location());
    }

    public static RelNode filter(Predicate condition, RelNode input) {
        return new SelectionNode(condition, input, condition.location());
    }

    public static Predicate exists(RelNode relation) {
        return new ExistsPredicate(relation, relation.location());
    }

    public static Predicate not(Predicate predicate) {
        return new NotPredicate(predicate, predicate.location());
    }

    /** The positions of a γ's keys among its columns. */
    public static List<Integer> keys(AggregationNode node) {
        List<Integer> keys = new ArrayList<>();
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (node.isKey(i)) {
                keys.add(i);
            }
        }
        return keys;
    }

    public static boolean isEquality(Predicate conjunct) {
        return conjunct instanceof ComparisonPredicate comparison && comparison.operator() == ComparisonOperator.EQUAL;
    }

    /** Whether a conjunct equates a value of one input of a join with one of the other. */
    public static boolean isJoinKey(Predicate conjunct, JoinSides sides) {
        return isEquality(conjunct) && comparesTheSides(conjunct, sides);
    }

    public static boolean comparesTheSides(Predicate conjunct, JoinSides sides) {
        return conjunct instanceof ComparisonPredicate comparison
                && EnumSet.of(sides.of(comparison.left()), sides.of(comparison.right()))
                        .equals(EnumSet.of(JoinSides.Side.LEFT, JoinSides.Side.RIGHT));
    }

    public static boolean hasCorrelatedSubquery(Operand expression) {
        boolean[] correlated = {false};
        Subqueries.rewrite(expression, relation -> {
            correlated[0] |= !relation.freeColumns().isEmpty();
            return relation;
        });
        return correlated[0];
    }

    /** A window call with other sort keys. */
    public static WindowCall orderedBy(List<SortKey> order, WindowCall call) {
        return new WindowCall(
                call.function(), call.partitionBy(), order, call.frame(), call.computedOffsets(), call.location());
    }
}
