package com.darkcollective.relix.conformance.driver;

import com.darkcollective.relix.jdbc.RelixDriver;

/** The JDBC driver, as its users reach it. */
public final class ThroughRelix {
    private ThroughRelix() {}

    public static String url(String realUrl) {
        return realUrl.replaceFirst("jdbc:", "jdbc:relix:");
    }

    /** How many executions in this process have been of a rewrite. */
    public static long rewritten() {
        return RelixDriver.counters().getOrDefault("rewritten", 0L);
    }
}
