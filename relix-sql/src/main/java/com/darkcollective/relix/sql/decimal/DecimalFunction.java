package com.darkcollective.relix.sql.decimal;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.List;

/** The functions that compute with a decimal that is held as its text. Each takes text, and gives text. */
public enum DecimalFunction {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    QUOTIENT,
    REMAINDER,
    /** To a number of places, half away from zero. */
    ROUND,
    /** To a number of places, towards zero. */
    TRUNC,
    FLOOR,
    CEIL,
    ABS,
    SIGN,
    POWER,
    SQRT,
    EXP,
    LN,
    /** Of the second, to the base of the first. */
    LOG,
    /** The first, or NULL if it equals the second. An empty second equals nothing. */
    NULLIF,
    /** The first, which must have no more digits before its point than the second says. */
    WITHIN,
    /** The number that a user's text spells. */
    PARSE,
    /** A floating-point number, to a number of significant digits. */
    SIGNIFICANT,
    /** Text that compares as the number does, and has no blank. */
    KEY,
    /** The key, a blank, and the number. */
    KEYED,
    /** The number without trailing zeros. */
    STRIP,
    /** Zero, with the number's scale. */
    ZERO,
    /** How many units of the {@link #UNIT_SCALE} the number is, or NULL if that is not a whole number. */
    UNITS,
    /** The number, if it has no {@link #UNITS}. */
    RESIDUE,
    /** The sum of numbers with blanks between them, without trailing zeros. */
    TOTAL;

    public static final int UNIT_SCALE = 40;

    /** DuckDB's own, which shows a floating-point number to so many digits. */
    static final ScalarFunction PRINTF = ofDuckDb("printf");

    @SuppressWarnings("ImmutableEnumChecker") // A definition is immutable.
    private final ScalarFunction definition = ofDuckDb(sqlName());

    /** The lowering types its calls itself, so no query can name it. */
    private static ScalarFunction ofDuckDb(String name) {
        return ScalarFunction.of(name, arguments -> null).nativeTo("DuckDB");
    }

    /** Its name in SQL. */
    public String sqlName() {
        return "DECIMAL_" + name();
    }

    /** Whether a call is of one of these, whose results have no exponent. */
    public static boolean isOne(FunctionCall call) {
        return Lists.any(List.of(values()), function -> call.is(function.definition));
    }

    Operand of(Operand... arguments) {
        return new FunctionCall(
                definition, List.of(arguments), FunctionTraits.PURE, Type.STRING, arguments[0].location());
    }

    /** A call that the writer must keep from rows that the query does not give it. */
    Operand failing(Operand... arguments) {
        return new FunctionCall(
                definition, List.of(arguments), FunctionTraits.PURE.asFailing(), Type.STRING, arguments[0].location());
    }
}
