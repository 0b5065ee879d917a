package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.catalog.Extensions;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.syntax.Definition;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the statements on routines and types, as far as the columns and views that depend on them. */
final class DefinitionStatements {
    private final Session session;
    private final RelationStatements relations;

    /** The bodies of the functions and procedures of each name. */
    final Map<String, List<Supplier<Statement>>> bodies = new HashMap<>();

    DefinitionStatements(Session session, RelationStatements relations) {
        this.session = session;
        this.relations = relations;
    }

    TypeDefinitions types() {
        return session.types(this::retype);
    }

    private RoutineDefinitions routines() {
        return new RoutineDefinitions(session.routines, session.translation(), session.path, this::type);
    }

    void apply(Definition definition, int at) {
        if (session.symbols(session.path).hasRowFilters()) {
            throw session.translation().unsupported("declaring a routine or a type on top of a row filter", at);
        }
        if (definition instanceof Definition.CreateFunction function) {
            bodies.computeIfAbsent(function.name().name().text(), name -> new ArrayList<>())
                    .add(function.body());
        }
        types().apply(definition);
        routines().apply(definition);
        if (definition instanceof Definition.Move move) {
            move(move, at);
        } else if (definition instanceof Definition.Remove remove) {
            remove.targets().forEach(target -> remove(target, remove.cascades(), at));
        } else if (definition instanceof Definition.RenameLabel rename) {
            doubtViews(rename.label(), at);
            columnsOf(rename.type(), (table, column) -> {
                if (!table.rows.areNone()) {
                    table.rows.doubt("a label of " + rename.type() + " changes at " + session.source.at(at));
                }
            });
        } else if (definition instanceof Definition.AlterRecord alter) {
            alter.changes().stream()
                    .map(Definition.AttributeChange::name)
                    .filter(Objects::nonNull)
                    .forEach(name -> doubtViews(name.text(), at));
            typedTables(alter.type())
                    .forEach(table -> session.doubt(table, "its type changes at " + session.source.at(at), at));
        }
    }

    private Type type(Definition.TypeReference reference) {
        if (reference instanceof Definition.TypeOf of) {
            Type type = session.table(of.table(), of.at())
                    .require(new Expr.Reference(null, of.column(), of.at()), session)
                    .type;
            return session.translation().catalog().plain(type);
        }
        return types().signatureType(((Definition.Named) reference).name());
    }

    private void move(Definition.Move move, int at) {
        String name = move.target().name().name().text();
        if (move.target().kind() == Definition.ObjectKind.ROUTINE) {
            routines().find(move.target()).forEach(routine -> routines().move(routine, move.schema(), move.name()));
            if (move.name() != null) {
                bodies.computeIfAbsent(move.name().text(), key -> new ArrayList<>())
                        .addAll(bodies.getOrDefault(name, List.of()));
            }
        } else {
            types().move(move);
        }
        doubtViews(name, at);
    }

    /** A view calls a routine, and casts to a type, by the name that it had. */
    private void doubtViews(String word, int at) {
        for (Relation view : mentioning(word)) {
            if (!view.materialized) {
                session.doubt(view, "it names " + word + ", which changes at " + session.source.at(at), at);
            }
        }
    }

    private List<Relation> mentioning(String word) {
        return session.relations.all().stream()
                .filter(relation -> !relation.definition.get().isEmpty() && ViewBodies.mentions(relation, word))
                .toList();
    }

