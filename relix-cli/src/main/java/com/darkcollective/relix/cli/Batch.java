package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.cli.input.Document;
import com.darkcollective.relix.cli.input.Input;
import com.darkcollective.relix.cli.input.Query;
import com.darkcollective.relix.cli.input.SchemaFiles;
import com.darkcollective.relix.cli.output.Diagnostic;
import com.darkcollective.relix.cli.output.JsonReport;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.engine.StatisticsFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes the inputs one by one. A failure is reported, and stops only what depends on the part that failed. */
final class Batch {
    private final Terminal terminal;
    private final boolean json;
    private SymbolTable schema;
    private @Nullable UnaryOperator<SymbolTable> filters;
    private boolean failed;

    /** The inputs are read on top of the tables of the sources. */
    Batch(SymbolTable sources, Terminal terminal, boolean json) {
        this.schema = sources;
        this.terminal = terminal;
        this.json = json;
    }

    void readStatistics(Input file) {
        attempt(
                file,
                () -> schema =
                        schema.withStatistics(StatisticsFile.parse(file.text().get())));
    }

    void filter(UnaryOperator<SymbolTable> rowFilters) {
        filters = rowFilters;
    }

    /** Whether everything succeeded. */
    boolean run(List<Input> schemas, List<Input> inputs, BiConsumer<Input, List<Query>> work) {
        readSchemas(schemas);
        if (failed) {
            return false;
        }
        for (Input input : inputs) {
            attempt(input, () -> work.accept(input, read(input).checkedQueries()));
        }
        return !failed;
    }

    /** Row filters hold before an input is read, so that it cannot change what they mean, unless it alone declares the tables. */
    private Document read(Input input) {
        if (filters == null) {
            return Document.read(input, schema);
        }
        return schema.declaresAnything()
                ? Document.read(input, filters.apply(schema)).withoutTables()
                : Document.read(input, schema).with(filters);
    }

    /** SQL files that follow each other are one history. Views in the notation are checked last, so their order is free. */
    private void readSchemas(List<Input> schemas) {
        SymbolTable before = schema;
        List<Document> documents = new ArrayList<>();
        for (int next = 0; next < schemas.size(); ) {
            Input first = schemas.get(next++);
            if (!SchemaFiles.holdSql(first)) {
                attempt(first, () -> documents.add(adopt(Document.read(first, schema))));
                continue;
            }
            SchemaFiles files = new SchemaFiles();
            attempt(first, () -> files.add(first));
            while (next < schemas.size() && SchemaFiles.holdSql(schemas.get(next))) {
                Input input = schemas.get(next++);
                attempt(input, () -> files.add(input));
            }
            attempt(first, () -> documents.add(adopt(files.read(first, schema))));
        }
        for (int i = 0; i < documents.size() && !failed; i++) {
            Document document = documents.get(i);
            attempt(document.input(), () -> document.checkAsSchema(before, schema));
        }
    }

    private Document adopt(Document document) {
        for (RelixException warning : document.warnings()) {
            terminal.warn(Diagnostic.warning(warning.location().toString(), warning.problem()));
        }
        schema = document.symbols();
        return document;
    }

    void attempt(Input input, Runnable work) {
        try {
            work.run();
        } catch (Terminal.OutputException e) {
            throw e;
        } catch (RelixException e) {
            report(input, e.problem(), e.location());
        } catch (RuntimeException | Error e) {
            report(input, unforeseen(e), SourceLocation.NONE);
        }
    }

    /** What to say in place of a stack trace. */
    static String unforeseen(Throwable fault) {
        return fault instanceof OutOfMemoryError
                ? "out of memory; give Java more, as with JAVA_OPTS=-Xmx8g"
                : "relix failed, through a fault of its own: " + fault;
    }

    private void report(Input input, String problem, SourceLocation location) {
        failed = true;
        // What could not be read as an input may be a URL that lacks its --source.
        String name = location.isKnown() ? input.name() : terminal.secrets().masked(input.name());
        String message = terminal.secrets().masked(problem);
        if (json) {
            String file =
                    location.isKnown() ? input.argument() : terminal.secrets().masked(input.argument());
            terminal.print(List.of(JsonReport.failure(file, name, message, location)));
        }
        terminal.warn(Diagnostic.error(name, message, location));
    }
}
