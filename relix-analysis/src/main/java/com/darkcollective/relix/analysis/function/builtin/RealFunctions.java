package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.STRICT;
import static com.darkcollective.relix.analysis.function.builtin.Family.scalar;
import static com.darkcollective.relix.analysis.function.builtin.Family.strict;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.NUMERIC;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import java.math.BigDecimal;
import java.util.List;

/** Functions that are computed in floating point. */
public final class RealFunctions {
    public static final Family FAMILY = new Family();

    public static final ScalarFunction PI =
            FAMILY.add(scalar("Pi", takes().returns(Type.DOUBLE).is(LEAKPROOF), (none, type) -> Math.PI)
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark PI()\nMySQL (PI() * 1E0)"));

    public static final ScalarFunction SQRT = FAMILY.add(
            strict("Sqrt", ofOne().failsBelow(0, 0), RealFunctions::sqrt).spelled("""
                    PostgreSQL,DuckDB,SQLite,MySQL SQRT({0})
                    Spark                          CASE WHEN {0} < 0 THEN RAISE_ERROR('sqrt is undefined here') ELSE SQRT({0}) END
                    SQLite,MySQL [fails]           {0} < 0
                    """));

    public static final ScalarFunction POWER =
            FAMILY.add(strict("Power", ofTwo().is(STRICT.asFailing()), RealFunctions::power)
                    .readAs("pow")
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark POWER({0}, {1})
                    PostgreSQL [as pow]            POW({0}, {1})
                    DuckDB,SQLite,Spark [fails]    ABS({0}) <= 1.7976931348623157E308 AND ABS({1}) <= 1.7976931348623157E308 AND NOT COALESCE(ABS(POWER({0}, {1})) <= 1.7976931348623157E308 AND (POWER({0}, {1}) <> 0 OR {0} = 0), FALSE)
                    MySQL                          POWER({0}, {1})
                    """));

    public static final ScalarFunction IEEE_POWER =
            FAMILY.add(strict("IeeePower", ofTwo().is(STRICT.asFailing()), a -> Math.pow(a.floating(0), a.floating(1)))
                    .readAs("DuckDB:power", "DuckDB:pow")
                    .cases(Cases.NATURAL_SECOND)
                    .spelled("""
                    PostgreSQL           CASE WHEN {0} < 0 AND {1} <> TRUNC({1}) THEN CAST('NaN' AS DOUBLE PRECISION) WHEN {0} = 0 AND {1} < 0 THEN CAST('Infinity' AS DOUBLE PRECISION) ELSE POWER(CAST({0} AS DOUBLE PRECISION), {1}) END
                    DuckDB,SQLite,Spark  POWER({0}, {1})
                    PostgreSQL [natural] POWER(CAST({0} AS DOUBLE PRECISION), {1})
                    """));

    public static final ScalarFunction EXP =
            FAMILY.add(strict("Exp", ofOne().failsOutside(0, -700, 700), a -> Math.exp(a.floating(0)))
                    .spelled("""
                    PostgreSQL                CASE WHEN {0} > 709.782712893384 THEN {0} * CAST('Infinity' AS DOUBLE PRECISION) WHEN {0} < -745.1332191019411 THEN 0 ELSE EXP(CAST({0} AS DOUBLE PRECISION)) END
                    DuckDB,SQLite,Spark,MySQL EXP({0})
                    """));

    public static final ScalarFunction FINITE_EXP =
            FAMILY.add(strict("FiniteExp", ofOne().failsOutside(0, -700, 700), RealFunctions::finiteExp)
                    .readAs("PostgreSQL:exp")
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,Spark,MySQL EXP({0})
                    DuckDB,SQLite,Spark,MySQL [fails]    {0} > 709.782712893384 AND {0} <= 1.7976931348623157E308 OR {0} < -745.1332191019411 AND {0} >= -1.7976931348623157E308
                    """));

