package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A value given when the query runs. Its type is {@link Type#NULL} until its use settles one. */
public final class ParameterOperand extends Operand {
    private final int number;
    private final boolean inferred;

    /** A parameter whose value is cast to this type, unless that is {@link Type#NULL}. */
    public ParameterOperand(int number, Type type, SourceLocation location) {
        this(number, type, false, location);
    }

    ParameterOperand(int number, Type type, boolean inferred, SourceLocation location) {
        super(Kind.PARAMETER, type, PURE, List.of(), null, location);
        Limits.checkParameter(number, location);
        this.number = number;
        this.inferred = inferred;
    }

    /** Which parameter this is, from 1. */
    public int number() {
        return number;
    }

    /** Whether it only took the type of what it meets, so that a value of a wider type stays as it is. */
    public boolean isInferred() {
        return inferred;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return this;
    }

    @Override
    protected Object attributes() {
        return number;
    }
}
