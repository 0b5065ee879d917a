package com.darkcollective.relix.engine.connector;

/** How well a table applies a filter. */
public enum Pushdown {
    /** Not at all, so it is not sent. */
    NONE,

    /** It gives each row that passes, and maybe others, as a search that ignores case would. relix tests them again. */
    INEXACT,

    /** It gives just the rows that pass. Only then can a limit be sent too. */
    EXACT
}
