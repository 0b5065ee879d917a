package com.darkcollective.relix.cli.picture;

import java.util.Locale;

/** What became of a box between two drawings. */
enum Mark {
    KEPT,
    REMOVED,
    ADDED,
    /** It has another label. */
    CHANGED,
    /** It has the same label, over other operators. */
    MOVED;

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
