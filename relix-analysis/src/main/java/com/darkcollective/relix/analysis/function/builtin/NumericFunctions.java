package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.NUMERIC;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Overflow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Functions of numbers. */
final class NumericFunctions {
    /** Rounding to more places than this, on either side of the point, rounds to this many. */
    private static final int MAX_PLACES = 2_000;

    static final Family FAMILY = new Family()
            .strict(
                    "Abs",
                    takes(NUMERIC).is(STRICT).failsIf((arguments, type) -> Overflow.inNegation(arguments.get(0))),
                    NumericFunctions::abs)
            .strict("Round", rounding(), NumericFunctions::round)
            .strict(
                    "Floor",
                    takes(NUMERIC).returns(NumericFunctions::roundedType).is(STRICT),
                    a -> rounded(a.get(0), 0, RoundingMode.FLOOR))
            .strict(
                    "Ceil",
                    takes(NUMERIC).returns(NumericFunctions::roundedType).is(STRICT),
                    a -> rounded(a.get(0), 0, RoundingMode.CEILING))
            .strict("RoundAway", rounding(), a -> toPlaces(a, RoundingMode.HALF_UP))
            .strict("Trunc", rounding(), a -> toPlaces(a, RoundingMode.DOWN))
            .strict(
                    "Sign",
                    takes(NUMERIC)
                            .returns(types -> types.get(0).kind() == TypeKind.DECIMAL ? Type.NUMBER : types.get(0))
                            .is(STRICT),
                    a -> BigDecimal.valueOf((long) Math.signum(a.floating(0))))
            .scalar(
                    "Rand",
                    takes().returns(Type.DOUBLE).is(LEAKPROOF.asVolatile()),
                    (none, type) -> ThreadLocalRandom.current().nextDouble());

    private NumericFunctions() {}

    /** Rounding to tens can carry an integer out of its type, and a floating-point number is scaled first. */
    private static Shape rounding() {
        return takes(NUMERIC, INTEGER)
                .optional(1)
                .returns(NumericFunctions::roundedType)
                .is(STRICT)
                .failsOutside(1, 0, CommonTypes.MAX_PRECISION)
                .failsIf((arguments, type) -> arguments.size() == 2 && type.isFloatingPoint());
    }

    private static Object abs(Arguments arguments) {
        if (arguments.get(0) instanceof Double floating) {
            return Math.abs(floating);
        }
        return Numbers.exact(arguments.get(0)).abs();
    }

    /** A decimal may gain a digit, as 9.9 does. */
    private static Type roundedType(List<Type> parameters) {
        Type type = parameters.get(0);
        if (type.kind() != TypeKind.DECIMAL) {
            return type;
        }
        return parameters.size() == 1 ? CommonTypes.decimal(type.integerDigits() + 1L, 0) : Type.NUMBER;
    }

    private static Object round(Arguments arguments) {
        Object number = arguments.get(0);
        return rounded(
                number, places(arguments), number instanceof Double ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP);
    }

    private static int places(Arguments arguments) {
        return arguments.count() == 1 ? 0 : (int) Math.max(-MAX_PLACES, Math.min(MAX_PLACES, arguments.integer(1)));
    }

    /** A floating-point number is scaled in floating point, so 1.005, which is held as a little less, rounds to 1.0. */
    private static Object toPlaces(Arguments arguments, RoundingMode mode) {
        int places = places(arguments);
        if (!(arguments.get(0) instanceof Double floating)) {
            return rounded(arguments.get(0), places, mode);
        }
        double unit = Math.pow(10, Math.abs(places));
        double scaled = places < 0 ? floating / unit : floating * unit;
        if (!Double.isFinite(scaled)) {
            return floating;
        }
        double whole = new BigDecimal(scaled).setScale(0, mode).doubleValue();
        return whole == 0 ? 0.0 : places < 0 ? whole * unit : whole / unit;
    }

    private static Object rounded(Object number, int places, RoundingMode mode) {
        if (number instanceof Double floating) {
            return Double.isFinite(floating) ? BigDecimal.valueOf(floating).setScale(places, mode) : number;
        }
        return Numbers.exact(number).setScale(places, mode);
    }
}
