package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.RelixException;
import java.util.function.Supplier;

/** One query of an input, and what it can name. */
public final class Query {
    private final Input input;
    private final String title;
    private final Supplier<RelNode> plan;
    private final SymbolTable symbols;

    Query(Input input, String title, Supplier<RelNode> plan, SymbolTable symbols) {
        this.input = input;
        this.title = title;
        this.plan = plan;
        this.symbols = symbols;
    }

    /** The path of its input, as given. */
    public String file() {
        return input.argument();
    }

    public String inputName() {
        return input.name();
    }

    /** Its input, and its number if that has several. */
    public String title() {
        return title;
    }

    /**
     * The query as written.
     *
     * @throws RelixException if it cannot be read
     */
    public RelNode plan() {
        return plan.get();
    }

    public SymbolTable symbols() {
        return symbols;
    }

    public Language language() {
        return input.language();
    }
}
