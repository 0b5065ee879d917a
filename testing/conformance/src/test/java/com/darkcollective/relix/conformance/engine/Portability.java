package com.darkcollective.relix.conformance.engine;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;

/** What a real engine can be held to, given a random plan. */
public final class Portability {
    private Portability() {}

    /** Leaves out what needs values or draws, and the floating-point values and texts that engines do not share. */
    public static boolean isPortable(RelNode plan) {
        return !plan.contains(Kind.PARAMETER)
                && !plan.contains(Kind.SAMPLE)
                && Trees.nodes(plan).stream()
                        .noneMatch(node -> (node instanceof CastOperand cast
                                        && cast.type().isText()
                                        && cast.value().type().hasDistinguishableEquals())
                                || (node instanceof LiteralOperand literal
                                        && literal.value() instanceof Double value
                                        && (!Double.isFinite(value) || value.equals(-0.0))));
    }
}
