package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.translate.query.QueryTranslator;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Follows the statements that make, rename and drop tables and views. */
final class RelationStatements {
    private final Session session;
    private final Relations relations;
    private final ViewBodies bodies;

    /** When the current file began. What is made in it hides what an earlier one made. */
    int fileStart;

    RelationStatements(Session session) {
        this.session = session;
        this.relations = session.relations;
        this.bodies = new ViewBodies(session);
    }

    void create(CreateTable table) {
        if (yields(table.name(), table.ifExists(), true, table.at())) {
            return;
        }
        Relation relation = claim(table.name(), table.at());
        TableDraft draft = new TableDraft(relation, session.source.at(table.at()), !table.foreign());
        relation.become(draft);
        TableChanges changes = new TableChanges(session, draft, false, table.at());
        if (table.type() != null) {
            Type type = session.type(table.type(), null);
            if (type.kind() != TypeKind.RECORD) {
                throw session.error(
                        table.type().words() + " is no composite type",
                        table.type().at());
            }
            relation.type = type;
            type.fields()
                    .forEach(field ->
                            draft.add(new TableDraft.Attribute(Name.quoted(field.name()), field.type(), false)));
        }
        table.parents().forEach(parent -> changes.inherit(session.table(parent, table.at()), table.partition()));
        changes.apply(table.elements());
    }

    /** A materialized view holds the rows of its last refresh, so it is a table, and is never inlined. */
    void create(Statement.CreateView made) {
        Statement.Created created = made.created();
        boolean stored = created != Statement.Created.VIEW && created != Statement.Created.BARRIER;
        if (yields(made.name(), made.ifExists(), stored, made.at())) {
            return;
        }
        RelNode body;
        try {
            body = body(made, UnaryOperator.identity());
        } catch (RelixException fault) {
            RelNode model = !stored && session.symbols(session.path).keepsViews() ? model(made) : null;
            if (model == null) {
                throw fault;
            }
            Relation kept = claim(made.name(), made.at());
            kept.become(ViewHeadings.standIn(kept.name, model, session.source.at(made.at())));
            return;
        }
        SourceLocation location = session.source.at(made.at());
        Relation earlier = relations.at(session.path.placed(made.name()));
        View replaced = earlier == null ? null : earlier.view();
        if (earlier != null && reaches(body, earlier)) {
            throw session.error("the definition of " + made.name() + " is cyclic", made.at());
        }
        Relation relation = claim(made.name(), made.at());
        relation.materialized = created == Statement.Created.MATERIALIZED_VIEW;
        if (!stored || relation.materialized) {
            relations.read(relation, body, session.path);
            String text = session.source.text();
            relation.definition = () -> text.substring(made.at(), made.end());
        }
        if (stored) {
            Table table = ViewHeadings.table(relation.name, body, location);
            relation.become(
                    created == Statement.Created.FILLED_TABLE
                            ? table.withDoubtedRows("they come from the query at " + location)
                            : relation.materialized ? table.materializing(body) : table);
            return;
        }
        relation.become(new View(
                relation.name,
                created == Statement.Created.BARRIER ? new BarrierNode(body, location) : body,
                location));
        if (replaced != null
                && replaced.body().isBound()
                && replaced.body().heading().size() != body.heading().size()) {
            bodies.follow(relation, column -> column, () -> {}, made.at());
        }
    }

    private boolean reaches(RelNode body, Relation view) {
        if (view.view() == null) {
            return false;
        }
        Set<Relation> dependents = dependents(view);
        return Lists.any(Parts.list(body, RelNode::children), node -> {
            RelationName name = ViewBodies.nameOf(node);
            return name != null && dependents.contains(session.find(name));
        });
    }

