package com.darkcollective.relix.engine.csv;

import com.darkcollective.relix.ast.Name;

/** A cell that a message may point to. */
record Cell(long line, String text) {
    String shownIn(Name column) {
        return Faults.shown(text) + " in column " + Faults.shown(column.text());
    }
}
