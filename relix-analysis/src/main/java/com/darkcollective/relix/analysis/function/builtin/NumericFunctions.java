package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Family.scalar;
import static com.darkcollective.relix.analysis.function.builtin.Family.strict;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.NUMERIC;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;
import static com.darkcollective.relix.ast.operand.FunctionProperty.PORTABLE;
import static com.darkcollective.relix.ast.operand.FunctionProperty.RESPECTS_EQUALITY;
import static com.darkcollective.relix.ast.operand.FunctionProperty.ROUNDS;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Overflow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Functions of numbers. */
public final class NumericFunctions {
    /** Rounding to more places than this, on either side of the point, rounds to this many. */
    private static final int MAX_PLACES = 2_000;

    public static final Family FAMILY = new Family();

    public static final ScalarFunction ABS = FAMILY.add(strict(
                    "Abs",
                    takes(NUMERIC).is(STRICT).failsIf((arguments, type) -> Overflow.inNegation(arguments.get(0))),
                    NumericFunctions::abs)
            .with(RESPECTS_EQUALITY, PORTABLE)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL ABS({0})"));

    /** On SQLite a decimal's half, as in 1.005, may be held as a little less, so it is lifted by two units in the last place. */
    public static final ScalarFunction ROUND = FAMILY.add(strict("Round", rounding(), NumericFunctions::round)
            .with(ROUNDS)
            .cases(Cases.ROUNDING)
            .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark           ROUND({0})
                    PostgreSQL,DuckDB,Spark                  ROUND({0}, {1})
                    SQLite                                   CASE WHEN {1} < 0 THEN ROUND({0} / POWER(10, -{1})) * POWER(10, -{1}) ELSE ROUND({0} * 1.0000000000000004, {1}) END
                    PostgreSQL [float]                       ROUND({0})
                    PostgreSQL [float]                       (ROUND({0} * POWER(10, {1})) / POWER(10, {1}))
                    PostgreSQL,DuckDB,SQLite,Spark [integer] {0}
                    DuckDB [float]                           ROUND_EVEN({0}, 0)
                    DuckDB [float]                           ROUND_EVEN({0}, CAST({1} AS INTEGER))
                    SQLite [fraction]                        ROUND({0} * 1.0000000000000004, {1})
                    SQLite [float]                           CASE WHEN ABS({0} - TRUNC({0})) = 0.5 THEN 2 * ROUND({0} / 2.0) ELSE ROUND({0}) END
                    SQLite [float]                           -
                    Spark [float]                            BROUND({0})
                    Spark [float]                            (BROUND({0} * POWER(10, {1})) / POWER(10, {1}))
                    MySQL                                    ROUND({*})
                    MySQL [float]                            ROUND({0})
                    MySQL [float]                            (ROUND({0} * POWER(10, {1})) / POWER(10, {1}))
                    """));

    /** Spark's FLOOR and CEIL of a double give a BIGINT, and from 2⁵² every double is whole. */
    public static final ScalarFunction FLOOR = FAMILY.add(strict(
                    "Floor",
                    takes(NUMERIC).returns(NumericFunctions::roundedType).is(STRICT),
                    a -> rounded(a.get(0), 0, RoundingMode.FLOOR))
            .with(RESPECTS_EQUALITY, ROUNDS)
            .cases(Cases.ROUNDING)
            .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark           FLOOR({0})
                    PostgreSQL,DuckDB,SQLite,Spark [integer] {0}
                    Spark [float]                            CASE WHEN ABS({0}) < 4503599627370496 THEN CAST(FLOOR({0}) AS DOUBLE) ELSE {0} END
                    MySQL                                    FLOOR({0})
                    """));

