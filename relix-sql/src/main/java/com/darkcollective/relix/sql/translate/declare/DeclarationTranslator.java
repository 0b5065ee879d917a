package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Definition;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import com.darkcollective.relix.sql.translate.scope.RelationKey;
import com.darkcollective.relix.sql.translate.scope.RelationLookup;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the statements of a text that are not queries into tables and views. All its queries see the same
 * declarations, so what a query may have read can no longer change.
 */
public final class DeclarationTranslator {
    private final SourceText source;
    private final Semantics semantics;
    private final SymbolTable given;
    private final Translation translation;
    private final ViewTranslator viewTranslator;
    private final Map<RelationKey, TableDraft> drafts = new LinkedHashMap<>();
    private final List<Statement.ViewDefinition> views = new ArrayList<>();

    private final List<TableAnnotation> annotations = new ArrayList<>();

    /** Where the text creates each of its tables and views. */
    private final Map<RelationKey, Integer> created = new HashMap<>();

    /** Where it drops each of those it was given. It must create them again, since a symbol table only grows. */
    private final Map<RelationKey, Integer> dropped = new LinkedHashMap<>();

    /** The views of other texts that this one alters. */
    private final Map<RelationKey, Declaration> altered = new LinkedHashMap<>();

    private @Nullable Map<RelationKey, Declaration> givenByKey;
    private final RoutineStore store;
    private final TypeDefinitions types;
    private final RoutineDefinitions routines;
    private int lastQuery = -1;
    private int lastView = -1;

    public DeclarationTranslator(SourceText source, Semantics semantics, SymbolTable given) {
        this.source = source;
        this.semantics = semantics;
        this.store = new RoutineStore(given.routines());
        this.given = given.withOnly(store);
        this.translation = new Translation(source, semantics, this.given);
        SearchPath path = SearchPath.standard(semantics);
        this.types = new TypeDefinitions(
                store, translation, path, change -> drafts.values().forEach(draft -> draft.retype(change)));
        this.routines = new RoutineDefinitions(store, translation, path, this::type);
        this.viewTranslator = new ViewTranslator(source, semantics);
    }

    /** The faults of the views that were left out. */
    public List<RelixException> unreadViews() {
        return viewTranslator.faults();
    }

    /** The tables in their final form, then the views. */
    public List<Declaration> translate(List<Statement> statements) {
        statements.forEach(this::apply);
        if (!dropped.isEmpty()) {
            throw translation.unsupported(
                    "dropping what another text declares",
                    dropped.values().iterator().next());
        }
        List<Declaration> tables = Lists.concat(tables(), List.copyOf(altered.values()));
        List<Declaration> all =
                views.isEmpty() ? tables : Lists.concat(tables, viewTranslator.translate(views, given.with(tables)));
        return annotations.isEmpty() ? all : TableAnnotator.annotate(all, annotations, translation);
    }

    private List<Declaration> tables() {
        return drafts.values().stream().<Declaration>map(TableDraft::build).toList();
    }

    private void apply(Statement statement) {
        if (statement instanceof CreateTable table) {
            create(table);
        } else if (statement instanceof Statement.ViewDefinition view) {
            create(view);
        } else if (statement instanceof Statement.Insert insert) {
            draft(insert.table(), insert.at()).insert(insert);
        } else if (statement instanceof Statement.AlterTable alter) {
            alter(alter);
        } else if (statement instanceof Statement.AlterView alter) {
            alter(alter);
        } else if (statement instanceof Statement.Drop drop) {
            drop.names().forEach(name -> drop(name, drop));
        } else if (statement instanceof TableAnnotation annotation) {
            annotations.add(annotation);
        } else if (statement instanceof Definition definition) {
            define(definition);
        } else if (statement instanceof QueryExpr query) {
            lastQuery = query.at();
        }
    }

    private void create(CreateTable table) {
        if (!claim(table.name(), table.ifExists(), true, table.at())) {
            return;
        }
        table.columns().forEach(column -> types.type(column.type(), null));
        TableDraft draft = new TableDraft(translation, spelling(table.name()), source.at(table.at()), !table.foreign());
        table.parents().forEach(parent -> draft.inherit(draft(parent, table.at()), table.partition(), table.at()));
        table.columns().stream()
                .filter(column -> table.parents().isEmpty() || !draft.has(column.name()))
                .forEach(draft::add);
        table.keys().forEach(draft::add);
        drafts.put(key(table.name()), draft);
        annotations.addAll(table.annotations());
    }

    private void create(Statement.ViewDefinition view) {
        if (claim(view.name(), view.ifExists(), false, view.at())) {
            views.add(view);
            lastView = view.at();
        }
    }

    /** Takes a name for a new table or view, unless the statement yields to what has it. */
    private boolean claim(RelationName name, Statement.IfExists ifExists, boolean table, int at) {
        RelationKey key = key(name);
        if (exists(key) && ifExists == Statement.IfExists.KEEP) {
            return false;
        }
        if (created.containsKey(key) && (ifExists == Statement.IfExists.FAIL || table != drafts.containsKey(key))) {
            throw translation.error(name + " is declared twice", at);
        }
        if (created.containsKey(key)) {
            checkUnread(name, at);
        }
        if (exists(key)) {
            forgetAnnotations(key);
        }
        created.put(key, at);
        dropped.remove(key);
        altered.remove(key);
        drafts.remove(key);
        return true;
    }

    private void drop(RelationName name, Statement.Drop drop) {
        RelationKey key = key(name);
        if (!exists(key)) {
            if (drop.ifExists()) {
                return;
            }
            throw translation.error("unknown relation " + name, drop.at());
        }
        checkUnread(name, drop.at());
        forgetAnnotations(key);
        created.remove(key);
        drafts.remove(key);
        views.removeIf(view -> key(view.name()).equals(key));
        if (givenAt(key) != null) {
            dropped.put(key, drop.at());
        }
    }

