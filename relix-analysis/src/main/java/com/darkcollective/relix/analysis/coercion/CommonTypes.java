package com.darkcollective.relix.analysis.coercion;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which type two values are brought to when they meet. */
public final class CommonTypes {
    /** The most digits that a computed DECIMAL is given. */
    public static final int MAX_PRECISION = 38;

    private static final KindSet SUPPLIED = KindSet.of(Kind.PARAMETER, Kind.ATTRIBUTE);

    private CommonTypes() {}

    /** The narrowest type that both widen to, or null if there is none. */
    public static @Nullable Type of(Type first, Type second) {
        if (first.equals(second) || second.kind() == TypeKind.NULL) {
            return first;
        }
        if (first.kind() == TypeKind.NULL) {
            return second;
        }
        if (first.isNumeric() && second.isNumeric()) {
            return numeric(first, second);
        }
        if (first.isText() && second.isText()) {
            if (first.collation().isEmpty() && second.collation().isEmpty()) {
                return first.isPlainText() && second.isPlainText() ? first : Type.STRING;
            }
            return first.collation().isEmpty() ? second : second.collation().isEmpty() ? first : null;
        }
        if (instantRank(first) > 0 && instantRank(second) > 0) {
            return instantRank(first) > instantRank(second) ? first : second;
        }
        return null;
    }

    /** The type in which all these operands meet, or null if there is none. */
    public static @Nullable Type ofAll(List<Operand> operands) {
        Type common = Type.NULL;
        for (int i = 0; i < operands.size() && common != null; i++) {
            common = of(common, operands.get(i).type());
        }
        return allowingForParameters(common, operands);
    }

    /**
     * The common type of some operands, given that of their types. Any number may be given for a parameter, so one that
     * meets a decimal takes neither its precision nor its scale. Nor does anything else of no type that may hold one.
     * A value that meets a domain need not pass its checks, so they meet in its base type.
     */
    static @Nullable Type allowingForParameters(@Nullable Type common, List<Operand> operands) {
        if (common != null
                && common.kind() == TypeKind.DOMAIN
                && Lists.any(operands, operand -> operand.type().kind() != TypeKind.DOMAIN)) {
            return allowingForParameters(common.withoutDomain(), operands);
        }
        return common != null && common.kind() == TypeKind.DECIMAL && Lists.any(operands, CommonTypes::isUntyped)
                ? Type.NUMBER
                : common;
    }

    static boolean isUntyped(Operand operand) {
        return operand.type().kind() == TypeKind.NULL && operand.containsAny(SUPPLIED);
    }

    /** Whether a value of one type is taken, without being asked, where the other is wanted. */
    public static boolean widens(Type from, Type to) {
        return to.equals(of(from, to)) || (from.isText() && (to.isPlainText() || to.equals(Type.BPCHAR)));
    }

    /** The decimal with these digits, or NUMBER if they are too many. */
    public static Type decimal(long integerDigits, int scale) {
        long precision = Math.max(1, integerDigits + scale);
        return precision > MAX_PRECISION ? Type.NUMBER : Type.decimal((int) precision, scale);
    }

    private static Type numeric(Type first, Type second) {
        if (first.isFloatingPoint() || second.isFloatingPoint()) {
            return first.kind() == TypeKind.DOUBLE || second.kind() == TypeKind.DOUBLE ? Type.DOUBLE : Type.REAL;
        }
        if (first.isInteger() && second.isInteger()) {
            return first.integerDigits() > second.integerDigits() ? first : second;
        }
        return decimal(
                Math.max(first.integerDigits(), second.integerDigits()), Math.max(first.scale(), second.scale()));
    }

    private static int instantRank(Type type) {
        return switch (type.kind()) {
            case DATE -> 1;
            case TIMESTAMP -> 2;
            case TIMESTAMPTZ -> 3;
            default -> 0;
        };
    }
}
