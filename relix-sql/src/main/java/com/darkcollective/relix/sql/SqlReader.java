package com.darkcollective.relix.sql;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.parse.RowFilterParser;
import com.darkcollective.relix.sql.parse.ScriptParser;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.translate.declare.DeclarationTranslator;
import com.darkcollective.relix.sql.translate.query.ExprTranslator;
import com.darkcollective.relix.sql.translate.query.QueryTranslator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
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
        List<Statement> statements = ScriptParser.parse(source, semantics);
        if (statements.size() == 1 && statements.get(0) instanceof Statement.Unfollowed unfollowed) {
            throw unfollowed.fault();
        }
        if (statements.size() == 1 && statements.get(0) instanceof Statement.Insert) {
            throw new SyntaxException("INSERT as a query is not supported", source.at(0));
        }
        Supplier<RelNode> query = statements.size() == 1 ? query(statements.get(0), source, symbols) : null;
        if (query == null) {
            throw new SyntaxException("expected one query, and no other statement", source.at(0));
        }
        return query.get();
    }

    /**
     * Reads {@code table WHERE condition}, and gives the symbols {@linkplain SymbolTable#withRowFilter with that row
     * filter}. The condition may have named parameters, such as {@code :tenant}.
     *
     * @throws RelixException if it has a fault
     */
    public SymbolTable readRowFilter(String sql, SymbolTable symbols) {
        SourceText source = new SourceText("row filter", sql);
        return DeepStack.restartable(() -> {
            RowFilterParser.Filter filter = RowFilterParser.parse(source, semantics);
            if (!(symbols.resolve(filter.table(), source.at(0)) instanceof Table table)) {
                throw new BindingException(filter.table() + " is not a table", source.at(0));
            }
            return symbols.withRowFilter(
                    filter.table(), ExprTranslator.rowFilter(filter.condition(), table, source, semantics, symbols));
        });
    }

    /**
     * Reads the tables and views that a text declares.
     *
     * @throws RelixException at the first fault; {@link #readLeniently} tolerates any
     */
    public SymbolTable readSchema(String sql) {
        SqlScript script = readLeniently(new SourceText("schema", sql), SymbolTable.empty());
        for (RelixException fault : Lists.concat(script.unreadStatements(), script.unreadViews())) {
            throw fault;
        }
        return script.symbols();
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
        List<Statement> statements = ScriptParser.parse(source, semantics);
        if (Lists.all(statements, statement -> query(statement, source, symbols) != null)) {
            return new SqlScript(
                    List.of(),
                    symbols,
                    Lists.map(statements, statement -> Objects.requireNonNull(query(statement, source, symbols))),
                    List.of(),
                    List.of());
        }
        DeclarationTranslator translator = new DeclarationTranslator(source, semantics, symbols, false);
        translator.read(source, statements);
        return script(translator);
    }

    /**
     * Reads a schema as people have it: a dump, a psql script or a migration. A statement that cannot be read stops no
     * other, and a query that names a relation which it may have changed is refused.
     */
    public SqlScript readLeniently(SourceText source, SymbolTable given) {
        return readLeniently(List.of(source), given, (from, path) -> {
            throw new RelixException("no files were given", SourceLocation.NONE);
        });
    }

    /**
     * Reads the files of a schema, in the order in which they are run.
     *
     * @param includes gives the file that a text names in psql's {@code \i}, or throws a {@link RelixException}
     */
    public SqlScript readLeniently(
            List<SourceText> sources, SymbolTable given, BiFunction<SourceText, String, SourceText> includes) {
        DeclarationTranslator translator =
                new DeclarationTranslator(new SourceText("schema", ""), semantics, given, true);
        sources.forEach(source -> translator.read(source, ScriptParser.parseSchema(source, semantics, includes)));
        return script(translator);
    }

    private static SqlScript script(DeclarationTranslator translator) {
        List<Declaration> all = translator.declarations();
        SymbolTable symbols = translator.symbols(all);
        return new SqlScript(
                all.stream()
                        .filter(each -> !(each instanceof Table table && table.doubt() != null))
                        .toList(),
                symbols,
                translator.queries(symbols),
                translator.unreadViews(),
                translator.unreadStatements());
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