    /** A table that is dropped or replaced takes with it its indexes, and the foreign keys from it and to it. */
    private void forgetAnnotations(RelationKey table) {
        annotations.removeIf(
                annotation -> Lists.any(annotation.tables(), name -> key(name).equals(table)));
    }

    private void alter(Statement.AlterTable alter) {
        RelationKey key = key(alter.table());
        if (exists(key)) {
            annotations.addAll(alter.annotations());
        }
        boolean view = created.containsKey(key) && !drafts.containsKey(key);
        if ((alter.ifExists() && !exists(key))
                || (alter.setsOnlyDefaults() && (view || alter.defaulted().isEmpty()))) {
            return;
        }
        TableDraft draft = draft(alter.table(), alter.at());
        if (!alter.columns().isEmpty() && lastView > created.getOrDefault(key(draft.name()), -1)) {
            // The * of that view would gain the column, and in the database it does not.
            throw translation.unsupported("adding a column after a view", alter.at());
        }
        alter.columns().forEach(draft::add);
        alter.keys().forEach(alter.only() ? draft::addToThisOnly : draft::add);
        alter.notNull().forEach(draft::require);
        alter.defaulted().forEach(draft::forgetDefault);
        alter.partitions().forEach(partition -> draft.attach(draft(partition, alter.at()), alter.at()));
    }

    private void alter(Statement.AlterView alter) {
        RelationKey key = key(alter.view());
        if (alter.ifExists() && !exists(key)) {
            return;
        }
        if (created.containsKey(key) && !drafts.containsKey(key)) {
            checkUnread(alter.view(), alter.at());
            views.replaceAll(each -> each instanceof Statement.CreateView view
                            && key(view.name()).equals(key)
                    ? view.withBarrier(alter.barrier())
                    : each);
            return;
        }
        if (created.containsKey(key) || !(lookUp(alter.view(), alter.at()) instanceof View view)) {
            throw translation.error(alter.view() + " is not a view", alter.at());
        }
        checkUnread(view.name(), alter.at());
        // The option's barrier has the place of the view. One from an OFFSET 0 in its query has not, and stays.
        RelNode query =
                view.body() instanceof BarrierNode option && option.location().equals(view.location())
                        ? option.input()
                        : view.body();
        altered.put(
                key(view.name()),
                new View(
                        view.name(),
                        alter.barrier() ? new BarrierNode(query, view.location()) : query,
                        view.location()));
    }

    /** The table that a statement changes. */
    private TableDraft draft(RelationName name, int at) {
        TableDraft draft = drafts.get(key(name));
        if (draft == null) {
            Declaration declared = created.containsKey(key(name)) ? null : lookUp(name, at);
            if (!(declared instanceof Table table)) {
                throw translation.error(name + " is not a table", at);
            }
            draft = drafts.computeIfAbsent(key(table.name()), key -> TableDraft.of(table, translation));
        }
        checkUnread(draft.name(), at);
        return draft;
    }

    private Declaration lookUp(RelationName name, int at) {
        Declaration declared = givenAt(key(name));
        return declared != null
                ? declared
                : new RelationLookup(new Translation(source, semantics, given.with(tables()))).declaration(name, at);
    }

    private void checkUnread(RelationName name, int at) {
        if (lastQuery > created.getOrDefault(key(name), -1)) {
            throw translation.unsupported("changing " + name + " after a query", at);
        }
    }

    /** To hide a given declaration, a new one needs the same spelling: {@code public.t}, or {@code t}. */
    private RelationName spelling(RelationName name) {
        Declaration hidden = givenAt(key(name));
        return hidden == null ? name : hidden.name();
    }

    private boolean exists(RelationKey key) {
        return created.containsKey(key) || (givenAt(key) != null && !dropped.containsKey(key));
    }

    private @Nullable Declaration givenAt(RelationKey key) {
        if (givenByKey == null) {
            givenByKey = new HashMap<>();
            for (Declaration declaration : given.declarations()) {
                givenByKey.put(key(declaration.name()), declaration);
            }
        }
        return givenByKey.get(key);
    }

    private RelationKey key(RelationName name) {
        return RelationKey.of(name, semantics);
    }

    public Routines routines() {
        return store.result();
    }

    private Type type(Definition.TypeReference reference) {
        if (reference instanceof Definition.TypeOf column) {
            Table table = draft(column.table(), 0).build();
            return translation
                    .catalog()
                    .plain(table.columns()
                            .get(table.positionOf(column.column()))
                            .type());
        }
        return types.signatureType(((Definition.Named) reference).name());
    }

    private void define(Definition definition) {
        types.apply(definition);
        routines.apply(definition);
        if (definition instanceof Definition.Move move && move.target().sort() == Definition.Sort.ROUTINE) {
            routines.find(move.target()).forEach(routine -> routines.move(routine, move.schema(), move.name()));
        } else if (definition instanceof Definition.Move move) {
            types.move(move);
        } else if (definition instanceof Definition.Remove remove) {
            if (remove.cascades()) {
                throw translation.unsupported("DROP … CASCADE", 0);
            }
            for (Definition.Target target : remove.targets()) {
                NativeType type = target.sort() == Definition.Sort.TYPE ? types.find(target.name()) : null;
                if (type != null) {
                    types.remove(type);
                } else if (target.sort() == Definition.Sort.ROUTINE) {
                    routines.find(target).forEach(store::remove);
                }
            }
        }
    }
}
