package com.darkcollective.relix.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the subcommands that estimate. */
final class StatisticsOption {
    @Option(
            names = "--statistics",
            paramLabel = "FILE",
            description =
                    "The sizes of the tables and the values of their columns, as 'relix statistics' prints them. They steer the plan, and change no answer.")
    @Nullable
    String path;
}
