package com.darkcollective.relix.analysis.function.builtin;

import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Overflow;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A typing that reads as its declaration: {@code takes(TEXT, INTEGER).optional(1).returns(Type.STRING).is(STRICT)}. */
final class Shape implements Typing {
    private final List<Parameter> parameters;
    private int required;
    private @Nullable Type fixedResult;
    private @Nullable Function<List<Type>, Type> derivedResult;
    private FunctionTraits traits = FunctionTraits.PURE;
    private BiPredicate<List<Operand>, Type> fails = (arguments, result) -> false;

    private Shape(List<Parameter> parameters) {
        this.parameters = parameters;
        this.required = parameters.size();
    }

    /** A pure function whose result has the type of its first parameter, until told otherwise. */
    static Shape takes(Parameter... parameters) {
        return new Shape(FixedList.over(parameters));
    }

    /** Lets the last parameters be left out. */
    Shape optional(int count) {
        required = parameters.size() - count;
        return this;
    }

    Shape returns(Type result) {
        fixedResult = result;
        return this;
    }

    /** Derives the result from the types of the parameters. Never from a literal: folding a constant must not change a type. */
    Shape returns(Function<List<Type>, Type> result) {
        derivedResult = result;
        return this;
    }

    Shape is(FunctionTraits promised) {
        traits = promised;
        return this;
    }

    /** A call may fail if its arguments and its type pass a test. */
    Shape failsIf(BiPredicate<List<Operand>, Type> test) {
        fails = fails.or(test);
        return this;
    }

    /** A call may fail, unless the argument at a position is absent, or a literal within these bounds. */
    Shape failsOutside(int position, double least, double most) {
        return failsIf((arguments, result) -> position < arguments.size()
                && !(arguments.get(position) instanceof LiteralOperand literal
                        && literal.value() instanceof Number number
                        && number.doubleValue() >= least
                        && number.doubleValue() <= most));
    }

    Shape failsBelow(int position, double least) {
        return failsOutside(position, least, Double.MAX_VALUE);
    }

    @Override
    public boolean takesIntegerAt(int position) {
        return parameters.get(position) == Parameter.INTEGER;
    }

    @Override
    public @Nullable Signature signatureFor(List<Operand> arguments) {
        if (arguments.size() < required || arguments.size() > parameters.size()) {
            return null;
        }
        Type[] chosen = new Type[arguments.size()];
        List<Operand> taken = arguments;
        boolean narrows = false;
        for (int i = 0; i < arguments.size(); i++) {
            Type type = parameters.get(i).take(arguments.get(i).type());
            if (type == null) {
                return null;
            }
            chosen[i] = type;
            Operand argument = arguments.get(i);
            if (argument.type().kind() == TypeKind.NULL) {
                taken = taken == arguments ? new ArrayList<>(arguments) : taken;
                taken.set(i, CastOperand.of(argument, type, argument.location()));
            }
            narrows |= parameters.get(i) == Parameter.INTEGER && Overflow.asInteger(argument);
        }
        List<Type> types = FixedList.over(chosen);
        Type result =
                fixedResult != null ? fixedResult : derivedResult != null ? derivedResult.apply(types) : types.get(0);
        if (result.equals(Type.VARCHAR) && parameters.get(0) == Parameter.TEXT) {
            result = Type.STRING; // A function of text takes a VARCHAR as it is, but gives none.
        }
        return new Signature(types, result, narrows || fails.test(taken, result) ? traits.asFailing() : traits);
    }
}
