package com.darkcollective.relix.ast.operand;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a scalar function, whose arguments are its operands. Before binding it may also name an aggregate. */
public final class FunctionCall extends Operand {
    private final Name name;
    private final @Nullable ResolvedFunction function;
    private final FunctionTraits traits;
    private final String synonym;

    public FunctionCall(
            ResolvedFunction function,
            List<Operand> arguments,
            FunctionTraits traits,
            Type type,
            SourceLocation location) {
        this(function.name(), "", function, arguments, traits, type, location);
    }

    private FunctionCall(
            Name name,
            String synonym,
            @Nullable ResolvedFunction function,
            List<Operand> arguments,
            FunctionTraits traits,
            Type type,
            SourceLocation location) {
        super(Kind.FUNCTION_CALL, type, effects(traits), arguments, null, location);
        this.name = name;
        this.function = function;
        this.traits = traits;
        this.synonym = synonym;
    }

    /** An unbound call. */
    public FunctionCall(Name name, List<Operand> arguments, SourceLocation location) {
        this(name, "", null, arguments, FunctionTraits.UNKNOWN, Type.UNRESOLVED, location);
    }

    static int effects(FunctionTraits traits) {
        return (traits.isVolatile() ? VOLATILE : PURE) | (traits.mayFail() ? MAY_FAIL : PURE);
    }

    /** The function that is called, or null before binding. */
    public @Nullable ResolvedFunction function() {
        return function;
    }

    public boolean is(ResolvedFunction other) {
        return function == other;
    }

    /** False before binding. */
    public boolean has(FunctionProperty property) {
        return function != null && function.has(property);
    }

    public Name name() {
        return name;
    }

    public FunctionTraits traits() {
        return traits;
    }

    @Override
    public Operand withOperands(List<Operand> operands) {
        return with(operands, type());
    }

    /** A call of the same function that has other arguments and another type. */
    public FunctionCall with(List<Operand> arguments, Type type) {
        return new FunctionCall(name, synonym, function, arguments, traits, type, location());
    }

    /** This call, with the word that a query had for its function. An index on an expression is found only by that word. */
    public FunctionCall withSynonym(String word) {
        return new FunctionCall(name, word, function, operands(), traits, type(), location());
    }

    /** That word, or else empty. It is no part of the call's meaning. */
    public String synonym() {
        return synonym;
    }

    @Override
    protected Object attributes() {
        return function instanceof NativeFunction own ? own.identity() : name.folded();
    }
}
