package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.SourceDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlScript;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** An input that has been parsed, in whichever language. */
public final class Document {
    private final String name;
    private final List<Declaration> declarations;
    private final SymbolTable symbols;
    private final List<Supplier<RelNode>> plans;

    private Document(String name, List<Declaration> declarations, SymbolTable symbols, List<Supplier<RelNode>> plans) {
        this.name = name;
        this.declarations = declarations;
        this.symbols = symbols;
        this.plans = plans;
    }

    /** Reads an input on top of what a schema declares. */
    public static Document read(Input input, SymbolTable schema) {
        SourceText source = input.text().get();
        if (source.text().isBlank()) {
            throw new RelixException("the input is empty", SourceLocation.NONE);
        }
        return switch (input.language()) {
            case POSTGRESQL -> sql(source, SourceDialect.POSTGRESQL, schema);
            case DUCKDB -> sql(source, SourceDialect.DUCKDB, schema);
            case ALGEBRA -> algebra(source, schema);
        };
    }

    private static Document sql(SourceText source, SourceDialect dialect, SymbolTable schema) {
        SqlScript script = Sql.reader(dialect).open(source, schema);
        return new Document(source.name(), script.declarations(), script.symbols(), script.queries());
    }

    private static Document algebra(SourceText source, SymbolTable schema) {
        Script script = Notation.parse(source);
        List<Supplier<RelNode>> plans = Lists.map(script.queries(), query -> () -> query);
        return new Document(source.name(), script.declarations(), schema.with(script.declarations()), plans);
    }

    public SymbolTable symbols() {
        return symbols;
    }

    /** The queries, once it is known that there are some and that every view and function binds. */
    public List<Query> checkedQueries() {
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
                    name, plans.size() == 1 ? name : name + ", query " + (queries.size() + 1), plan, symbols));
        }
        return queries;
    }

    /** Checks that this declares something, and that its views and functions bind in the whole schema. */
    public void checkAsSchema(SymbolTable schema) {
        if (declarations.isEmpty()) {
            throw new RelixException("the schema declares nothing", SourceLocation.NONE);
        }
        Definitions.check(declarations, schema);
    }
}
