package com.darkcollective.relix.cli;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.cli.output.Diagnostic;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.engine.StatisticsFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;

@Command(name = "statistics", description = "Print the statistics of the sources' tables, as --statistics reads them.")
final class StatisticsCommand implements Subcommand {
    @Mixin
    SourceOptions sourceOptions = new SourceOptions();

    @Override
    public int run(Host host) {
        if (sourceOptions.sources.isEmpty()) {
            throw new ParameterException(sourceOptions.command.commandLine(), "no source; give --source NAME=WHERE");
        }
        Terminal terminal = host.terminal();
        try (Sources sources = sourceOptions.sources(host)) {
            terminal.print(StatisticsFile.format(sources.statistics()).lines().toList());
            return Main.DONE;
        } catch (RelixException e) {
            terminal.warn(
                    Diagnostic.error("relix statistics", terminal.secrets().masked(e.problem()), e.location()));
            return Main.FAILED;
        }
    }
}
