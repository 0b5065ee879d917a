package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.builtin.TextEditingFunctions;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;

/** The casts that several engines need restated alike, or refused alike. */
final class CommonCasts {
    private CommonCasts() {}

    static Fragment write(Dialect dialect, CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        Type to = cast.type();
        if (to.equals(Type.BPCHAR) && from.precision() == 0 && from.isText()) {
            return value;
        }
        if (to.equals(Type.BPCHAR)) {
            // The engine may hold a CHAR without its padding.
            return dialect.cast(
                    new CastOperand(cast.value(), from.isText() ? from : Type.STRING, cast.location()), value);
        }
        if (to.kind() == TypeKind.CHAR) {
            return dialect.calls()
                    .call(
                            TextEditingFunctions.RPAD,
                            "",
                            List.of(
                                    from.isText() ? value : dialect.castTo(Type.STRING, value, cast),
                                    Fragment.atom(String.valueOf(to.precision()))),
                            cast);
        }
        String text = to.isText() ? dialect.textOf(from) : null;
        if (text != null) {
            return dialect.collated(
                    dialect.calls()
                            .evaluatedOnce(List.of(value), given -> dialect.fill(text, given, "this cast", cast), cast),
                    to);
        }
        if (to.isText() && from.isText()) {
            String plain = Dialect.isCollated(from) && !Dialect.isCollated(to) ? dialect.codePointCollation() : null;
            return plain == null
                    ? dialect.collated(dialect.compared(value, from), to)
                    : dialect.inCollation(plain, value);
        }
        if (to.equals(Type.BOOLEAN) && from.isText()) {
            // Not every engine reads all of these words.
            return dialect.fill(
                    "CAST(REGEXP_REPLACE(REGEXP_REPLACE({0}, '(?i)^ *(t|tr|tru|true|y|ye|yes|on|1) *$', 't'), '(?i)^ *(f|fa|fal|fals|false|n|no|of|off|0) *$', 'f') AS BOOLEAN)",
                    List.of(value), "this cast", cast);
        }
        return to.equals(Type.NUMBER) && from.isExactNumeric()
                ? value
                : dialect.collated(dialect.castTo(to, value, cast), to);
    }

    /** For an engine whose cast of text to an integer rounds, that cast with no decimal in between. */
    static Operand roundingText(Operand expression) {
        return expression instanceof CastOperand outer
                        && outer.type().isInteger()
                        && outer.value() instanceof CastOperand inner
                        && inner.type().equals(Semantics.ROUNDED_TEXT)
                        && inner.value().type().isText()
                ? CastOperand.of(inner.value(), outer.type(), outer.location())
                : expression;
    }

    /** For an engine whose dates are all finite. */
    static void requireNoInfiniteDate(Dialect dialect, CastOperand cast) {
        if (cast.value() instanceof LiteralOperand literal
                && literal.value() instanceof String text
                && LiteralText.isInfinite(cast.type(), text)) {
            throw dialect.unsupported("an infinite " + cast.type(), "it has none", cast);
        }
    }

    /** PostgreSQL takes powers, roots and logarithms of decimals in decimal, which a plan records as such a cast. */
    static void requireNoDecimalFunction(Dialect dialect, CastOperand cast) {
        if (cast.type().equals(Type.NUMBER)
                && cast.value() instanceof FunctionCall call
                && Lists.any(call.operands(), operand -> operand.type().kind() == TypeKind.DECIMAL)) {
            dialect.approximate(
                    call.name() + " of a decimal",
                    "it computes that in floating point, as a cast to DOUBLE asks for",
                    cast);
        }
    }
}
