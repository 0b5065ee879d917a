package com.darkcollective.relix.cli;

/** A subcommand whose options have been set. */
interface Subcommand {
    /** Does the work, and gives the exit status. */
    int run(Host host);
}
