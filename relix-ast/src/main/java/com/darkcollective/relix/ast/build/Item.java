package com.darkcollective.relix.ast.build;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;

/** An output column of π, γ or ω: an {@link Expression}, with the name given to it by {@link Expression#as}, if any. */
public sealed class Item permits Expression {
    final Operand value;
    final Column target;

    Item(Operand value, Column target) {
        this.value = value;
        this.target = target;
    }
}
