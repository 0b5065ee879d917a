package com.darkcollective.relix.sql;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.parse.StatementParser;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.translate.declare.DeclarationTranslator;
import com.darkcollective.relix.sql.translate.query.QueryTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads SQL. What it does not support it refuses by name. Immutable, and safe to share between threads. */
public final class SqlReader {
    private final Semantics semantics;

    SqlReader(Semantics semantics) {
        this.semantics = semantics;
    }

    /**
     * Reads a text that is one query, as a bound plan.
     *
     * @throws RelixException if it has a fault, or holds any other statement
     */
    public RelNode readQuery(String sql, SymbolTable symbols) {
        SourceText source = new SourceText("query", sql);
        List<Statement> statements = StatementParser.parse(source, semantics);
        Supplier<RelNode> query = statements.size() == 1 ? query(statements.get(0), source, symbols) : null;
        if (query == null) {
            throw new SyntaxException("expected one query, and no other statement", source.at(0));
        }
        return query.get();
    }

    /**
     * Reads the tables and views that a text declares.
     *
     * @throws RelixException at the first fault; {@link #readLeniently} tolerates one in a view
     */
    public SymbolTable readSchema(String sql) {
        return readLazily(new SourceText("schema", sql), SymbolTable.empty()).symbols();
    }

    /**
     * Reads the declarations of a text, and its queries as bound plans. They may also name what {@code symbols} declares.
     *
     * @throws RelixException at the first fault
     */
    public Script read(SourceText source, SymbolTable symbols) {
        SqlScript script = readLazily(source, symbols);
        return new Script(script.declarations(), Lists.map(script.queries(), Supplier::get));
    }

    /**
     * Reads the declarations of a text, and leaves each query to succeed or fail on its own.
     *
     * @throws RelixException if any statement other than a query has a fault
     */
    public SqlScript readLazily(SourceText source, SymbolTable symbols) {
        SqlScript script = readLeniently(source, symbols);
        if (!script.unreadViews().isEmpty()) {
            throw script.unreadViews().get(0);
        }
        return script;
    }

    /**
     * Like {@link #readLazily}, but a view that cannot be read is left out and listed in {@link SqlScript#unreadViews()}. So
     * the dump of a whole database serves the queries that do not use such a view.
     */
    public SqlScript readLeniently(SourceText source, SymbolTable given) {
        List<Statement> statements = StatementParser.parse(source, semantics);
        DeclarationTranslator translator = new DeclarationTranslator(source, semantics, given);
        List<Declaration> declarations = translator.translate(statements);
        SymbolTable symbols = given.withOnly(translator.routines());
        SymbolTable visible = declarations.isEmpty() ? symbols : symbols.with(declarations);

        List<Supplier<RelNode>> queries = new ArrayList<>();
        for (Statement statement : statements) {
            Supplier<RelNode> query = query(statement, source, visible);
            if (query != null) {
                queries.add(query);
            }
        }
        return new SqlScript(declarations, visible, queries, translator.unreadViews());
    }

    /** What translates a statement, or null if it is no query. */
    private @Nullable Supplier<RelNode> query(Statement statement, SourceText source, SymbolTable symbols) {
        if (statement instanceof Statement.UnreadableQuery unreadable) {
            return () -> {
                throw unreadable.fault();
            };
        }
        return statement instanceof QueryExpr query
                ? () -> QueryTranslator.plan(query, source, semantics, symbols)
                : null;
    }
}
