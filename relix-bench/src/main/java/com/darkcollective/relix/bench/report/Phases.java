package com.darkcollective.relix.bench.report;

import java.util.Map;

/** Mean nanoseconds for a query: in each step of optimizing, in order, and for one visit-and-copy of its plan. */
public record Phases(String workload, Map<String, Double> steps, double floor) {}
