package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A conversion to {@link #type()}. An exact number rounds half away from zero, and a floating-point one half to even. */
public final class CastOperand extends Operand {

    public CastOperand(Operand value, Type target, SourceLocation location) {
        super(Kind.CAST, target, mayFail(value, target) ? MAY_FAIL : PURE, List.of(value), null, location);
    }

    private static boolean mayFail(Operand value, Type target) {
        return !value.type().alwaysCastsTo(target) || (target.isFloatingPoint() && Overflow.asDouble(value));
    }

    /** A cast, except that a NULL or a parameter with no type yet simply takes the target type. */
    public static Operand of(Operand value, Type target, SourceLocation location) {
        if (value.type().kind() == TypeKind.NULL && value instanceof LiteralOperand) {
            return new LiteralOperand(null, target, location);
        }
        if (value.type().kind() == TypeKind.NULL && value instanceof ParameterOperand parameter) {
            return new ParameterOperand(parameter.number(), target, true, location);
        }
        return new CastOperand(value, target, location);
    }

    public Operand value() {
        return operands().get(0);
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return of(operands.get(0), type(), location());
    }
}
