package com.darkcollective.relix.ast.operand;

/** The binary operators on numbers, dates and intervals. */
public enum ArithmeticOperator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    /** Division that does not truncate: 7 / 2 is 3.5. */
    DIVIDE("/"),
    /** Division of integers that truncates towards zero: 7 // 2 is 3. */
    QUOTIENT("//"),
    /** The remainder, with the sign of the dividend. */
    REMAINDER("%");

    private final String symbol;

    ArithmeticOperator(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    public boolean divides() {
        return this == DIVIDE || this == QUOTIENT || this == REMAINDER;
    }
}
