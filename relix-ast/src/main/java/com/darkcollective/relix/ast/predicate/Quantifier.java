package com.darkcollective.relix.ast.predicate;

/** How the comparisons with the rows of a subquery are combined. */
public enum Quantifier {
    /** By ∨, so false over no rows. */
    ANY,
    /** By ∧, so true over no rows. */
    ALL
}
