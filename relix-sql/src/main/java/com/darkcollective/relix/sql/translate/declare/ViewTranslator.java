package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.translate.query.QueryTranslator;
import com.darkcollective.relix.sql.translate.scope.RelationKey;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Translates the views of a text, in order, over its tables in their final form. */
final class ViewTranslator {
    private final SourceText source;
    private final Semantics semantics;
    private final Map<RelationKey, RelixException> faults = new LinkedHashMap<>();

    ViewTranslator(SourceText source, Semantics semantics) {
        this.source = source;
        this.semantics = semantics;
    }

    /** Why each view that was left out could not be read. */
    List<RelixException> faults() {
        return List.copyOf(faults.values());
    }

    List<Declaration> translate(List<Statement.ViewDefinition> definitions, SymbolTable tables) {
        Map<RelationKey, Declaration> views = new LinkedHashMap<>();
        SymbolTable symbols = tables;
        Declaration latest = null;
        for (Statement.ViewDefinition definition : definitions) {
            RelationKey key = RelationKey.of(definition.name(), semantics);
            if (faults.containsKey(key)) {
                continue;
            }
            try {
                Declaration earlier = views.get(key);
                Declaration view = view(definition, earlier == null ? definition.name() : earlier.name(), symbols);
                if (earlier != null
                        && earlier != latest
                        && !columnNames(earlier).equals(columnNames(view))) {
                    // The * of a view that reads this one would change, and in the database it does not.
                    throw new SyntaxException(
                            "changing the columns of " + view.name() + " after another view is not supported",
                            view.location());
                }
                latest = view;
                views.put(key, view);
                symbols = symbols.with(List.of(view));
            } catch (RelixException fault) {
                faults.put(key, fault);
            }
        }
        // pg_dump writes a stand-in for a view that it defines later. That must go too, and so must all that read it.
        return views.keySet().stream().anyMatch(faults::containsKey)
                ? translate(definitions, tables)
                : List.copyOf(views.values());
    }

    private static List<String> columnNames(Declaration declaration) {
        return declaration instanceof View view
                ? Lists.map(view.body().heading(), column -> column.name().folded())
                : List.of();
    }

    /** A materialized view holds the rows of its last refresh, so it is a table, and is never inlined. */
    private Declaration view(Statement.ViewDefinition definition, RelationName name, SymbolTable symbols) {
        if (!(definition instanceof Statement.CreateView view)) {
            throw ((Statement.UnreadableView) definition).fault();
        }
        SourceLocation location = source.at(view.at());
        RelNode body = DeepStack.restartable(() -> {
            Translation own = new Translation(source, semantics, symbols);
            RelNode plan = new QueryTranslator(own, null).translate(view.query());
            return view.columns().isEmpty()
                    ? plan
                    : own.renamed(plan, new Alias(name.name(), view.columns(), view.at()));
        });
        Limits.checkNodes(body.size(), location);
        if (body.contains(Kind.PARAMETER)) {
            throw new BindingException("a view cannot have parameters", location);
        }
        if (view.materialized()) {
            return new Table(
                    name,
                    Lists.map(body.heading(), column -> new TableColumn(column.name(), column.type(), true)),
                    location);
        }
        return new View(name, view.barrier() ? new BarrierNode(body, location) : body, location);
    }
}
