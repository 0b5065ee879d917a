package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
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
import com.darkcollective.relix.sql.dialect.Semantics;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns the statements of a text that are not queries into tables and views. */
public final class DeclarationTranslator {
    private final SourceText source;
    private final Semantics semantics;
    private final SymbolTable given;
    private final Translation translation;
    private final Map<String, TableDraft> drafts = new LinkedHashMap<>();
    private final List<RelixException> unreadViews = new ArrayList<>();

    /** The tables that a query has had the chance to read, and which can no longer change. */
    private final Set<TableDraft> queried = new HashSet<>();

    private boolean sawQuery;

    public DeclarationTranslator(SourceText source, Semantics semantics, SymbolTable given) {
        this.source = source;
        this.semantics = semantics;
        this.given = given;
        this.translation = new Translation(source, semantics, given);
    }

    /** The faults of the views that were left out. */
    public List<RelixException> unreadViews() {
        return unreadViews;
    }

    /** The tables in their final form, then the views. */
    public List<Declaration> translate(List<Statement> statements) {
        statements.forEach(this::apply);
        List<Declaration> declarations = new ArrayList<>(Lists.map(List.copyOf(drafts.values()), TableDraft::build));
        SymbolTable symbols = declarations.isEmpty() ? given : given.with(declarations);
        for (Statement statement : statements) {
            if (statement instanceof Statement.UnreadableView view) {
                unreadViews.add(view.fault());
            } else if (statement instanceof Statement.CreateView view) {
                try {
                    Declaration declared = view(view, symbols);
                    if (view.replaces()) {
                        declarations.removeIf(earlier -> key(earlier.name()).equals(key(view.name())));
                    }
                    declarations.add(declared);
                    symbols = symbols.with(List.of(declared));
                } catch (RelixException fault) {
                    unreadViews.add(fault);
                }
            }
        }
        return declarations;
    }

    private void apply(Statement statement) {
        if (statement instanceof CreateTable table) {
            create(table);
        } else if (statement instanceof Statement.Insert insert) {
            draft(insert.table(), insert.at()).insert(insert);
        } else if (statement instanceof Statement.AlterTable alter) {
            TableDraft draft = draft(alter.table(), alter.at());
            alter.columns().forEach(draft::add);
            alter.keys().forEach(draft::add);
            alter.notNull().forEach(draft::require);
            alter.defaulted().forEach(draft::forgetDefault);
        } else if (statement instanceof QueryExpr) {
            sawQuery = true;
            queried.addAll(drafts.values());
        }
    }

    private void create(CreateTable table) {
        boolean exists = drafts.containsKey(key(table.name()));
        if (table.ifNotExists()
                && (exists
                        || given.declarations().stream()
                                .anyMatch(each -> key(each.name()).equals(key(table.name()))))) {
            return;
        }
        if (exists) {
            throw translation.error(table.name() + " is declared twice", table.at());
        }
        TableDraft draft = new TableDraft(translation, table.name(), source.at(table.at()));
        table.parents().forEach(parent -> draft.inherit(draft(parent, table.at())));
        table.columns().stream()
                .filter(column -> table.parents().isEmpty() || !draft.has(column.name()))
                .forEach(draft::add);
        table.keys().forEach(draft::add);
        drafts.put(key(table.name()), draft);
    }

    private TableDraft draft(RelationName name, int at) {
        TableDraft draft = drafts.get(key(name));
        if (draft == null) {
            SymbolTable known = given.with(Lists.map(List.copyOf(drafts.values()), TableDraft::build));
            if (!(new RelationLookup(new Translation(source, semantics, known)).declaration(name, at)
                    instanceof Table table)) {
                throw translation.error(name + " is not a table", at);
            }
            draft = drafts.computeIfAbsent(key(table.name()), key -> {
                TableDraft inherited = TableDraft.of(table, translation);
                if (sawQuery) {
                    queried.add(inherited);
                }
                return inherited;
            });
        }
        if (queried.contains(draft)) {
            throw translation.unsupported("changing " + name + " after a query", at);
        }
        return draft;
    }

    private String key(RelationName name) {
        UnaryOperator<Name> spelt = each -> each.isQuoted() ? each : Name.of(each.folded());
        return (name.schema() == null ? "" : spelt.apply(name.schema()) + "\0") + spelt.apply(name.name());
    }

    /** A materialized view holds the rows of its last refresh, so it is a table, and is never inlined. */
    private Declaration view(Statement.CreateView view, SymbolTable symbols) {
        SourceLocation location = source.at(view.at());
        RelNode body = DeepStack.restartable(() -> {
            Translation own = new Translation(source, semantics, symbols);
            RelNode plan = new QueryTranslator(own, null).translate(view.query());
            return view.columns().isEmpty()
                    ? plan
                    : own.renamed(plan, new Alias(view.name().name(), view.columns(), view.at()));
        });
        Limits.checkNodes(body.size(), location);
        if (view.materialized()) {
            return new Table(
                    view.name(),
                    Lists.map(body.heading(), column -> new TableColumn(column.name(), column.type(), true)),
                    location);
        }
        return new View(view.name(), view.barrier() ? new BarrierNode(body, location) : body, location);
    }
}
