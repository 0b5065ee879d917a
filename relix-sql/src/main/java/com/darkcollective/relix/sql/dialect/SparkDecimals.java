package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.math.BigDecimal;
import java.util.List;

/**
 * Exact arithmetic on Spark, whose decimals have 38 digits. Where the type of a result would need more, it gives up
 * places, down to six, without a word. So operands are given types that leave room, and what passes 38 digits overflows.
 */
final class SparkDecimals {
    private static final int MOST_DIGITS = 38;
    private static final int PLACES_ALWAYS_KEPT = 6;

    /** Its own types can be wider than the values need. With no more digits than this, they still fit. */
    private static final int SAFE_DIGITS = 26;

    /** With operands of this many digits between them, a quotient has at least 14 that are significant. */
    private static final int DIVISIBLE_DIGITS = 24;

    private final Spark spark;
    private final DigitDeriver digits = new DigitDeriver();

    SparkDecimals(Spark spark) {
        this.spark = spark;
    }

    void survey(RelNode plan) {
        digits.learn(plan);
        Parts.visit(plan, node -> {
            if (node instanceof SetOperationNode || node instanceof ValuesNode) {
                node.heading().forEach(column -> requireCommonType(column.type(), digits.of(column), node));
            }
        });
    }

    private void requireCommonType(Type type, Digits common, AstNode node) {
        if (type.equals(Type.NUMBER)
                && common.scale() <= MOST_DIGITS
                && common.whole() <= MOST_DIGITS
                && common.precision() > MOST_DIGITS) {
            tooLong("this choice among decimals", node);
        }
    }

    private void tooLong(String what, AstNode node) {
        spark.approximate(what, "its decimals have " + MOST_DIGITS + " digits, which may be too few here", node);
    }

    /** Decimals that are compared are brought to one scale, where it would otherwise cut the longer fraction. */
    Operand compared(Operand expression) {
        if (expression.kind() == Kind.CASE || expression.kind() == Kind.FUNCTION_CALL) {
            boolean chooses = expression.operands().stream()
                            .filter(part -> part.type().equals(Type.NUMBER))
                            .count()
                    > 1;
            requireCommonType(chooses ? expression.type() : Type.NULL, digits.of(expression), expression);
        }
        if ((expression.kind() != Kind.COMPARISON && expression.kind() != Kind.IN)
                || !expression.operands().get(0).type().isExactNumeric()) {
            return expression;
        }
        Digits common = expression.operands().stream()
                .map(digits::of)
                .reduce(Digits::or)
                .orElseThrow();
        if (common.precision() <= SAFE_DIGITS || common.scale() > MOST_DIGITS) {
            return expression;
        }
        Type type = Type.decimal(MOST_DIGITS, common.scale());
        return expression.mapOperands(operand -> digits.of(operand).scale() == common.scale()
                ? operand
                : new CastOperand(operand, type, operand.location()));
    }

    /** Refuses a cast to a decimal that it lacks, or to the text of one whose scale is not known. */
    void check(CastOperand cast) {
        Type from = cast.value().type();
        Type to = cast.type();
        if (to.precision() > MOST_DIGITS && to.kind() == TypeKind.DECIMAL) {
            tooLong("a cast to " + to, cast);
        }
        if (to.equals(Type.NUMBER) && !from.isExactNumeric()) {
            CommonCasts.requireNoDecimalFunction(spark, cast);
            spark.approximate("this " + from + " as a NUMBER", "it has no unbounded decimal", cast);
        }
        if (to.isText() && from.equals(Type.NUMBER) && digits.of(cast.value()).scale() > 0) {
            spark.approximate("the text of a NUMBER", "it does not know how many zeros end one", cast);
        }
    }