    private void remove(Definition.Target target, boolean cascades, int at) {
        String name = target.name().name().text();
        String reason = "it may have gone with " + name + ", which is dropped at " + session.source.at(at);
        NativeType type = target.kind() == Definition.ObjectKind.TYPE ? types().find(target.name()) : null;
        List<Routine> routines =
                target.kind() == Definition.ObjectKind.ROUTINE ? routines().find(target) : List.of();
        boolean extension = target.kind() == Definition.ObjectKind.EXTENSION && session.routines.hasExtension(name);
        if (cascades
                && (type != null
                        || !routines.isEmpty()
                        || extension
                        || target.kind() == Definition.ObjectKind.COLLATION)) {
            mentioning(name).forEach(view -> session.doubt(view, reason, at));
            typedTables(target.name()).forEach(table -> relations.drop(table, at));
            Retyping gone = new Retyping(each -> goesWith(each, target, type) ? TypeCatalog.UNKNOWN : each);
            columnsOf(gone, (table, column) -> {
                session.change(table.relation, at);
                new TableChanges(session, table, true, at).drop(column, true);
            });
            doubtHidden(target, type, routines, reason, at);
        }
        routines.forEach(session.routines::remove);
        if (type != null) {
            types().remove(type);
        } else if (extension) {
            session.routines.putExtension(name, null);
        }
    }

    private static boolean goesWith(Type part, Definition.Target target, @Nullable NativeType type) {
        String name = target.name().name().text();
        return switch (target.kind()) {
            case TYPE -> type != null && part.equals(type.type());
            case COLLATION -> part.collation().equals(name);
            case EXTENSION ->
                part.isOpaque()
                        && name.equals(Extensions.ofType(part.resolvedName().replaceFirst(".*\\.", "")));
            case ROUTINE -> false;
        };
    }

    /** A column does not show its domain, nor a generated one the functions that it calls. */
    private void doubtHidden(
            Definition.Target target, @Nullable NativeType type, List<Routine> routines, String reason, int at) {
        boolean domain = type != null && type.type().kind() == TypeKind.DOMAIN;
        boolean computes = target.kind() == Definition.ObjectKind.EXTENSION
                || Lists.any(routines, routine -> !routine.has(Routine.Trait.READS_TABLES));
        for (Relation relation : session.relations.all()) {
            TableDraft table = relation.draft();
            if (table != null
                    && Lists.any(
                            table.columns(),
                            column -> (computes && column.generated)
                                    || (type != null
                                            && domain
                                            && column.type.equals(type.type().withoutDomain())))) {
                session.doubt(relation, "a column of " + reason, at);
            }
        }
    }

    private List<Relation> typedTables(RelationName name) {
        NativeType type = types().find(name);
        return session.relations.all().stream()
                .filter(relation -> type != null && type.type().equals(relation.type))
                .toList();
    }

    void columnsOf(RelationName name, BiConsumer<TableDraft, TableDraft.Attribute> action) {
        NativeType type = types().find(name);
        if (type != null) {
            columnsOf(Retyping.of(type.type(), TypeCatalog.UNKNOWN), action);
        }
    }

    private void columnsOf(Retyping change, BiConsumer<TableDraft, TableDraft.Attribute> action) {
        for (Relation relation : session.relations.all()) {
            TableDraft table = relation.draft();
            if (table != null && !relation.dropped) {
                table.columns().stream()
                        .filter(column -> change.changes(column.type))
                        .toList()
                        .forEach(column -> action.accept(table, column));
            }
        }
    }

    private void retype(Retyping change) {
        columnsOf(change, (table, column) -> {
            table.relation.changed = true;
            column.type = change.apply(column.type);
        });
    }

    /** Moves the routines and types of a schema to another or, with null, drops them. */
    void moveAll(Name schema, @Nullable Name to, int at) {
        BiConsumer<Definition.ObjectKind, String> moveOrDrop = (kind, name) -> {
            Definition.Target target = new Definition.Target(kind, new RelationName(schema, Name.quoted(name)), null);
            apply(
                    to == null ? new Definition.Remove(List.of(target), true) : new Definition.Move(target, to, null),
                    at);
        };
        session.routines.allTypes().stream()
                .filter(type -> type.schema().equals(schema.text()))
                .forEach(type -> moveOrDrop.accept(Definition.ObjectKind.TYPE, type.name()));
        session.routines.allRoutines().stream()
                .filter(routine -> routine.schema().equals(schema.text()))
                .forEach(routine -> moveOrDrop.accept(Definition.ObjectKind.ROUTINE, routine.name()));
    }
}
