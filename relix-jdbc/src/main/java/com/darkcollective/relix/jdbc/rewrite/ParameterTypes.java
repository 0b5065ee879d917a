package com.darkcollective.relix.jdbc.rewrite;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import java.sql.Types;
import java.util.List;

/** relix types a parameter by its use, and the server by how it is bound. A rewrite holds where the two agree. */
record ParameterTypes(List<ParameterOperand> uses) {
    static final ParameterTypes NONE = new ParameterTypes(List.of());

    /** Whether the application has bound as many values as the text takes. */
    boolean areAllBound(Execution<?> execution) {
        return execution.parameterCount()
                == (uses.isEmpty() ? 0 : uses.get(uses.size() - 1).number());
    }

    boolean fit(Execution<?> execution) {
        return areAllBound(execution) && Lists.all(uses, use -> fits(use, execution.parameterType(use.number())));
    }

    private static boolean fits(ParameterOperand use, int bound) {
        Type type = use.type();
        if (!use.isInferred() && !type.equals(Type.NULL)) {
            return bound != Types.OTHER || type.equals(Type.UUID);
        }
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
