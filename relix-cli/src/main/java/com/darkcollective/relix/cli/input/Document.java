package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlScript;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** An input that has been parsed, in whichever language. */
public final class Document {
    private final Input input;
    private final List<Declaration> declarations;
    private final SymbolTable symbols;
    private final List<Supplier<RelNode>> plans;
    private final List<RelixException> warnings;

    private Document(
            Input input,
            List<Declaration> declarations,
            SymbolTable symbols,
            List<Supplier<RelNode>> plans,
            List<RelixException> warnings) {
        this.input = input;
        this.declarations = declarations;
        this.symbols = symbols;
        this.plans = plans;
        this.warnings = warnings;
    }

    /** Reads an input on top of what a schema declares. */
    public static Document read(Input input, SymbolTable schema) {
        SourceText source = text(input);
        InputDialect dialect = input.language().dialect;
        if (dialect == null) {
            Script script = Notation.parse(source);
            List<Supplier<RelNode>> plans = Lists.map(script.queries(), query -> () -> query);
            return new Document(input, script.declarations(), schema.with(script.declarations()), plans, List.of());
        }
        return of(input, Sql.reader(dialect).readLazily(source, schema));
    }

    static SourceText text(Input input) {
        SourceText source = input.text().get();
        if (source.text().isBlank()) {
            throw new RelixException("the input is empty", SourceLocation.NONE);
        }
        return source;
    }

    static Document of(Input input, SqlScript script) {
        List<RelixException> warnings = Lists.concat(
                Lists.map(script.unreadStatements(), fault -> warning("a statement is passed over: ", fault)),
                Lists.map(script.unreadViews(), fault -> warning("a view is left out: ", fault)));
        return new Document(input, script.declarations(), script.symbols(), script.queries(), warnings);
    }

    private static RelixException warning(String consequence, RelixException fault) {
        return new RelixException(consequence + fault.problem(), fault.location());
    }

    /** This document, with its queries bound against other symbols. */
    public Document with(UnaryOperator<SymbolTable> change) {
        SymbolTable changed = change.apply(symbols);
        return new Document(
                input,
                declarations,
                changed,
                Lists.map(plans, plan -> () -> Binder.bind(plan.get(), changed).plan()),
                warnings);
    }

    /** This document, unless it declares or changes a table, by which it could choose what a row filter lets through. */
    public Document withoutTables() {
        for (Declaration declaration : declarations) {
            if (declaration instanceof Table) {
                throw new RelixException(
                        "an input cannot declare or change the table " + declaration.name()
                                + " under a row filter; do that in a --schema",
                        SourceLocation.NONE);
            }
        }
        return this;
    }

    /** What a schema has to do without. */
    public List<RelixException> warnings() {
        return warnings;
    }

    public Input input() {
        return input;
    }

    public SymbolTable symbols() {
        return symbols;
    }

    /** The queries, once it is known that there are some and that every view and function binds. */
    public List<Query> checkedQueries() {
        String name = input.name();
        Definitions.check(declarations, symbols);
        if (plans.isEmpty()) {
            throw new RelixException(
                    "the input holds no query"
                            + (declarations.isEmpty() ? "" : "; give a file of declarations with --schema"),
                    SourceLocation.NONE);
        }
        List<Query> queries = new ArrayList<>();
        for (Supplier<RelNode> plan : plans) {
            queries.add(new Query(
                    input, plans.size() == 1 ? name : name + ", query " + (queries.size() + 1), plan, symbols));
        }
        return queries;
    }

    /** Checks that this declares something, and that its views and functions bind in the whole schema. */
    public void checkAsSchema(SymbolTable before, SymbolTable schema) {
        if (declarations.isEmpty()
                && symbols.routines() == before.routines()
                && symbols.doubted().isEmpty()) {
            throw new RelixException("the schema declares nothing", SourceLocation.NONE);
        }
        if (!SchemaFiles.holdSql(input)) {
            Definitions.check(declarations, schema); // A view in SQL is bound as it is read.
        }
    }
}
