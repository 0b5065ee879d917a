package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.cli.input.Document;
import com.darkcollective.relix.cli.input.Input;
import com.darkcollective.relix.cli.input.Query;
import com.darkcollective.relix.cli.output.Diagnostic;
import com.darkcollective.relix.cli.output.JsonReport;
import com.darkcollective.relix.cli.output.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Takes the inputs one by one. A failure is reported, and stops only what depends on the part that failed. */
final class Batch {
    private final Terminal terminal;
    private final boolean json;
    private SymbolTable schema;
    private boolean failed;

    /** The inputs are read on top of the tables of the sources. */
    Batch(SymbolTable sources, Terminal terminal, boolean json) {
        this.schema = sources;
        this.terminal = terminal;
        this.json = json;
    }

    /** Whether everything succeeded. */
    boolean run(List<Input> schemas, List<Input> inputs, BiConsumer<Input, List<Query>> work) {
        readSchemas(schemas);
        if (failed) {
            return false;
        }
        for (Input input : inputs) {
            attempt(input, () -> work.accept(input, Document.read(input, schema).checkedQueries()));
        }
        return !failed;
    }

    /** Views are checked last, so that the order of the files does not matter to them. */
    private void readSchemas(List<Input> schemas) {
        List<Document> documents = new ArrayList<>();
        for (Input input : schemas) {
            attempt(input, () -> {
                Document document = Document.read(input, schema);
                documents.add(document);
                for (RelixException fault : document.unreadViews()) {
                    terminal.warn(
                            Diagnostic.warning(fault.location().toString(), "a view is left out: " + fault.problem()));
                }
                schema = document.symbols();
            });
        }
        for (int i = 0; i < documents.size() && !failed; i++) {
            Document document = documents.get(i);
            attempt(schemas.get(i), () -> document.checkAsSchema(schema));
        }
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
            terminal.print(List.of(JsonReport.failure(name, message, location)));
        }
        terminal.warn(Diagnostic.error(name, message, location));
    }
}
