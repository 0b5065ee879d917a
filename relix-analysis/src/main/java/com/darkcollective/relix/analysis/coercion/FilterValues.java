package com.darkcollective.relix.analysis.coercion;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.source.RelixException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The named parameters of row filters, and their values. */
public final class FilterValues {
    private FilterValues() {}

    /** Each use of one. */
    public static List<ParameterOperand> usesIn(AstNode root) {
        return !root.contains(Kind.PARAMETER)
                ? List.of()
                : Trees.nodes(root).stream()
                        .filter(node -> node instanceof ParameterOperand parameter && parameter.name() != null)
                        .map(ParameterOperand.class::cast)
                        .toList();
    }

    /** The plan, with something else for each use of one. */
    public static RelNode replace(RelNode plan, Function<ParameterOperand, Operand> replacement) {
        return usesIn(plan).isEmpty()
                ? plan
                : DeepStack.over(
                        plan,
                        () -> Parts.rewrite(plan, node -> node.mapExpressions(value -> replace(value, replacement))));
    }

    private static Operand replace(Operand value, Function<ParameterOperand, Operand> replacement) {
        return value instanceof ParameterOperand parameter && parameter.name() != null
                ? replacement.apply(parameter)
                : value.mapOperands(part -> replace(part, replacement));
    }

    /**
     * The value of one, as a constant of its type. Text is read as that type. Nothing is rounded or cut, since that
     * would make it another tenant's.
     */
    public static LiteralOperand of(ParameterOperand parameter, Map<String, ? extends @Nullable Object> values) {
        String title = "the row filter's parameter " + parameter.name();
        if (!values.containsKey(parameter.name())) {
            throw new RelixException(title + " has no value", parameter.location());
        }
        Object value = values.get(parameter.name());
        LiteralOperand given =
                LiteralOperand.of(value instanceof UUID id ? id.toString() : value, parameter.location());
        Type type = parameter.type();
        if (type.kind() == TypeKind.NULL) {
            return given;
        }
        if (given.value() == null) {
            return new LiteralOperand(null, type, parameter.location());
        }
        String text = LiteralText.format(given.type(), given.value());
        try {
            Object read = LiteralText.parse(type, text);
            if (!Arguments.isCut(text, type) && isExact(read, type, text)) {
                return new LiteralOperand(read, type, parameter.location());
            }
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException unreadable) {
            // Refused below.
        }
        throw new RelixException(title + " is " + type + ", which cannot hold " + given, parameter.location());
    }

    private static boolean isExact(Object read, Type type, String text) {
        if (type.kind() == TypeKind.DATE) {
            return !Arguments.isCut(LiteralText.parse(Type.TIMESTAMP, text), type);
        }
        return !(read instanceof Long || read instanceof BigDecimal)
                || new BigDecimal(read.toString()).compareTo(new BigDecimal(text.strip())) == 0;
    }
}
