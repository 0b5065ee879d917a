package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.cli.input.Input;
import com.darkcollective.relix.cli.input.Language;
import com.darkcollective.relix.cli.input.Query;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options of every subcommand that reads queries. */
final class InputOptions {
    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "Declarations that every input can use: a file, or a folder of migrations. May be repeated.")
    List<String> schemas = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "DIALECT",
            description =
                    "Whose meaning SQL has: postgresql (the default) or duckdb. With algebra, - and -e are in the notation.")
    Language from = Language.POSTGRESQL;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(names = "--json", description = "Print one JSON object a line.")
    boolean json;

    @Option(
            names = "-e",
            paramLabel = "TEXT",
            description = "An input given in place. Several are named -e#1, -e#2 and so on.")
    List<String> texts = new ArrayList<>();

    @Parameters(paramLabel = "INPUT", description = "A .sql or .relix file, or - for standard input.")
    List<String> paths = new ArrayList<>();

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec command;

    /** Hands each query of each input to the work, and gives the exit status. */
    int forEachQuery(Host host, SymbolTable sources, StatisticsOption statistics, Consumer<Query> work) {
        Batch batch = new Batch(sources, host.terminal(), json);
        if (statistics.path != null) {
            batch.readStatistics(Input.at(statistics.path, from, host.in()));
        }
        return run(
                batch,
                host.in(),
                (input, queries) -> queries.forEach(query -> batch.attempt(input, () -> work.accept(query))));
    }

    /** Hands the queries of each input to the work together, and gives the exit status. */
    int forEachInput(Host host, SymbolTable sources, Consumer<List<Query>> work) {
        return run(new Batch(sources, host.terminal(), json), host.in(), (input, queries) -> work.accept(queries));
    }

    private int run(Batch batch, InputStream in, BiConsumer<Input, List<Query>> work) {
        List<Input> declared =
                schemas.stream().map(path -> Input.at(path, from, in)).toList();
        if (!filters.isEmpty()) {
            batch.filter(symbols -> filters.over(symbols, from));
        }
        return batch.run(declared, inputs(in), work) ? Main.DONE : Main.FAILED;
    }

    /** Files and texts, in the order given. */
    private List<Input> inputs(InputStream in) {
        ListIterator<String> text = texts.listIterator();
        Iterator<String> path = paths.iterator();
        List<Input> inputs = new ArrayList<>();
        for (ArgSpec argument : command.commandLine().getParseResult().matchedArgs()) {
            if (argument.isPositional()) {
                inputs.add(Input.at(path.next(), from, in));
            } else if (argument == command.findOption('e')) {
                String name = texts.size() == 1 ? "-e" : "-e#" + (text.nextIndex() + 1);
                inputs.add(Input.inPlace(name, text.next(), from));
            }
        }
        if (inputs.isEmpty()) {
            throw new ParameterException(command.commandLine(), "no input; give a file, - or -e TEXT");
        }
        return inputs;
    }
}
