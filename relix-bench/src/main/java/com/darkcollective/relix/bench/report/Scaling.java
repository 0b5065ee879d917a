package com.darkcollective.relix.bench.report;

/**
 * The work of two threads over that of one.
 *
 * @param shared with one optimizer, one schema and the same trees
 * @param separate each with its own
 * @param loop in a loop that only allocates
 * @param relative shared over separate
 */
public record Scaling(String workload, Spread shared, Spread separate, Spread loop, Spread relative) {}
