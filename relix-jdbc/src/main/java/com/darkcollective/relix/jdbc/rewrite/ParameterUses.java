package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * relix types a parameter by its use, and the server by how it is bound. A rewrite holds where the two agree.
 *
 * @param guessed the uses whose type no neighbour settles, as in {@code abs(?)}
 */
record ParameterUses(List<ParameterOperand> uses, List<ParameterOperand> guessed) {
    static final ParameterUses NONE = new ParameterUses(List.of(), List.of());

    static ParameterUses of(List<ParameterOperand> uses, List<AstNode> nodes) {
        List<ParameterOperand> guessed = new ArrayList<>();
        for (AstNode node : nodes) {
            List<Operand> parts = node instanceof Operand value
                    ? value.operands()
                    : node instanceof RelNode relation ? relation.expressions() : List.of();
            for (Operand part : parts) {
                if (part instanceof ParameterOperand use
                        && use.isInferred()
                        && !(node instanceof Operand && Lists.any(parts, other -> settles(other, use)))) {
                    guessed.add(use);
                }
            }
        }
        return new ParameterUses(uses, guessed);
    }

    private static boolean settles(Operand neighbour, ParameterOperand use) {
        return !(neighbour instanceof ParameterOperand other && other.isInferred())
                && neighbour.type().kind() == use.type().kind();
    }

    private static boolean isWidened(int bound, Type type) {
        return switch (bound) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> type.kind() == TypeKind.DECIMAL;
            case Types.NUMERIC, Types.DECIMAL -> type.equals(Type.DOUBLE);
            default -> false;
        };
    }

    /** Whether the application has bound as many values as the text takes. */
    boolean areAllBound(Execution<?> execution) {
        return execution.parameterCount()
                == (uses.isEmpty() ? 0 : uses.get(uses.size() - 1).number());
    }

    boolean fit(Execution<?> execution) {
        return areAllBound(execution)
                && !Lists.any(guessed, use -> isWidened(execution.parameterType(use.number()), use.type()))
                && Lists.all(uses, use -> fits(use, execution.parameterType(use.number())));
    }

    private static boolean fits(ParameterOperand use, int bound) {
        Type type = use.type();
        if (!use.isInferred() && !type.equals(Type.NULL)) {
            return bound != Types.OTHER || type.equals(Type.UUID);
        }
        return suits(bound, type);
    }

    private static boolean suits(int bound, Type type) {
        return switch (bound) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> type.isExactNumeric();
            case Types.NUMERIC, Types.DECIMAL -> type.kind() == TypeKind.DECIMAL;
            case Types.REAL -> type.equals(Type.REAL);
            case Types.FLOAT, Types.DOUBLE -> type.equals(Type.DOUBLE);
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR -> type.isText();
            case Types.BIT, Types.BOOLEAN -> type.equals(Type.BOOLEAN);
            case Types.DATE -> type.equals(Type.DATE);
            case Types.TIME -> type.equals(Type.TIME);
            case Types.TIMESTAMP -> type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMPTZ);
            case Types.TIMESTAMP_WITH_TIMEZONE -> type.equals(Type.TIMESTAMPTZ);
            case Types.OTHER -> type.equals(Type.UUID);
            default -> false;
        };
    }
}
