package com.darkcollective.relix.analysis.coercion;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.source.RelixException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The values given for parameters. A parameter's type is inferred, so to round a value to it would change the query. */
public final class Arguments {
    private Arguments() {}

    /** Refuses a value that would lose its fraction, its time of day or its last characters. */
    public static void requireFit(ParameterOperand parameter, LiteralOperand argument) {
        if (isCut(argument.value(), parameter.type())) {
            throw new RelixException(
                    "parameter $" + parameter.number() + " is " + parameter.type() + ", which cannot hold " + argument
                            + "; cast it to a wider type in the query",
                    parameter.location());
        }
    }

    static boolean isCut(@Nullable Object value, Type type) {
        if (type.isInteger()) {
            return (value instanceof BigDecimal exact
                            && exact.stripTrailingZeros().scale() > 0)
                    || (value instanceof Double real && real != Math.rint(real));
        }
        if (type.kind() == TypeKind.DATE) {
            return (value instanceof LocalDateTime local && !local.toLocalTime().equals(LocalTime.MIDNIGHT))
                    || (value instanceof Instant instant
                            && !instant.truncatedTo(ChronoUnit.DAYS).equals(instant));
        }
        return type.kind() == TypeKind.CHAR
                && type.precision() > 0
                && value instanceof String text
                && text.codePoints().skip(type.precision()).anyMatch(character -> character != ' ');
    }
}
