package com.darkcollective.relix.engine;

/** Hears how a fetch is going, on the thread that runs the query. */
@FunctionalInterface
public interface ProgressListener {
    /** Called with 0 when a fetch starts, and then every few thousand rows. */
    void fetched(String source, long rows);
}
