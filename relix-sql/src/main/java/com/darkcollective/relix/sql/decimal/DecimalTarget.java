package com.darkcollective.relix.sql.decimal;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.CastOperand;

/** What the engine has beyond its fixed point. */
public sealed interface DecimalTarget {
    /**
     * It has only floating point. A value that needs more than 38 digits overflows.
     *
     * @param approximates whether the user accepts floating point
     */
    record Plain(boolean approximates, Refusal refusal) implements DecimalTarget {}

    /**
     * It has each {@link DecimalFunction}.
     *
     * @param neverOverflows whether fixed point is used only where the types prove that 38 digits are enough
     * @param keepsScales whether the query can tell 1 from 1.00
     */
    record Extended(boolean neverOverflows, boolean keepsScales) implements DecimalTarget {
        /** For a whole query, or any part of it. */
        public static Extended of(RelNode query, boolean neverOverflows) {
            return new Extended(
                    neverOverflows,
                    Lists.any(
                            Parts.list(query, Parts::inputs),
                            node -> node instanceof CastOperand cast
                                    && cast.type().isText()
                                    && cast.value().type().equals(Type.NUMBER)));
        }
    }

    /** Throws, unless the user accepts an approximation. */
    interface Refusal {
        void approximate(String what, String why, AstNode node);
    }
}
