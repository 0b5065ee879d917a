package com.darkcollective.relix.analysis.typing;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which operands each arithmetic operator takes, and what it gives. */
final class ArithmeticTypes {
    private record Form(ArithmeticOperator operator, Type left, Type right, Type result) {}

    /** The operations on dates, times and intervals, in order of preference. */
    private static final List<Form> TEMPORAL = List.of(
            new Form(ArithmeticOperator.SUBTRACT, Type.DATE, Type.DATE, Type.INTEGER),
            new Form(ArithmeticOperator.SUBTRACT, Type.TIMESTAMP, Type.TIMESTAMP, Type.INTERVAL),
            new Form(ArithmeticOperator.SUBTRACT, Type.TIMESTAMPTZ, Type.TIMESTAMPTZ, Type.INTERVAL),
            new Form(ArithmeticOperator.SUBTRACT, Type.INTERVAL, Type.INTERVAL, Type.INTERVAL),
            new Form(ArithmeticOperator.SUBTRACT, Type.DATE, Type.INTEGER, Type.DATE),
            new Form(ArithmeticOperator.SUBTRACT, Type.DATE, Type.BIGINT, Type.DATE),
            new Form(ArithmeticOperator.SUBTRACT, Type.TIMESTAMP, Type.INTERVAL, Type.TIMESTAMP),
            new Form(ArithmeticOperator.SUBTRACT, Type.TIMESTAMPTZ, Type.INTERVAL, Type.TIMESTAMPTZ),
            new Form(ArithmeticOperator.SUBTRACT, Type.TIME, Type.INTERVAL, Type.TIME),
            new Form(ArithmeticOperator.ADD, Type.INTERVAL, Type.INTERVAL, Type.INTERVAL),
            new Form(ArithmeticOperator.ADD, Type.DATE, Type.INTEGER, Type.DATE),
            new Form(ArithmeticOperator.ADD, Type.DATE, Type.BIGINT, Type.DATE),
            new Form(ArithmeticOperator.ADD, Type.TIMESTAMP, Type.INTERVAL, Type.TIMESTAMP),
            new Form(ArithmeticOperator.ADD, Type.TIMESTAMPTZ, Type.INTERVAL, Type.TIMESTAMPTZ),
            new Form(ArithmeticOperator.ADD, Type.TIME, Type.INTERVAL, Type.TIME),
            new Form(ArithmeticOperator.MULTIPLY, Type.INTERVAL, Type.DOUBLE, Type.INTERVAL),
            new Form(ArithmeticOperator.DIVIDE, Type.INTERVAL, Type.DOUBLE, Type.INTERVAL));

    private ArithmeticTypes() {}

    static Operand check(ArithmeticOperand node, Operand left, Operand right, Coercions coercions) {
        Type common = left.type().isNumeric() && right.type().isNumeric()
                ? CommonTypes.of(left.type(), right.type())
                : coercions.commonType(List.of(left, right));
        Operand typed = null;
        if (common != null && (common.isNumeric() || common.kind() == TypeKind.NULL)) {
            typed = numeric(node, left, right, common.isNumeric() ? common : Type.INTEGER, coercions);
        } else if (!(Coercions.isText(left) && Coercions.isText(right))) {
            typed = temporal(node, left, right, coercions);
        }
        if (typed == null) {
            throw new BindingException(
                    "cannot compute " + left.type() + " " + node.operator().symbol() + " " + right.type(),
                    node.location());
        }
        return typed;
    }

    private static @Nullable Operand numeric(
            ArithmeticOperand node, Operand left, Operand right, Type common, Coercions coercions) {
        if (node.operator() == ArithmeticOperator.QUOTIENT
                && (!common.isExactNumeric() || node.onZero() == ZeroDivisor.IEEE)) {
            return null;
        }
        if (common.isFloatingPoint() || node.onZero() == ZeroDivisor.IEEE) {
            Type type = common.isFloatingPoint() ? common : Type.DOUBLE;
            return typed(node, coercions.to(type, left), coercions.to(type, right), type);
        }
        Operand first = left.type().isNumeric() ? left : coercions.to(common, left);
        Operand second = right.type().isNumeric() ? right : coercions.to(common, right);
        return typed(node, first, second, exactResult(node.operator(), first.type(), second.type(), common));
    }

    private static Type exactResult(ArithmeticOperator operator, Type left, Type right, Type common) {
        if (operator == ArithmeticOperator.DIVIDE || left.equals(Type.NUMBER) || right.equals(Type.NUMBER)) {
            return Type.NUMBER;
        }
        if (operator == ArithmeticOperator.QUOTIENT && !common.isInteger()) {
            return Type.NUMBER;
        }
        if (common.isInteger() || operator == ArithmeticOperator.REMAINDER) {
            return common;
        }
        boolean product = operator == ArithmeticOperator.MULTIPLY;
        int scale = product ? left.scale() + right.scale() : Math.max(left.scale(), right.scale());
        int digits = product
                ? left.integerDigits() + right.integerDigits()
                : Math.max(left.integerDigits(), right.integerDigits()) + 1;
        // Past 38 digits the scale stays exact, and a value that needs more digits overflows.
        return scale > CommonTypes.MAX_PRECISION / 2
                ? CommonTypes.decimal(digits, scale)
                : Type.decimal(Math.min(digits + scale, CommonTypes.MAX_PRECISION), scale);
    }

    private static @Nullable Operand temporal(
            ArithmeticOperand node, Operand left, Operand right, Coercions coercions) {
        boolean commutes = node.operator() == ArithmeticOperator.ADD || node.operator() == ArithmeticOperator.MULTIPLY;
        for (Form form : TEMPORAL) {
            if (form.operator() != node.operator() || node.onZero() == ZeroDivisor.IEEE) {
                continue;
            }
            if (takes(form.left(), left, coercions) && takes(form.right(), right, coercions)) {
                return typed(node, coercions.to(form.left(), left), coercions.to(form.right(), right), form.result());
            }
            if (commutes && takes(form.left(), right, coercions) && takes(form.right(), left, coercions)) {
                return typed(node, coercions.to(form.left(), right), coercions.to(form.right(), left), form.result());
            }
        }
        return null;
    }

    /** A string beside a date or a time spells another, or an interval, and never a number of days. */
    private static boolean takes(Type type, Operand operand, Coercions coercions) {
        return coercions.fits(type, operand) && !(Coercions.isText(operand) && type.isInteger());
    }

    private static Operand typed(ArithmeticOperand node, Operand left, Operand right, Type type) {
        return new ArithmeticOperand(node.operator(), left, right, node.onZero(), type, node.location());
    }
}
