package com.darkcollective.relix.ast;

/** A span of time. Months, days and microseconds are kept apart, since none is a fixed multiple of the next. */
public record Interval(int months, int days, long micros) {}
