package com.darkcollective.relix.bench.execution;

/** A query as relix is given it, and as the engine would be given it without relix. The two differ only for SQLite. */
record Query(String name, String text, String original) {}
