package com.darkcollective.relix.bench.report;

/**
 * What relix weighs before it does any work.
 *
 * @param nanoseconds those of the whole process of {@code ./relix optimize} on the query
 * @param ratio that time over the time of {@code java -version}
 * @param coreBytes the size of the three core jars
 */
public record Startup(String query, double nanoseconds, Spread ratio, long coreBytes) {}