    public static final ScalarFunction CEIL = FAMILY.add(strict(
                    "Ceil",
                    takes(NUMERIC).returns(NumericFunctions::roundedType).is(STRICT),
                    a -> rounded(a.get(0), 0, RoundingMode.CEILING))
            .with(RESPECTS_EQUALITY, ROUNDS)
            .readAs("ceiling")
            .cases(Cases.ROUNDING)
            .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark           CEIL({0})
                    PostgreSQL,DuckDB,SQLite,Spark [integer] {0}
                    Spark [float]                            CASE WHEN ABS({0}) < 4503599627370496 THEN CAST(CEIL({0}) AS DOUBLE) ELSE {0} END
                    MySQL                                    CEIL({0})
                    """));

    public static final ScalarFunction ROUND_AWAY =
            FAMILY.add(strict("RoundAway", rounding(), a -> toPlaces(a, RoundingMode.HALF_UP))
                    .with(ROUNDS)
                    .cases(Cases.ROUNDING)
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark ROUND({0})
                    PostgreSQL,DuckDB,Spark        ROUND({0}, {1})
                    SQLite                         CASE WHEN {1} < 0 THEN ROUND({0} / POWER(10, -{1})) * POWER(10, -{1}) ELSE ROUND({0} * 1.0000000000000004, {1}) END
                    PostgreSQL [float]             TRUNC(CAST({0} AS DOUBLE PRECISION) + SIGN({0}) * 0.49999999999999994)
                    PostgreSQL,SQLite [float]      (TRUNC({0} * POWER(10, {1}) + SIGN({0}) * 0.49999999999999994) / POWER(10, {1}))
                    SQLite [float]                 TRUNC({0} + SIGN({0}) * 0.49999999999999994)
                    SQLite [fraction]              ROUND({0} * 1.0000000000000004, {1})
                    Spark [float]                  (ROUND({0} * POWER(10, {1})) / POWER(10, {1}))
                    MySQL                          ROUND({*})
                    MySQL [float]                  TRUNCATE({0} + SIGN({0}) * 0.49999999999999994E0, 0)
                    MySQL [float]                  (TRUNCATE({0} * POWER(10, {1}) + SIGN({0}) * 0.49999999999999994E0, 0) / POWER(10, {1}))
                    """));

    public static final ScalarFunction TRUNC =
            FAMILY.add(strict("Trunc", rounding(), a -> toPlaces(a, RoundingMode.DOWN))
                    .with(ROUNDS)
                    .cases(Cases.ROUNDING)
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite                 TRUNC({0})
                    PostgreSQL,DuckDB                        TRUNC({0}, {1})
                    SQLite                                   CASE WHEN {1} < 0 THEN TRUNC({0} / POWER(10, -{1})) * POWER(10, -{1}) ELSE TRUNC({0} * POWER(10, {1}) * 1.0000000000000004) / POWER(10, {1}) END
                    Spark                                    CASE WHEN {0} < 0 THEN CEIL({0}) ELSE FLOOR({0}) END
                    Spark                                    CASE WHEN {0} < 0 THEN CEIL({0}, {1}) ELSE FLOOR({0}, {1}) END
                    PostgreSQL,SQLite [float]                (TRUNC({0} * POWER(10, {1})) / POWER(10, {1}))
                    PostgreSQL,DuckDB,SQLite,Spark [integer] {0}
                    SQLite [fraction]                        (TRUNC({0} * POWER(10, {1}) * 1.0000000000000004) / POWER(10, {1}))
                    Spark [float]                            ({0} - NANVL({0} % 1, 0))
                    Spark [float]                            (({0} * POWER(10, {1}) - NANVL({0} * POWER(10, {1}) % 1, 0)) / POWER(10, {1}))
                    MySQL                                    TRUNCATE({0}, 0)
                    MySQL                                    TRUNCATE({0}, {1})
                    """));

    public static final ScalarFunction SIGN = FAMILY.add(strict(
                    "Sign",
                    takes(NUMERIC)
                            .returns(types -> types.get(0).kind() == TypeKind.DECIMAL ? Type.NUMBER : types.get(0))
                            .is(STRICT),
                    a -> BigDecimal.valueOf((long) Math.signum(a.floating(0))))
            .within(Type.decimal(1, 0))
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL SIGN({0})"));

    public static final ScalarFunction RAND = FAMILY.add(scalar(
                    "Rand",
                    takes().returns(Type.DOUBLE).is(LEAKPROOF.asVolatile()),
                    (none, type) -> ThreadLocalRandom.current().nextDouble())
            .readAs("random")
            .spelled("""
                    PostgreSQL,DuckDB RANDOM()
                    SQLite            ((RANDOM() & 9007199254740991) / 9007199254740992.0)
                    Spark,MySQL       RAND()
                    """));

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
