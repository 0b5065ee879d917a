package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.NUMERIC;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.math.BigDecimal;
import java.util.List;

/** Functions that are computed in floating point. */
final class RealFunctions {
    static final Family FAMILY = new Family()
            .scalar("Pi", takes().returns(Type.DOUBLE).is(LEAKPROOF), (none, type) -> Math.PI)
            .strict("Sqrt", ofOne().failsBelow(0, 0), RealFunctions::sqrt)
            .strict("Power", ofTwo().is(STRICT.asFailing()), RealFunctions::power)
            .strict("IeeePower", ofTwo().is(STRICT.asFailing()), a -> Math.pow(a.floating(0), a.floating(1)))
            .strict("Exp", ofOne().failsOutside(0, -700, 700), a -> Math.exp(a.floating(0)))
            .strict("FiniteExp", ofOne().failsOutside(0, -700, 700), RealFunctions::finiteExp)
            .strict("Ln", ofOne().failsBelow(0, 1), a -> real(Math.log(a.floating(0))))
            .strict("Log10", ofOne().failsBelow(0, 1), a -> real(Math.log10(a.floating(0))))
            .strict("Log2", ofOne().failsBelow(0, 1), a -> real(log2(a.floating(0))))
            .strict(
                    "Log",
                    ofTwo().is(STRICT.asFailing()),
                    a -> real(Math.log10(a.floating(1)) / real(Math.log10(a.floating(0)))))
            .strict("Sin", ofOne().is(STRICT.asFailing()), a -> real(Math.sin(a.floating(0))))
            .strict("Cos", ofOne().is(STRICT.asFailing()), a -> real(Math.cos(a.floating(0))))
            .strict("Tan", ofOne().is(STRICT.asFailing()), a -> real(Math.tan(a.floating(0))))
            .strict("Asin", ofOne().is(STRICT.asFailing()), a -> real(Math.asin(a.floating(0))))
            .strict("Acos", ofOne().is(STRICT.asFailing()), a -> real(Math.acos(a.floating(0))))
            .strict("Atan", ofOne(), a -> Math.atan(a.floating(0)))
            .strict("Atan2", ofTwo().is(STRICT), a -> Math.atan2(a.floating(0), a.floating(1)))
            .strict("Degrees", ofOne().failsIf(RealFunctions::isFloatingPoint), a -> Math.toDegrees(a.floating(0)))
            .strict("Radians", ofOne().failsIf(RealFunctions::isFloatingPoint), a -> Math.toRadians(a.floating(0)))
            .strict(
                    "FloatText",
                    Typing.fixed(List.of(Type.DOUBLE), Type.STRING, STRICT),
                    a -> text(a.floating(0), Type.DOUBLE))
            .strict(
                    "RealText",
                    Typing.fixed(List.of(Type.REAL), Type.STRING, STRICT),
                    a -> text(a.floating(0), Type.REAL));

    private RealFunctions() {}

    private static Shape ofOne() {
        return takes(NUMERIC).returns(Type.DOUBLE).is(STRICT).failsIf(RealFunctions::exceedsDouble);
    }

    private static Shape ofTwo() {
        return takes(NUMERIC, NUMERIC).returns(Type.DOUBLE).failsIf(RealFunctions::exceedsDouble);
    }

    private static boolean exceedsDouble(List<Operand> arguments, Type result) {
        return Lists.any(arguments, Overflow::asDouble);
    }

    /** To scale the largest or the least of its type is an error. */
    private static boolean isFloatingPoint(List<Operand> arguments, Type result) {
        return arguments.get(0).type().isFloatingPoint();
    }

    private static double real(double result) {
        if (!Double.isFinite(result)) {
            throw new IllegalArgumentException("the result is not a real number");
        }
        return result;
    }

    private static Object power(Arguments arguments) {
        double base = arguments.floating(0);
        double exponent = arguments.floating(1);
        double result = real(Math.pow(base, exponent));
        if (result == 0 && base != 0 && Double.isFinite(base) && Double.isFinite(exponent)) {
            throw new ArithmeticException("the result is out of range");
        }
        return result;
    }

    private static Object finiteExp(Arguments arguments) {
        double result = Math.exp(arguments.floating(0));
        if (Double.isFinite(arguments.floating(0)) && (result == 0 || Double.isInfinite(result))) {
            throw new ArithmeticException("the result is out of range");
        }
        return result;
    }

    private static Object sqrt(Arguments arguments) {
        if (arguments.floating(0) < 0) {
            throw new IllegalArgumentException("a negative number has no square root");
        }
        return Math.sqrt(arguments.floating(0));
    }

    /** Exact for a power of two. */
    private static double log2(double number) {
        int exponent = Math.getExponent(number);
        return exponent + Math.log(Math.scalb(number, -exponent)) / Math.log(2);
    }

    /** A whole number ends in ".0", and an exponent is used from 1e+16. */
    private static Object text(double number, Type type) {
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
        }
        String text = LiteralText.format(type, number);
        if (Math.abs(number) >= 1e16 || text.contains("e-")) {
            return text;
        }
        String plain = number == 0 ? text : new BigDecimal(text).toPlainString();
        return plain.contains(".") ? plain : plain + ".0";
    }
}
