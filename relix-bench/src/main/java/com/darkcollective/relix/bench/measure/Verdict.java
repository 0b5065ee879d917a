package com.darkcollective.relix.bench.measure;

import java.time.Duration;
import java.util.stream.Collectors;

/**
 * How the untimed trial of a case went.
 *
 * @param remark what the plan falls short in, if anything, or else why there is no plan
 */
record Verdict(boolean finished, String remark) {
    private static final int LONGEST_REASON = 160;

    static Verdict failed(String reason) {
        return new Verdict(false, reason);
    }

    static Verdict over(Duration limit, String purpose) {
        return failed("over " + limit.toSeconds() + " s" + purpose);
    }

    /** JMH hands over what a fork threw as a cause, or as suppressed. */
    static Verdict failed(Throwable failure) {
        Throwable inner = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure.getCause();
        if (inner != null) {
            return failed(inner);
        }
        if (failure instanceof StackOverflowError) {
            return failed("stack overflow");
        }
        if (failure instanceof OutOfMemoryError) {
            return failed("out of memory");
        }
        String reason = failure.toString().lines().limit(2).collect(Collectors.joining(" "));
        return failed(
                "failed: " + (reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "..." : reason));
    }

    String encode() {
        return (finished ? "+" : "-") + remark;
    }

    static Verdict decode(String line) {
        return new Verdict(line.startsWith("+"), line.substring(1));
    }
}