    public static final ScalarFunction LN =
            FAMILY.add(strict("Ln", ofOne().failsBelow(0, 1), a -> real(Math.log(a.floating(0))))
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,MySQL LN({0})
                    Spark                          CASE WHEN {0} <= 0 THEN RAISE_ERROR('ln is undefined here') ELSE LN({0}) END
                    SQLite,MySQL [fails]           {0} <= 0
                    """));

    public static final ScalarFunction LOG10 =
            FAMILY.add(strict("Log10", ofOne().failsBelow(0, 1), a -> real(Math.log10(a.floating(0))))
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,MySQL LOG10({0})
                    Spark                          CASE WHEN {0} <= 0 THEN RAISE_ERROR('log10 is undefined here') ELSE LOG10({0}) END
                    SQLite,MySQL [fails]           {0} <= 0
                    """));

    public static final ScalarFunction LOG2 =
            FAMILY.add(strict("Log2", ofOne().failsBelow(0, 1), a -> real(log2(a.floating(0))))
                    .spelled("""
                    PostgreSQL                 CAST(LOG(2, CAST({0} AS NUMERIC)) AS DOUBLE PRECISION)
                    DuckDB,SQLite,Spark,MySQL  LOG2({0})
                    SQLite,Spark,MySQL [fails] {0} <= 0
                    """));

    public static final ScalarFunction LOG = FAMILY.add(strict(
                    "Log",
                    ofTwo().is(STRICT.asFailing()),
                    a -> real(Math.log10(a.floating(1)) / real(Math.log10(a.floating(0)))))
            .cases(Cases.EXACT)
            .spelled("""
                    PostgreSQL           CAST(LOG(CAST({0} AS NUMERIC), CAST({1} AS NUMERIC)) AS DOUBLE PRECISION)
                    DuckDB               LOG({0}, {1})
                    SQLite,MySQL         (LOG10({1}) / LOG10({0}))
                    Spark                CASE WHEN {0} <= 0 AND {1} IS NOT NULL OR {1} <= 0 AND {0} IS NOT NULL THEN RAISE_ERROR('log is undefined here') ELSE LOG10({1}) / LOG10({0}) END
                    PostgreSQL [exact]   LOG({0}, {1})
                    SQLite,MySQL [fails] {0} <= 0 AND {1} IS NOT NULL OR {0} = 1 AND {1} IS NOT NULL OR {1} <= 0 AND {0} IS NOT NULL
                    """));

    public static final ScalarFunction SIN =
            FAMILY.add(strict("Sin", ofOne().is(STRICT.asFailing()), a -> real(Math.sin(a.floating(0))))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL SIN({0})"));

    public static final ScalarFunction COS =
            FAMILY.add(strict("Cos", ofOne().is(STRICT.asFailing()), a -> real(Math.cos(a.floating(0))))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL COS({0})"));

    public static final ScalarFunction TAN =
            FAMILY.add(strict("Tan", ofOne().is(STRICT.asFailing()), a -> real(Math.tan(a.floating(0))))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL TAN({0})"));

    public static final ScalarFunction ASIN =
            FAMILY.add(strict("Asin", ofOne().is(STRICT.asFailing()), a -> real(Math.asin(a.floating(0))))
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,MySQL ASIN({0})
                    Spark                          CASE WHEN ABS({0}) > 1 THEN RAISE_ERROR('asin is undefined here') ELSE ASIN({0}) END
                    SQLite,MySQL [fails]           ABS({0}) > 1
                    """));

    public static final ScalarFunction ACOS =
            FAMILY.add(strict("Acos", ofOne().is(STRICT.asFailing()), a -> real(Math.acos(a.floating(0))))
                    .spelled("""
                    PostgreSQL,DuckDB,SQLite,MySQL ACOS({0})
                    Spark                          CASE WHEN ABS({0}) > 1 THEN RAISE_ERROR('acos is undefined here') ELSE ACOS({0}) END
                    SQLite,MySQL [fails]           ABS({0}) > 1
                    """));

    public static final ScalarFunction ATAN = FAMILY.add(strict("Atan", ofOne(), a -> Math.atan(a.floating(0)))
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL ATAN({0})"));

    public static final ScalarFunction ATAN2 =
            FAMILY.add(strict("Atan2", ofTwo().is(STRICT), a -> Math.atan2(a.floating(0), a.floating(1)))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL ATAN2({0}, {1})"));

    public static final ScalarFunction DEGREES = FAMILY.add(
            strict("Degrees", ofOne().failsIf(RealFunctions::isFloatingPoint), a -> Math.toDegrees(a.floating(0)))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL DEGREES({0})"));

    public static final ScalarFunction RADIANS = FAMILY.add(
            strict("Radians", ofOne().failsIf(RealFunctions::isFloatingPoint), a -> Math.toRadians(a.floating(0)))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL RADIANS({0})"));

    public static final ScalarFunction FLOAT_TEXT = FAMILY.add(strict(
                    "FloatText",
                    Typing.fixed(List.of(Type.DOUBLE), Type.STRING, STRICT),
                    a -> text(a.floating(0), Type.DOUBLE))
            .spelled("""
                    PostgreSQL CASE WHEN ABS({0}) >= 1E15 AND ABS({0}) < 1E16 THEN REGEXP_REPLACE(CAST(CAST(CAST({0} AS TEXT) AS NUMERIC) AS TEXT), '(?<=^-?[0-9]+)$', '.0') ELSE REPLACE(LOWER(REGEXP_REPLACE(CAST({0} AS TEXT), '(?<=^-?[0-9]+)$', '.0')), 'infinity', 'inf') END
                    DuckDB     CAST({0} AS VARCHAR)
                    SQLite     LOWER(REPLACE(CAST({0} AS REAL), '.0e', 'e'))
                    """));

    public static final ScalarFunction REAL_TEXT = FAMILY.add(strict(
                    "RealText",
                    Typing.fixed(List.of(Type.REAL), Type.STRING, STRICT),
                    a -> text(a.floating(0), Type.REAL))
            .spelled("""
                    PostgreSQL CASE WHEN ABS({0}) >= 1E6 AND ABS({0}) < 1E16 THEN REGEXP_REPLACE(CAST(CAST(CAST({0} AS TEXT) AS NUMERIC) AS TEXT), '(?<=^-?[0-9]+)$', '.0') ELSE REPLACE(LOWER(REGEXP_REPLACE(CAST({0} AS TEXT), '(?<=^-?[0-9]+)$', '.0')), 'infinity', 'inf') END
                    DuckDB     CAST({0} AS VARCHAR)
                    SQLite     LOWER(REPLACE(CAST({0} AS REAL), '.0e', 'e'))
                    """));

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
