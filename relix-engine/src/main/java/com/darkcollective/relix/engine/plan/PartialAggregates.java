package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.optimizer.DistributedGrouping;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.dialect.Fidelity;
import java.util.List;
import java.util.function.Predicate;

/** Splits the aggregates that a source cannot compute exactly into parts that it can, so that it still sends only groups. */
final class PartialAggregates {
    private static final LiteralOperand HALF = LiteralOperand.of(1L << Integer.SIZE);

    private PartialAggregates() {}

    /** The plan with the parts of each γ that spans sources moved to them, below its joins and into its unions. */
    static RelNode inSources(RelNode plan, Predicate<RelNode> inOneSource, SchemaAnnotations schemas) {
        return plan.contains(Kind.AGGREGATION)
                ? Parts.rewrite(
                        plan,
                        node -> node instanceof AggregationNode grouping
                                ? DistributedGrouping.split(grouping, inOneSource, schemas)
                                : node)
                : plan;
    }

    /** A π that finishes the aggregates of a γ beneath it, or the node itself if none can be split. */
    static RelNode of(AggregationNode node, Database database, LocalTables locals) {
        boolean narrow = !database.can(Capability.EXACT_DECIMALS);
        return Decomposition.of(
                node,
                (column, call) -> {
                    Operand parts = Decomposition.isExactAverage(call) ? AggregateFunction.split(call) : call;
                    return narrow ? inHalves(parts) : parts;
                },
                locals::newColumn);
    }

    /** Where a sum has only 64 bits, the upper and the lower halves of its terms are added apart. */
    private static Operand inHalves(Operand value) {
        if (!(value instanceof AggregateCall call)) {
            return value.mapOperands(PartialAggregates::inHalves);
        }
        if (!Fidelity.isSumOfBigints(call) || call.isDistinct() || call.isVolatile()) {
            return call;
        }
        Operand upper = binary(ArithmeticOperator.MULTIPLY, half(call, ArithmeticOperator.QUOTIENT), HALF, Type.NUMBER);
        return binary(ArithmeticOperator.ADD, upper, half(call, ArithmeticOperator.REMAINDER), Type.NUMBER);
    }

    private static Operand half(AggregateCall sum, ArithmeticOperator operator) {
        return sum.overSameRows(
                Aggregates.SUM,
                Type.BIGINT,
                List.of(binary(operator, sum.arguments().get(0), HALF, Type.BIGINT)));
    }

    private static Operand binary(ArithmeticOperator operator, Operand left, Operand right, Type type) {
        return new ArithmeticOperand(operator, left, right, ZeroDivisor.FAILS, type, left.location());
    }
}
