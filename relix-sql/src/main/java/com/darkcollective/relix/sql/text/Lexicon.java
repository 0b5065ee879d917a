package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;

/** What the printer needs to know of a dialect. */
public interface Lexicon {
    /** Something of which an engine takes only so much. */
    enum Size {
        OUTPUT_COLUMNS,
        TABLES_IN_A_JOIN,
        SET_OPERATION_BRANCHES,
        EXPRESSION_DEPTH
    }

    /** A name, quoted if it must be. */
    String identifier(Name name);

    /** The same, for the name that a select item is given. */
    default String alias(Name name) {
        return identifier(name);
    }

    /** The placeholder for a parameter; "?" if the dialect cannot number them. */
    String parameter(int number);

    /** Whether a VALUES can be given column names after its alias. */
    boolean namesValues();

    /** Reports a size that the statement reaches. */
    void reached(Size what, int amount);

    /** Reports that a derived table or a WITH query reads a column of a query around it. */
    default void readInDerivedTable(Name column) {}

    /** Reports that a subquery reads a text column of a query around it. */
    default void correlatedByText() {}

    /** Whether a bare name in a window's keys is taken for an output of its SELECT. */
    default boolean windowsSeeOutputs() {
        return false;
    }

    /** What comes before the statement. It is asked for once that has been printed. */
    default String preamble() {
        return "";
    }

    /** What follows the SELECT of the statement itself. */
    default String hint() {
        return "";
    }
}
