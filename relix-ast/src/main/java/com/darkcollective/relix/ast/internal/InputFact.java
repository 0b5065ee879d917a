package com.darkcollective.relix.ast.internal;

/** What an operator does with one of its inputs. */
public enum InputFact {
    /** The input's columns are in the operator's heading, as they are. */
    KEEPS_COLUMNS,

    /** It takes the input's columns by position, so that none can be moved or left out on its own. */
    POSITIONAL,

    /** The values of all the input's columns decide its result, though it names none. */
    READS_WHOLE_ROWS,

    /** Its rows come in the order of the input's. */
    KEEPS_ORDER,

    /** Which rows or values it gives can depend on the order of the input's. */
    READS_ORDER,

    /** A further copy of an input row gives only further copies of output rows. */
    ROW_WISE,

    /** A further copy of an input row changes nothing. */
    IGNORES_DUPLICATES,

    /** It is empty if this input is. */
    NEEDS_ROWS,

    /** It is empty if all its inputs are. */
    SUPPLIES_ROWS,

    /** It may evaluate the input many times, or never. */
    REPEATS
}
