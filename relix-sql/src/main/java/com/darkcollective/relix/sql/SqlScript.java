package com.darkcollective.relix.sql;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.source.RelixException;
import java.util.List;
import java.util.function.Supplier;

/** A text whose declarations have been read, and whose queries are translated when asked for. */
public final class SqlScript {
    private final List<Declaration> declarations;
    private final SymbolTable symbols;
    private final List<RelixException> unreadViews;
    private final List<RelixException> unreadStatements;
    private final List<Supplier<RelNode>> queries;

    SqlScript(
            List<Declaration> declarations,
            SymbolTable symbols,
            List<Supplier<RelNode>> queries,
            List<RelixException> unreadViews,
            List<RelixException> unreadStatements) {
        this.unreadStatements = List.copyOf(unreadStatements);
        this.unreadViews = List.copyOf(unreadViews);
        this.declarations = List.copyOf(declarations);
        this.symbols = symbols;
        this.queries = List.copyOf(queries);
    }

    /** What this text declares. */
    public List<Declaration> declarations() {
        return declarations;
    }

    /** What the queries can name: the text's declarations, on top of those that the reader was given. */
    public SymbolTable symbols() {
        return symbols;
    }

    /** The queries, in order. Each gives its bound plan, or throws a {@link RelixException}. */
    public List<Supplier<RelNode>> queries() {
        return queries;
    }

    /** Why each view that {@link SqlReader#readLeniently} left out could not be read. */
    public List<RelixException> unreadViews() {
        return unreadViews;
    }

    /** Why each other statement that {@link SqlReader#readLeniently} passed over could not be read. */
    public List<RelixException> unreadStatements() {
        return unreadStatements;
    }
}
