package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;
import java.util.function.BinaryOperator;

/**
 * Arithmetic on MySQL. Its integers have 64 bits and may be unsigned. Its decimals have 65 digits, 30 of them places, and
 * one that has too many becomes the largest that fits, with only a warning.
 */
final class MySqlNumbers {
    private static final int MOST_DIGITS = 65;
    private static final int MOST_PLACES = 30;

    /** A quotient has the places of its dividend, and a few more. */
    private static final Fragment ONE_TO_ALL_PLACES = Fragment.atom("1." + "0".repeat(MOST_PLACES));

    final DigitDeriver digits = new DigitDeriver();
    private final Dialect dialect;
    private boolean readsNumbers;

    MySqlNumbers(Dialect dialect) {
        this.dialect = dialect;
    }

    void survey(RelNode plan) {
        digits.learn(plan);
        Parts.visit(
                plan,
                node -> readsNumbers |= node instanceof RelationNode
                        && Lists.any(node.heading(), column -> column.type().equals(Type.NUMBER)));
    }

    /**
     * A stored column as the value that its type says it is. A YEAR would take the constant 24 for 2024, a BIT may be
     * taken for bytes, ZEROFILL pads the text, and a TINYINT(1) that is true need not be 1.
     */
    static Fragment plain(Fragment column, Type type) {
        String declared = type.declaration();
        if (declared == null || column.source() == null || !declared.matches("(tinyint|bit|year).*|.* zerofill")) {
            return column;
        }
        return Fragment.atom("(", column, type.equals(Type.BOOLEAN) ? " <> 0)" : " + 0)");
    }

    static String decimal(Digits digits) {
        int places = Math.min(digits.scale(), MOST_PLACES);
        return "DECIMAL(" + Math.max(1, Math.min(digits.whole() + places, MOST_DIGITS)) + "," + places + ")";
    }

    static boolean holds(Digits digits) {
        return digits.scale() <= MOST_PLACES && digits.precision() <= MOST_DIGITS;
    }

    void tooLong(String what, AstNode node) {
        dialect.approximate(what, "its decimals have 65 digits and 30 places, which may be too few here", node);
    }

    Fragment arithmetic(ArithmeticOperand operation, Fragment left, Fragment right, BinaryOperator<Fragment> operator) {
        Type type = operation.type();
        if (type.isInteger()) {
            Fragment result = operator.apply(signed(operation.left(), left), signed(operation.right(), right));
            return operation.mayFail() && digits.mayOverflow(operation) ? narrowed(result, type) : result;
        }
        if (type.isFloatingPoint()) {
            Fragment result = operator.apply(left, right);
            return type.equals(Type.REAL) ? single(result, operation) : result;
        }
        Digits result = digits.of(operation);
        // Places without number are those of a quotient, whose last ones are free, unless a table supplies them.
        if (operation.operator() == ArithmeticOperator.MULTIPLY
                && result.scale() > MOST_PLACES
                && (readsNumbers || result.scale() < Digits.UNBOUNDED.scale())) {
            tooLong("this product", operation);
        }
        boolean whole =
                digits.of(operation.left()).or(digits.of(operation.right())).scale() == 0;
        Fragment first = whole ? as(digits.of(operation.left()), left) : left;
        Digits most = operation.operator() == ArithmeticOperator.DIVIDE
                ? new Digits(
                        digits.of(operation.left()).whole()
                                + digits.of(operation.right()).scale(),
                        MOST_PLACES)
                : result;
        return unclipped(operator.apply(first, right), most, operation);
    }

    private static Fragment signed(Operand operand, Fragment value) {
        return operand instanceof LiteralOperand || operand instanceof ArithmeticOperand
                ? value
                : Fragment.atom("CAST(", value, " AS SIGNED)");
    }

    /** A signed integer overflows, as it is moved to either end of the 64 bits and back, just where its type would. */
    static Fragment narrowed(Fragment value, Type type) {
        if (type.equals(Type.BIGINT)) {
            return value;
        }
        long room = Long.MAX_VALUE - largest(type);
        return Fragment.of(
                Precedence.SUM,
                value.atLeast(Precedence.SUM),
                " + " + room + " - " + room + " - " + room + " + " + room);
    }

    static long largest(Type integer) {
        return integer.equals(Type.BIGINT)
                ? Long.MAX_VALUE
                : integer.equals(Type.INTEGER) ? Integer.MAX_VALUE : Short.MAX_VALUE;
    }

    /** It sends a FLOAT to a client with only six digits. */
    Fragment single(Fragment value, AstNode node) {
        return dialect.castTo(Type.DOUBLE, dialect.castTo(Type.REAL, value, node), node);
    }

    /** A decimal that fails where it has more digits than the server would keep. */
    private Fragment unclipped(Fragment value, Digits most, AstNode node) {
        int room = MOST_DIGITS - Math.min(most.scale(), MOST_PLACES);
        return most.whole() <= room ? value : within(room, value, value, node);
    }

    Fragment within(int wholeDigits, Fragment tested, Fragment value, AstNode node) {
        return dialect.failing(
                "ABS({0}) >= 1" + "0".repeat(wholeDigits), List.of(tested), "a decimal is out of range", value, node);
    }

    static Fragment as(Digits digits, Fragment value) {
        return Fragment.atom("CAST(", value, " AS " + decimal(digits) + ")");
    }

    static Fragment toAllPlaces(Fragment value) {
        return Fragment.binary(Precedence.PRODUCT, value, "*", ONE_TO_ALL_PLACES);
    }

    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        Type type = division.type();
        return switch (division.operator()) {
            case REMAINDER -> Fragment.binary(Precedence.PRODUCT, left, "%", right);
            case QUOTIENT ->
                type.isInteger()
                        ? Fragment.binary(Precedence.PRODUCT, left, "DIV", right)
                        : dialect.fill(
                                type.isFloatingPoint() ? "TRUNCATE({0} / {1}, 0)" : "ROUND(({0} - {0} % {1}) / {1})",
                                List.of(left, right),
                                "this quotient",
                                division);
            default ->
                Fragment.binary(Precedence.PRODUCT, type.isFloatingPoint() ? left : toAllPlaces(left), "/", right);
        };
    }
}
