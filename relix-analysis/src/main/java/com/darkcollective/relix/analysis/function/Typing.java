package com.darkcollective.relix.analysis.function;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which arguments a function takes. */
@FunctionalInterface
public interface Typing {
    /** The signature for these bound arguments, or null if they do not fit. */
    @Nullable
    Signature signatureFor(List<Operand> arguments);

    /** Whether the argument at a position is a count or a place, which an engine may take only as an INTEGER. */
    default boolean takesIntegerAt(int position) {
        return false;
    }

    /** Takes any arguments that widen to the given parameters. */
    static Typing fixed(List<Type> parameters, Type result, FunctionTraits traits) {
        Signature signature = new Signature(parameters, result, traits);
        return arguments -> {
            if (arguments.size() != signature.parameters().size()) {
                return null;
            }
            for (int i = 0; i < arguments.size(); i++) {
                if (!CommonTypes.widens(
                        arguments.get(i).type(), signature.parameters().get(i))) {
                    return null;
                }
            }
            return signature;
        };
    }
}
