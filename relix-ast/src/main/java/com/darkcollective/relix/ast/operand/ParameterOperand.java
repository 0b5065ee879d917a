package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value given when the query runs. Its type is {@link Type#NULL} until its use settles one. */
public final class ParameterOperand extends Operand {
    private final int number;
    private final @Nullable String name;
    private final boolean inferred;

    /** A parameter whose value is cast to this type, unless that is {@link Type#NULL}. */
    public ParameterOperand(int number, Type type, SourceLocation location) {
        this(number, null, type, false, location);
    }

    private ParameterOperand(int number, @Nullable String name, Type type, boolean inferred, SourceLocation location) {
        super(Kind.PARAMETER, type, PURE, FixedList.of(), null, location);
        Limits.checkParameter(number, location);
        this.number = number;
        this.name = name;
        this.inferred = inferred;
    }

    /** A parameter of a row filter, which none of the query's values can fill. Letter case counts in its name. */
    public static ParameterOperand named(String name, SourceLocation location) {
        return new ParameterOperand(0, name, Type.NULL, false, location);
    }

    /** The same parameter at another type, which is either {@linkplain #isInferred inferred} or a cast. */
    public ParameterOperand withType(Type other, boolean isInferred, SourceLocation location) {
        return new ParameterOperand(number, name, other, isInferred, location);
    }

    /** A parameter of the same type that has this number, and no name. */
    public ParameterOperand withNumber(int other) {
        return new ParameterOperand(other, null, type(), inferred, location());
    }

    /** The name of a row filter's parameter. Null for one of the query's own. */
    public @Nullable String name() {
        return name;
    }

    /** Which parameter of the query this is, from 1. It is 0 for one that has a name. */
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
        return name == null ? number : name;
    }
}
