package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.conformance.campaign.Tally.Count;
import java.io.PrintWriter;

/** Counts and prints what goes wrong, each time with the command that shows it again. */
final class Findings {
    private final PrintWriter out;
    private final Tally tally;
    private final String command;

    Findings(PrintWriter out, Tally tally, String command) {
        this.out = out;
        this.tally = tally;
        this.command = command;
    }

    void difference(long seed, String description) {
        tally.add(Count.DIFFERENCES);

        out.println("DIFFERENCE at seed " + seed + ": " + description + "\nrerun: " + command + " --seed " + seed
                + " --count 1\n");
    }
}
