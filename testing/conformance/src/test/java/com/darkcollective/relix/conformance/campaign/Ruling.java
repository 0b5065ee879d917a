package com.darkcollective.relix.conformance.campaign;

/**
 * How one route did on one query.
 *
 * @param kind what like refusals or like differences share
 */
record Ruling(Outcome outcome, String kind, String detail) {
    enum Outcome {
        AGREES("agree"),
        BOTH_FAIL("fail, as the original does"),
        REFUSED("are refused by name"),
        SEVERAL_ANSWERS("give another of several right answers"),
        DISCARDED_ERROR("give rows where the original fails in work that may be discarded"),
        DIFFERS("DIFFER");

        final String label;

        Outcome(String label) {
            this.label = label;
        }
    }

    Ruling(Outcome outcome) {
        this(outcome, "", "");
    }

    /** Its kind is the start of the detail, without what varies from query to query. */
    static Ruling of(Outcome outcome, String detail) {
        String kind = detail.lines()
                .findFirst()
                .orElse("")
                .replaceAll("^query:\\d+:\\d+: ", "")
                .replaceAll("\"[^\"]*\"|'[^']*'|-?\\b\\d[\\d.]*", "_");
        return new Ruling(outcome, kind.substring(0, Math.min(kind.length(), 150)), detail);
    }
}
