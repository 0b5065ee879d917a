package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * SQLite takes a bound value as it comes, and its driver binds a decimal as text, which is above every number. So a
 * numeric parameter is converted, except where a stored column or an operator does that.
 */
final class SqliteParameters {
    /** A double is rounded half to even, and a decimal half away from zero. */
    static final ScalarFunction WHOLE = CallWriter.internal("BoundInteger")
            .spelled(
                    "SQLite CAST(CASE WHEN TYPEOF({0}) = 'real' AND ABS({0} - TRUNC({0})) = 0.5 THEN 2 * ROUND({0} / 2) WHEN CAST({0} AS INTEGER) = {0} THEN {0} ELSE ROUND({0}) END AS INTEGER)");

    private static final ScalarFunction NUMBER =
            CallWriter.internal("BoundNumber").spelled("SQLite CAST({0} AS NUMERIC)");

    /** A decimal is not divided as an integer, even if it is whole. */
    private static final ScalarFunction DIVISIBLE =
            CallWriter.internal("BoundDivisible").spelled("SQLite IIF(TYPEOF({0}) = 'text', CAST({0} AS REAL), {0})");

    private final Set<Column> stored = new HashSet<>();

    private SqliteParameters() {}

    static RelNode converted(RelNode plan) {
        if (!plan.contains(Kind.PARAMETER)) {
            return plan;
        }
        SqliteParameters parameters = new SqliteParameters();
        Parts.visit(plan, node -> {
            if (node instanceof RelationNode) {
                parameters.stored.addAll(node.declaredColumns());
            }
        });
        return Parts.rewrite(
                plan,
                node -> node instanceof LimitNode
                        ? node
                        : node.mapExpressions(value -> parameters.convert(value, false, false)));
    }

    private Operand convert(Operand value, boolean convertedByItsPlace, boolean divided) {
        if (value instanceof ParameterOperand parameter && value.type().isNumeric()) {
            if (!parameter.isInferred()) {
                return declared(parameter);
            }
            return divided
                    ? call(DIVISIBLE, value, value.type())
                    : convertedByItsPlace ? value : call(NUMBER, value, value.type());
        }
        if (!value.contains(Kind.PARAMETER)) {
            return value;
        }
        boolean divides = divided
                || (value instanceof ArithmeticOperand arithmetic
                        && arithmetic.operator().divides());
        boolean converts = switch (value.kind()) {
            case ARITHMETIC -> true;
            case COMPARISON -> Lists.any(value.operands(), this::isStored);
            case IN -> isStored(value.operands().get(0));
            default -> false;
        };
        return value.mapOperands(part -> convert(part, converts, divides));
    }

    private boolean isStored(Operand value) {
        return value instanceof AttributeOperand attribute && stored.contains(attribute.column());
    }

    private static Operand declared(ParameterOperand parameter) {
        Type type = parameter.type();
        return type.isInteger()
                ? call(WHOLE, parameter, type)
                : CastOperand.of(call(NUMBER, parameter, Type.NUMBER), type, parameter.location());
    }

    private static Operand call(ScalarFunction function, Operand parameter, Type type) {
        return new FunctionCall(function, List.of(parameter), FunctionTraits.PURE, type, parameter.location());
    }
}
