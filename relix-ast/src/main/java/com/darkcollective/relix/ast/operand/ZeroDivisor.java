package com.darkcollective.relix.ast.operand;

/** What a division gives when its divisor is zero. */
public enum ZeroDivisor {
    /** An error. */
    FAILS,
    NULL,
    /** An infinity or NaN. The operands are floating point. Any operator takes it, and then overflows to an infinity. */
    IEEE
}
