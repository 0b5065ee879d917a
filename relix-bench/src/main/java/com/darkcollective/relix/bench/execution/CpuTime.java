package com.darkcollective.relix.bench.execution;

/** The CPU time of one execution. If it was stopped at a cap, the whole would have taken longer. */
record CpuTime(double nanoseconds, boolean capped) {}
