package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.Terminal;
import java.io.InputStream;

/** A subcommand whose options have been set. */
interface Subcommand {
    /** Does the work, and gives the exit status. */
    int run(InputStream in, Terminal terminal);
}
