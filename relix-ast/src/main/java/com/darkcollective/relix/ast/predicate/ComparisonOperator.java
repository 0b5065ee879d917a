package com.darkcollective.relix.ast.predicate;

/** The ways to compare two values. */
public enum ComparisonOperator {
    EQUAL("="),
    NOT_EQUAL("≠"),
    LESS("<"),
    LESS_OR_EQUAL("≤"),
    GREATER(">"),
    GREATER_OR_EQUAL("≥"),
    DISTINCT("IS DISTINCT FROM"),
    NOT_DISTINCT("IS NOT DISTINCT FROM");

    private final String symbol;

    ComparisonOperator(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    /** Whether a NULL operand makes the comparison unknown. */
    public boolean isStrict() {
        return this != DISTINCT && this != NOT_DISTINCT;
    }

    /** The operator that says the same with the operands exchanged. */
    public ComparisonOperator mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            default -> this;
        };
    }

    /** The operator that is true where this one is false, and unknown where it is unknown. */
    public ComparisonOperator negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> GREATER;
            case GREATER -> LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS;
            case DISTINCT -> NOT_DISTINCT;
            case NOT_DISTINCT -> DISTINCT;
        };
    }
}
