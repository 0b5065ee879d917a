package com.darkcollective.relix.bench.report;

/** The nanoseconds of two whole processes: {@code ./relix optimize} on a query, and {@code java -version}. */
public record Startup(String query, double command, double bareJava) {
    double ratio() {
        return command / bareJava;
    }
}
