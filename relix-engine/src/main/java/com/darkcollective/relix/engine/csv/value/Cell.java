package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.engine.csv.text.Faults;

/** A cell that a message may point to. */
record Cell(long line, String text) {
    String shownIn(Name column) {
        return Faults.shown(text) + " in column " + Faults.shown(column.text());
    }
}
