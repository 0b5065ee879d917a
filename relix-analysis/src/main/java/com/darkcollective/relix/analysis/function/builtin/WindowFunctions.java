package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.ANY;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that have a meaning only over a window. */
final class WindowFunctions {
    static final Family FAMILY = new Family()
            .window("ROW_NUMBER", takes().returns(Type.BIGINT).is(LEAKPROOF))
            .window("RANK", takes().returns(Type.BIGINT).is(LEAKPROOF))
            .window("DENSE_RANK", takes().returns(Type.BIGINT).is(LEAKPROOF))
            .window("PERCENT_RANK", takes().returns(Type.DOUBLE).is(LEAKPROOF))
            .window("CUME_DIST", takes().returns(Type.DOUBLE).is(LEAKPROOF))
            .window("NTILE", takes(INTEGER).returns(Type.BIGINT).is(LEAKPROOF).failsBelow(0, 1))
            .window("LAG", WindowFunctions::neighbour)
            .window("LEAD", WindowFunctions::neighbour)
            .window("FIRST_VALUE", takes(ANY).is(LEAKPROOF))
            .window("LAST_VALUE", takes(ANY).is(LEAKPROOF))
            .window("NTH_VALUE", takes(ANY, INTEGER).is(LEAKPROOF).failsBelow(1, 1));

    private WindowFunctions() {}

    /** A value, then perhaps a distance, then perhaps a fallback that meets the value in one type. */
    private static @Nullable Signature neighbour(List<Operand> arguments) {
        if (arguments.size() != 3) {
            return takes(ANY, INTEGER).optional(1).is(LEAKPROOF).signatureFor(arguments);
        }
        Type distance = INTEGER.take(arguments.get(1).type());
        Type value = CommonTypes.ofAll(List.of(arguments.get(0), arguments.get(2)));
        return distance == null || value == null
                ? null
                : new Signature(List.of(value, distance, value), value, LEAKPROOF);
    }
}
