package com.darkcollective.relix.release.api;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** States the options of each subcommand, and the values of those that have a fixed set. */
final class CommandOptions {
    private static final List<String> SUBCOMMANDS = List.of("Optimize", "Run", "Check", "Rules");

    private CommandOptions() {}

    static Listing list() {
        Listing listing = new Listing();
        for (String subcommand : SUBCOMMANDS) {
            CommandSpec spec = new CommandLine(load(subcommand)).getCommandSpec();
            String subject = "relix " + spec.name();
            listing.add(subject, List.of("- is a command"));
            for (OptionSpec option : spec.options()) {
                for (String name : option.names()) {
                    listing.add(subject, List.of(name + (option.arity().min() > 0 ? " VALUE" : "")));
                    if (option.completionCandidates() != null) {
                        option.completionCandidates()
                                .forEach(value -> listing.add(
                                        subject,
                                        List.of(name + " "
                                                + value.toLowerCase(Locale.ROOT).replace('_', '-'))));
                    }
                }
            }
        }
        return listing;
    }

    private static Class<?> load(String subcommand) {
        try {
            return Class.forName("com.darkcollective.relix.cli." + subcommand + "Command");
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
