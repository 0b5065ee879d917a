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
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlScript;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** An input that has been parsed, in whichever language. */
public final class Document {
    private final Input input;
    private final List<Declaration> declarations;
    private final SymbolTable symbols;
    private final List<Supplier<RelNode>> plans;
    private final List<RelixException> unreadViews;

    private Document(
            Input input,
            List<Declaration> declarations,
            SymbolTable symbols,
            List<Supplier<RelNode>> plans,
            List<RelixException> unreadViews) {
        this.input = input;
        this.declarations = declarations;
        this.symbols = symbols;
        this.plans = plans;
        this.unreadViews = unreadViews;
    }

    /** Reads an input on top of what a schema declares. */
    public static Document read(Input input, SymbolTable schema) {
        SourceText source = input.text().get();
        if (source.text().isBlank()) {
            throw new RelixException("the input is empty", SourceLocation.NONE);
        }
        InputDialect dialect = input.language().dialect;
        if (dialect == null) {
            Script script = Notation.parse(source);
            List<Supplier<RelNode>> plans = Lists.map(script.queries(), query -> () -> query);
            return new Document(input, script.declarations(), schema.with(script.declarations()), plans, List.of());
        }
        SqlScript script = Sql.reader(dialect).readLeniently(source, schema);
        return new Document(input, script.declarations(), script.symbols(), script.queries(), script.unreadViews());
    }

    /** The faults of the SQL views that were left out. A schema can do without them, but an input cannot. */
    public List<RelixException> unreadViews() {
        return unreadViews;
    }

    public SymbolTable symbols() {
        return symbols;
    }

    /** The queries, once it is known that there are some and that every view and function binds. */
    public List<Query> checkedQueries() {
        if (!unreadViews.isEmpty()) {
            throw unreadViews.get(0);
        }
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
                    name,
                    plans.size() == 1 ? name : name + ", query " + (queries.size() + 1),
                    input.language(),
                    plan,
                    symbols));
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
