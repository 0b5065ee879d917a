package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A conversion to {@link #type()}. An exact number rounds half away from zero, and a floating-point one half to even. */
public final class CastOperand extends Operand {

    /** Why a conversion is in the tree. Equality ignores it, since the value is the same. */
    public enum Origin {
        /** The query asks for it. */
        EXPLICIT,
        /** Binding added it, to give a value the type in which it is used. */
        IMPLICIT,
        /** Binding added it to a side of a comparison. A date past every timestamp is then greater, and no error. */
        COMPARISON,
        /** A rule added it, for the type of the aggregate that it restates. The value has that scale, and fits. */
        RESULT
    }

    private final Origin origin;

    public CastOperand(Operand value, Type target, SourceLocation location) {
        this(value, target, Origin.EXPLICIT, location);
    }

    public CastOperand(Operand value, Type target, Origin origin, SourceLocation location) {
        super(Kind.CAST, target, mayFail(value, target, origin) ? MAY_FAIL : PURE, FixedList.of(value), null, location);
        this.origin = origin;
    }

    private static boolean mayFail(Operand value, Type target, Origin origin) {
        return !value.type().alwaysCastsTo(target)
                || (target.isFloatingPoint() && Overflow.asDouble(value))
                || (origin != Origin.COMPARISON && Overflow.asTimestamp(value, target));
    }

    /** An explicit cast, except that a NULL or a parameter with no type yet simply takes the target type. */
    public static Operand of(Operand value, Type target, SourceLocation location) {
        return of(value, target, Origin.EXPLICIT, location);
    }

    /** A cast, except that a NULL or a parameter with no type yet simply takes the target type. */
    public static Operand of(Operand value, Type target, Origin origin, SourceLocation location) {
        if (value.type().kind() == TypeKind.NULL && value instanceof LiteralOperand) {
            return new LiteralOperand(null, target, location);
        }
        if (value.type().kind() == TypeKind.NULL && value instanceof ParameterOperand parameter) {
            return parameter.withType(target, true, location);
        }
        return new CastOperand(value, target, origin, location);
    }

    public Origin origin() {
        return origin;
    }

    /** Whether binding added it. A dialect that would add the same itself does not write it. */
    public boolean isImplicit() {
        return origin == Origin.IMPLICIT || origin == Origin.COMPARISON;
    }

    /** Whether it is between STRING and VARCHAR, and so leaves the value as it is. */
    public boolean isRelabeling() {
        return type().isPlainText() && value().type().isPlainText();
    }

    public Operand value() {
        return operands().get(0);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return of(operands.get(0), type(), origin, location());
    }
}
