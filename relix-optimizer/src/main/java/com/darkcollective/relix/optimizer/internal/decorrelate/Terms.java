package com.darkcollective.relix.optimizer.internal.decorrelate;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The expressions that unnesting makes. */
final class Terms {
    private static final SourceLocation NOWHERE = SourceLocation.NONE;

    private Terms() {}

    static Operand read(Column column) {
        return new AttributeOperand(column, NOWHERE);
    }

    static List<Operand> read(List<Column> columns) {
        return Lists.map(columns, Terms::read);
    }

    static Predicate compare(Operand left, ComparisonOperator operator, Operand right) {
        return new ComparisonPredicate(operator, left, right, left.location());
    }

    static Predicate isPresent(Operand value) {
        return new NullPredicate(value, true, value.location());
    }

    static Operand number(long value) {
        return new LiteralOperand(value, Type.BIGINT, NOWHERE);
    }

    static Operand coalesce(Operand first, Operand second) {
        return new FunctionCall(
                ConditionalFunctions.COALESCE,
                List.of(first, second),
                FunctionTraits.PURE.asLeakproof(),
                first.type(),
                first.location());
    }

    /** A call of a function that counts or numbers rows. */
    static AggregateCall counting(AggregateFunction function, List<Operand> arguments, @Nullable Operand filter) {
        return new AggregateCall(
                function, arguments, false, List.of(), filter, FunctionTraits.PURE.asLeakproof(), Type.BIGINT, NOWHERE);
    }

    static RelNode filter(List<Predicate> conjuncts, RelNode input) {
        return conjuncts.isEmpty() ? input : new SelectionNode(Predicates.and(conjuncts), input, input.location());
    }

    /** A π or a γ over another input, which also hands on some columns. */
    static RelNode handingOn(Collection<Column> more, ComputingNode node, RelNode input) {
        Set<Column> absent = new LinkedHashSet<>(more);
        node.declaredColumns().forEach(absent::remove);
        List<Operand> values = Lists.concat(node.expressions(), read(List.copyOf(absent)));
        List<Column> columns = Lists.concat(node.declaredColumns(), List.copyOf(absent));
        return node instanceof AggregationNode
                ? new AggregationNode(values, columns, List.of(), input, node.location())
                : new ProjectionNode(values, columns, input, node.location());
    }

    /** The value of a call for no rows, if a NULL from an outer join must mean that there were none, or is that value anyway. */
    static @Nullable LiteralOperand ofMissingGroup(AggregateCall call) {
        LiteralOperand value = AggregateFunction.calledBy(call).valueOnEmptyInput();
        return value != null && (value.isNull() || call.has(FunctionProperty.NEVER_NULL)) ? value : null;
    }
}
