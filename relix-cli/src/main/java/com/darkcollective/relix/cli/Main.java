package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.Terminal;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Starts the command. */
@Command(
        name = "relix",
        description = "A logical query optimizer.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        sortOptions = false,
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_USAGE = 2;
    static final int DIFFERENT = 3;

    private Main() {}

    public static void main(String[] arguments) {
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*"); // Spares loading them.
        System.setProperty("picocli.disable.closures", "true"); // Spares searching every jar for Groovy.
        int status = run(arguments, Host.ofThisProcess());
        // From Java 21 on, exit looks for a logger in every jar, the drivers' included. To return is quicker.
        if (status != DONE || Thread.activeCount() > 1) {
            System.exit(status);
        }
    }

    /** Runs one command line, and gives its exit status. */
    static int run(String[] arguments, Host host) {
        Terminal terminal = host.terminal();
        for (int i = 0; i < arguments.length; i++) {
            if (i == 0 || !arguments[i - 1].equals("-e")) { // In a query, "password = 1" is a condition.
                terminal.secrets().addFrom(arguments[i]);
            }
        }
        CommandLine commandLine = new CommandLine(new Main());
        for (Subcommand subcommand : subcommands(arguments.length == 0 ? "" : arguments[0])) {
            commandLine.addSubcommand(subcommand);
        }
        commandLine.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        try {
            return dispatch(commandLine.parseArgs(arguments), host);
        } catch (ParameterException e) {
            explain(e, terminal);
            return BAD_USAGE;
        } catch (Terminal.OutputException e) {
            if (!e.isBrokenPipe()) {
                terminal.warn(List.of("relix: cannot write the output: " + e.getMessage()));
            }
            return FAILED;
        } catch (RuntimeException | Error e) {
            terminal.warn(List.of("relix: " + terminal.secrets().masked(Batch.unforeseen(e))));
            return FAILED;
        }
    }

    /** Only the one that is named, if one is, since picocli is slow to read a command's annotations. */
    static List<Subcommand> subcommands(String name) {
        List<Subcommand> all = List.of(
                new OptimizeCommand(),
                new RunCommand(),
                new CheckCommand(),
                new StatisticsCommand(),
                new RulesCommand());
        for (Subcommand each : all) {
            if (each.getClass().getAnnotation(Command.class).name().equals(name)) {
                return List.of(each);
            }
        }
        return all;
    }

    private static int dispatch(ParseResult parsed, Host host) {
        Terminal terminal = host.terminal();
        for (CommandLine command : parsed.asCommandLineList()) {
            if (command.isUsageHelpRequested()) {
                terminal.print(Usage.of(command));
                return DONE;
            }
            if (command.isVersionHelpRequested()) {
                terminal.print(List.of(command.getCommandSpec().version()));
                return DONE;
            }
        }
        if (!parsed.hasSubcommand()) {
            terminal.warn(Usage.of(parsed.commandSpec().commandLine()));
            return BAD_USAGE;
        }
        return ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(host);
    }

    private static void explain(ParameterException fault, Terminal terminal) {
        String name = fault.getCommandLine().getCommandSpec().qualifiedName();
        List<String> near =
                fault instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        terminal.warn(List.of(
                name + ": " + fault.getMessage() + (near.isEmpty() ? "" : "; did you mean " + near.get(0) + "?"),
                "See '" + name + " --help'."));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "relix "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
