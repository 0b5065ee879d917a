package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A call of a scalar function, whose arguments are its operands. Before binding it may also name an aggregate. */
public final class FunctionCall extends Operand {
    private final Name name;
    private final FunctionTraits traits;

    public FunctionCall(Name name, List<Operand> arguments, FunctionTraits traits, Type type, SourceLocation location) {
        super(Kind.FUNCTION_CALL, type, effects(traits), arguments, null, location);
        this.name = name;
        this.traits = traits;
    }

    /** An unbound call. */
    public FunctionCall(Name name, List<Operand> arguments, SourceLocation location) {
        this(name, arguments, FunctionTraits.UNKNOWN, Type.UNRESOLVED, location);
    }

    static int effects(FunctionTraits traits) {
        return (traits.isVolatile() ? VOLATILE : PURE) | (traits.mayFail() ? MAY_FAIL : PURE);
    }

    public Name name() {
        return name;
    }

    public FunctionTraits traits() {
        return traits;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return new FunctionCall(name, operands, traits, type(), location());
    }

    @Override
    protected Object attributes() {
        return name.folded();
    }
}
