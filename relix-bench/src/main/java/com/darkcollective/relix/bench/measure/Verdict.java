package com.darkcollective.relix.bench.measure;

/**
 * How the untimed trial of a case went.
 *
 * @param remark what the plan falls short in, if anything, or else why there is no plan
 */
record Verdict(boolean finished, String remark) {
    static Verdict failed(String reason) {
        return new Verdict(false, reason);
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
        return failed("failed: " + failure.toString().lines().findFirst().orElseThrow());
    }

    String encode() {
        return (finished ? "+" : "-") + remark;
    }

    static Verdict decode(String line) {
        return new Verdict(line.startsWith("+"), line.substring(1));
    }
}