    /** A relation with the columns of a view that cannot be read, or null if they are not known. */
    private @Nullable RelNode model(Statement.CreateView view) {
        try {
            return body(view, ViewHeadings::withoutConditions);
        } catch (RelixException inTheColumns) {
            Relation earlier = relations.at(session.path.placed(view.name()));
            View placeholder = earlier == null ? null : earlier.view();
            return placeholder != null && ViewHeadings.isPlaceholder(placeholder.body()) ? placeholder.body() : null;
        }
    }

    private RelNode body(Statement.CreateView view, UnaryOperator<QueryExpr> prepare) {
        if (!(view.query() instanceof QueryExpr query)) {
            throw ((Statement.UnreadableQuery) view.query()).fault();
        }
        RelNode body = DeepStack.restartable(() -> {
            Translation own = session.translation();
            RelNode plan = new QueryTranslator(own, null).translate(prepare.apply(query));
            return view.columns().isEmpty()
                    ? plan
                    : own.renamed(plan, new Alias(view.name().name(), view.columns(), view.at()));
        });
        Limits.checkNodes(body.size(), session.source.at(view.at()));
        if (body.contains(Kind.PARAMETER)) {
            throw session.error("a view cannot have parameters", view.at());
        }
        return bodies.qualified(body, session.path);
    }

    /** Whether a CREATE yields to what has its name. */
    private boolean yields(RelationName name, Statement.IfExists ifExists, boolean table, int at) {
        Relation holder = relations.at(session.path.placed(name));
        if (holder == null || ifExists == Statement.IfExists.KEEP) {
            return holder != null;
        }
        if (holder.born >= fileStart
                && !holder.isDoubted()
                && (ifExists == Statement.IfExists.FAIL || table != (holder.view() == null))) {
            throw session.error(name + " is declared twice", at);
        }
        return false;
    }

    /** The relation of a name, made anew. */
    Relation claim(RelationName written, int at) {
        RelationName name = session.path.placed(written);
        Relation relation = relations.at(name);
        if (relation == null) {
            relation = relations.add(name);
            relation.born = session.clock;
        } else {
            detach(relation);
        }
        if (relation.born >= 0) {
            session.change(relation, at);
        }
        relation.born = Math.max(relation.born, fileStart);
        relation.changed = true;
        relation.type = null;
        relation.query = null;
        relation.rowSecurity = false;
        session.uncommitted.add(relation);
        return relation;
    }

    /** A table that is dropped or replaced takes with it the foreign keys to it. */
    private void detach(Relation relation) {
        relations.read(relation, null, session.path);
        new IncomingForeignKeys(session, relation).change(key -> null);
        for (Relation parent : relation.parents) {
            parent.partitions.remove(relation);
            parent.heirs.remove(relation);
        }
        relation.parents.clear();
    }

    void drop(Statement.Drop drop) {
        for (RelationName name : drop.names()) {
            if (session.find(name) == null && !drop.ifExists()) {
                throw session.error("unknown relation " + name, drop.at());
            }
        }
        drop.names().stream().map(this::dropped).flatMap(List::stream).toList().forEach(each -> drop(each, drop.at()));
    }

    /** Unlike a query, a DROP never means the only relation so named, outside the path. */
    private List<Relation> dropped(RelationName name) {
        return relations.fits(name, session.path).stream()
                .filter(each -> name.schema() != null
                        || session.path
                                .schemas()
                                .contains(Name.of(relations.key(each.name).schema())))
                .toList();
    }

    /** What depends on a relation goes with it, since without CASCADE there can be nothing. */
    void drop(Relation first, int at) {
        for (Relation relation : dependents(first)) {
            if (!relation.dropped) {
                session.change(relation, at);
                detach(relation);
                relations.remove(relation);
            }
        }
    }

    static Set<Relation> dependents(Relation first) {
        Set<Relation> found = new LinkedHashSet<>();
        Deque<Relation> reached = new ArrayDeque<>(List.of(first));
        while (!reached.isEmpty()) {
            Relation relation = reached.pop();
            if (found.add(relation)) {
                reached.addAll(relation.readers);
                reached.addAll(relation.children());
            }
        }
        return found;
    }