    /** A sum, a difference or a product. */
    Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        Digits first = digits.of(arithmetic.left());
        Digits second = digits.of(arithmetic.right());
        Digits result = first.after(arithmetic.operator(), second);
        boolean product = arithmetic.operator() == ArithmeticOperator.MULTIPLY;
        Precedence precedence = product ? Precedence.PRODUCT : Precedence.SUM;
        String symbol = arithmetic.operator().symbol();
        if (result.scale() >= MOST_DIGITS) {
            tooLong("this decimal arithmetic", arithmetic);
        }
        if (result.scale() <= PLACES_ALWAYS_KEPT || result.scale() >= MOST_DIGITS) {
            return Fragment.binary(precedence, left, symbol, right);
        }
        if (result.precision() < MOST_DIGITS) {
            return Fragment.binary(precedence, as(first, left), symbol, as(second, right));
        }
        if (!product) {
            Digits roomy = new Digits(MOST_DIGITS - 1 - result.scale(), result.scale());
            return Fragment.binary(precedence, as(roomy, left), symbol, as(roomy, right));
        }
        // Whole numbers are multiplied exactly, and text can move the point without a type in between.
        Fragment units = Fragment.binary(precedence, inUnits(first, left), symbol, inUnits(second, right));
        return as(
                new Digits(MOST_DIGITS - result.scale(), result.scale()),
                Fragment.atom("CAST(", units, " AS STRING) || 'E-" + result.scale() + "'"));
    }

    private static Fragment inUnits(Digits digits, Fragment value) {
        return as(
                new Digits(MOST_DIGITS, 0), Fragment.atom("CAST(", value, " AS STRING) || 'E" + digits.scale() + "'"));
    }

    /** A quotient has the places that the type of its dividend leaves room for. */
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        Digits first = digits.of(division.left());
        Digits second = digits.of(division.right());
        if (division.operator() != ArithmeticOperator.DIVIDE) {
            if (first.or(second).scale() > PLACES_ALWAYS_KEPT
                    && first.or(second).precision() > SAFE_DIGITS) {
                tooLong("this remainder", division);
            }
            return division.operator() == ArithmeticOperator.REMAINDER
                    ? Fragment.binary(Precedence.PRODUCT, left, "%", right)
                    : spark.fill(
                            "CAST(({0} - {0} % {1}) / {1} AS DECIMAL(38,0))",
                            List.of(left, right), "this quotient", division);
        }
        if (first.precision() + second.precision() > DIVISIBLE_DIGITS) {
            tooLong("this decimal division", division);
            return Fragment.binary(Precedence.PRODUCT, spark.castTo(Type.DOUBLE, left, division), "/", right);
        }
        return Fragment.binary(
                Precedence.PRODUCT,
                as(new Digits(first.whole(), MOST_DIGITS - first.whole()), left),
                "/",
                as(second, right));
    }

    /** Refuses a quotient of integers that may turn out to be none. */
    void requireWhole(ArithmeticOperand quotient) {
        if (digits.isPresumed(quotient)) {
            spark.approximate(
                    "this division",
                    "it would divide as integers whatever is bound; cast the parameter to the type that you mean",
                    quotient);
        }
    }

    /** The argument of an AVG, which is the quotient of a sum with ten more digits. */
    Fragment averaged(AggregateCall call, Fragment value) {
        Digits given = digits.of(call.arguments().get(0));
        int places = MOST_DIGITS - DigitDeriver.GAINED_BY_A_SUM - given.whole();
        if (places - given.scale() < MOST_DIGITS - SAFE_DIGITS) {
            tooLong("this average", call);
            return spark.castTo(Type.DOUBLE, value, call);
        }
        return as(new Digits(given.whole(), places), value);
    }

    /** The argument of a SUM. That of BIGINTs would be a BIGINT, and overflow. */
    Fragment summed(AggregateCall call, Fragment value) {
        return digits.of(call.arguments().get(0)).scale() == 0
                ? as(new Digits(Math.min(digits.of(call.arguments().get(0)).whole(), MOST_DIGITS), 0), value)
                : value;
    }

    /** A whole number as the decimal that it is cast to, so that what is computed from it does not overflow as an integer. */
    Fragment unbounded(Operand value, Fragment written) {
        return value.type().isInteger() && !digits.isPresumed(value) ? as(digits.of(value), written) : written;
    }

    void check(LiteralOperand literal) {
        if (literal.value() instanceof BigDecimal decimal && Digits.of(decimal).precision() > MOST_DIGITS) {
            throw spark.unsupported("this number", "its decimals have " + MOST_DIGITS + " digits", literal);
        }
    }

    private static Fragment as(Digits digits, Fragment value) {
        return Fragment.atom(
                "CAST(", value, " AS DECIMAL(" + Math.max(1, digits.precision()) + "," + digits.scale() + "))");
    }
}
