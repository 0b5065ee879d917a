package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Functions that choose among their arguments. An evaluator computes only the arguments that Coalesce, Nz and IIf need. */
final class ConditionalFunctions {
    static final Family FAMILY = new Family()
            .scalar(
                    "Coalesce",
                    arguments -> arguments.isEmpty() ? null : alike(arguments),
                    ConditionalFunctions::firstNotNull)
            .scalar(
                    "Nz",
                    arguments -> arguments.size() == 2 ? alike(arguments) : null,
                    ConditionalFunctions::firstNotNull)
            .scalar(
                    "Greatest",
                    arguments -> arguments.isEmpty() ? null : compared(arguments),
                    (values, type) -> extreme(values, type, 1))
            .scalar(
                    "Least",
                    arguments -> arguments.isEmpty() ? null : compared(arguments),
                    (values, type) -> extreme(values, type, -1))
            .scalar("Between", ConditionalFunctions::betweenSignature, ConditionalFunctions::between)
            .scalar("IIf", ConditionalFunctions::choiceSignature, ConditionalFunctions::choose)
            .scalar("NullIf", ConditionalFunctions::nullIfSignature, ConditionalFunctions::nullIf);

    private ConditionalFunctions() {}

    private static @Nullable Signature alike(List<Operand> arguments) {
        Type common = CommonTypes.ofAll(arguments);
        return common == null ? null : new Signature(Collections.nCopies(arguments.size(), common), common, LEAKPROOF);
    }

    private static @Nullable Signature compared(List<Operand> arguments) {
        Signature alike = alike(arguments);
        return alike == null ? null : new Signature(alike.parameters(), alike.result(), comparing(alike.result()));
    }

    private static FunctionTraits comparing(Type type) {
        return CommonTypes.comparesLeakproof(type) ? LEAKPROOF : FunctionTraits.PURE;
    }

    private static @Nullable Object firstNotNull(List<@Nullable Object> values, Type result) {
        return values.stream().filter(Objects::nonNull).findFirst().orElse(null);
    }

    private static @Nullable Signature choiceSignature(List<Operand> arguments) {
        if (arguments.size() != 3 || !CommonTypes.widens(arguments.get(0).type(), Type.BOOLEAN)) {
            return null;
        }
        Type common = CommonTypes.ofAll(arguments.subList(1, 3));
        return common == null ? null : new Signature(List.of(Type.BOOLEAN, common, common), common, LEAKPROOF);
    }

    private static @Nullable Object choose(List<@Nullable Object> values, Type result) {
        return values.get(0) instanceof Boolean condition ? values.get(condition ? 1 : 2) : null;
    }

    /** Exact numbers are compared with no cast, so the first keeps its type. */
    private static @Nullable Signature nullIfSignature(List<Operand> arguments) {
        if (arguments.size() != 2) {
            return null;
        }
        Type first = arguments.get(0).type();
        Type second = arguments.get(1).type();
        return first.isExactNumeric() && second.isExactNumeric()
                ? new Signature(List.of(first, second), first, comparing(first.isInteger() ? second : first))
                : compared(arguments);
    }

    private static @Nullable Object nullIf(List<@Nullable Object> values, Type result) {
        Object value = values.get(0);
        Object unwanted = values.get(1);
        return value != null && unwanted != null && Values.compare(value, unwanted, result) == 0 ? null : value;
    }

    private static @Nullable Object extreme(List<@Nullable Object> values, Type type, int direction) {
        return values.stream()
                .filter(Objects::nonNull)
                .max((first, second) -> direction * Values.compare(first, second, type))
                .orElse(null);
    }

    private static @Nullable Signature betweenSignature(List<Operand> arguments) {
        Signature alike = arguments.size() == 3 ? alike(arguments) : null;
        return (alike == null || !alike.result().label().isEmpty())
                ? null
                : new Signature(alike.parameters(), Type.BOOLEAN, comparing(alike.result()));
    }

    /** {@code x ≥ low ∧ x ≤ high}, with x evaluated once. */
    private static @Nullable Object between(List<@Nullable Object> values, Type result) {
        Object value = values.get(0);
        Object low = values.get(1);
        Object high = values.get(2);
        if (value == null) {
            return null;
        }
        Type type = LiteralOperand.of(value).type();
        boolean outside = (low != null && Values.compare(value, low, type) < 0)
                || (high != null && Values.compare(value, high, type) > 0);
        return outside ? Boolean.FALSE : (low == null || high == null) ? null : Boolean.TRUE;
    }
}