    List<Relation> inSchema(Name schema) {
        String key = relations.key(new RelationName(schema, schema)).schema();
        return relations.all().stream()
                .filter(relation -> relations.key(relation.name).schema().equals(key))
                .toList();
    }

    void move(Relation relation, @Nullable Name schema, @Nullable Name name, int at) {
        RelationName to = new RelationName(
                schema == null ? relation.name.schema() : schema, name == null ? relation.name.name() : name);
        Relation holder = relations.at(to);
        if (holder != null && holder != relation && !holder.isDoubted()) {
            throw session.error(to + " is declared twice", at);
        }
        if (holder != null && holder != relation) {
            drop(holder, at);
        }
        session.change(relation, at);
        new IncomingForeignKeys(session, relation)
                .change(key -> Constraints.like(key, key.columns(), to, key.referencedColumns()));
        Declaration before = relation.declaration();
        TableDraft draft = relation.draft();
        bodies.follow(
                relation,
                column -> column,
                () -> {
                    relations.rename(relation, to);
                    if (before instanceof View view) {
                        relation.become(new View(to, view.body(), view.location()));
                    } else if (before instanceof Table table && table.doubt() != null) {
                        relation.become(Table.doubted(to, table.doubt(), table.location()));
                    } else if (draft != null) {
                        draft.constraints.keys.forEach(key -> relations.nameIndex(key.name, relation));
                        draft.constraints.indexes.forEach(index -> relations.nameIndex(index.name(), relation));
                    }
                },
                at);
    }

    void alter(AlterTable alter) {
        boolean dispensable = alter.ifExists() || Lists.all(alter.actions(), TableChanges::isAnnotation);
        if (dispensable && session.find(alter.table()) == null) {
            return;
        }
        Relation relation = session.require(alter.table(), alter.at());
        TableDraft draft = relation.draft();
        AlterTable.Action first = alter.actions().get(0);
        if (first instanceof AlterTable.Move move) {
            move(relation, move.schema(), move.name(), alter.at());
        } else if (draft != null) {
            new TableChanges(session, draft, alter.only(), alter.at()).apply(alter.actions());
        } else if (relation.view() != null) {
            alter.actions().forEach(action -> alterView(relation, action, alter.at()));
        } else if (first instanceof AlterTable.Parent parent && parent.joins()) {
            new TableChanges(session, session.table(parent.parent(), alter.at()), false, alter.at())
                    .adopt(relation, false);
        }
    }

    private void alterView(Relation relation, AlterTable.Action action, int at) {
        SourceLocation location = relation.declaration().location();
        if (action instanceof AlterTable.SetBarrier barrier) {
            // The option's barrier has the place of the view. One from an OFFSET 0 in its query has not, and stays.
            bodies.replace(relation, at, body -> {
                RelNode query =
                        body instanceof BarrierNode option && option.location().equals(location)
                                ? option.input()
                                : body;
                return barrier.on() ? new BarrierNode(query, location) : query;
            });
        } else if (action instanceof AlterTable.RenameColumn rename) {
            UnaryOperator<Name> names =
                    name -> session.semantics.refersTo(rename.column().name(), name) ? rename.to() : name;
            bodies.follow(
                    relation,
                    names,
                    () -> bodies.replace(relation, at, body -> bodies.bound(renamed(bodies.bound(body), names))),
                    at);
        } else if (!(action instanceof AlterTable.ChangeDefault)) {
            throw session.error(relation.name + " is not a table", at);
        }
    }

    private static RelNode renamed(RelNode body, UnaryOperator<Name> names) {
        if (body instanceof BarrierNode barrier) {
            return new BarrierNode(renamed(barrier.input(), names), barrier.location());
        }
        return new ProjectionNode(
                Lists.map(body.heading(), column -> new AttributeOperand(column, body.location())),
                Lists.map(body.heading(), column -> Column.declared(null, names.apply(column.name()), column.type())),
                body,
                body.location());
    }
}
