package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.translate.query.ExprTranslator;
import java.util.List;
import java.util.Objects;

/** Adds, changes and drops the constraints of a table. */
final class ConstraintChanges {
    private final Session session;
    private final TableDraft table;
    private final Constraints constraints;
    private final boolean only;
    private final int at;

    ConstraintChanges(Session session, TableDraft table, boolean only, int at) {
        this.session = session;
        this.table = table;
        this.constraints = table.constraints;
        this.only = only;
        this.at = at;
    }

    void apply(AlterTable.Action action) {
        if (action instanceof CreateTable.Key key) {
            add(key);
        } else if (action instanceof AlterTable.AdoptIndex adopt) {
            adopt(adopt);
        } else if (action instanceof AlterTable.SetNotNull set) {
            require(table.require(set.column(), session), set.column().at()).constraint = set.constraint();
        } else if (action instanceof AlterTable.DropNotNull drop) {
            relax(table, drop.column().name());
            table.require(drop.column(), session);
        } else if (action instanceof AlterTable.DropConstraint drop) {
            drop(drop);
        } else if (action instanceof AlterTable.DropAnyConstraint) {
            constraints.keys.clear();
            constraints.foreignKeys.clear();
            constraints.checks.clear();
            table.columns().forEach(column -> relax(table, column.name));
            new IncomingForeignKeys(session, table.relation).change(key -> null);
        } else if (action instanceof AlterTable.RenameConstraint rename) {
            constraints.rename(rename.name(), rename.to());
            session.relations.nameIndex(rename.to(), table.relation);
            notNull(rename.name()).forEach(column -> column.constraint = rename.to());
        } else if (action instanceof AlterTable.OtherConstraint other) {
            constraints.others.add(other.name());
        } else if (action instanceof AlterTable.AddCheck add) {
            add(add);
        } else if (action instanceof AlterTable.AddForeignKey add) {
            add(add.key());
        } else if (action instanceof AlterTable.ValidateConstraint validate) {
            constraints.changeForeignKey(validate.name(), key -> key.withValidated(true));
            constraints.checks.replaceAll(
                    check -> validate.name().equals(check.name()) ? check.withTrusted(true) : check);
        } else if (action instanceof AlterTable.LoosenConstraint loosen) {
            constraints.foreignKeys.replaceAll(
                    key -> key.name() == null || loosen.name().equals(key.name()) ? key.withDeferrable(true) : key);
        } else if (action instanceof AlterTable.DisableTriggers) {
            disableTriggers(table);
        }
    }

    /** A partition's triggers check the keys of the tables that it is part of, and theirs are copied to it. */
    private void disableTriggers(TableDraft subject) {
        for (Relation kin : session.relations.all()) {
            TableDraft draft = (kin.contains(subject.relation) || subject.relation.contains(kin)) ? kin.draft() : null;
            if (draft != null) {
                kin.changed = true;
                draft.constraints.foreignKeys.replaceAll(key -> key.withEnforced(false));
                new IncomingForeignKeys(session, kin).change(key -> key.withEnforced(false));
            }
        }
    }

    private void add(CreateTable.Key written) {
        if (written.primary() && Lists.any(constraints.keys, key -> key.primary)) {
            throw session.error("table " + table.relation.name + " has two primary keys", written.at());
        }
        Constraints.Key key = new Constraints.Key(
                table.require(written.columns(), "this key", session), written.primary(), written.deferrable());
        String columns = String.join("_", Lists.map(key.names(), Name::text));
        key.guessed = written.name() == null;
        key.name = Objects.requireNonNullElse(
                written.name(),
                Name.of(table.relation.name.name().text() + (key.primary ? "_pkey" : "_" + columns + "_key")));
        key.passedOver = only ? List.copyOf(table.relation.partitions) : List.of();
        if (key.primary) {
            key.columns.forEach(column -> require(column, written.at()));
        }
        table.rows.check(key, session, written.at());
        constraints.keys.add(key);
        session.relations.nameIndex(key.name, table.relation);
    }

    private void adopt(AlterTable.AdoptIndex adopt) {
        for (Index index : List.copyOf(constraints.indexes)) {
            if (adopt.index().equals(index.name())
                    && Lists.all(index.keys(), key -> key.value() instanceof AttributeOperand)) {
                constraints.indexes.remove(index);
                add(new CreateTable.Key(
                        Objects.requireNonNullElse(adopt.name(), adopt.index()),
                        Lists.map(
                                index.keys(),
                                key -> new Expr.Reference(
                                        null,
                                        ((AttributeOperand) key.value())
                                                .column()
                                                .name(),
                                        adopt.at())),
                        adopt.primary(),
                        adopt.deferrable(),
                        adopt.at()));
            }
        }
    }

    /** Of one that cannot be translated, only the name is kept. */
    private void add(AlterTable.AddCheck written) {
        Name name = written.name();
        try {
            Check check = Check.of(DeepStack.restartable(() -> new IndexStatements(session)
                            .value(
                                    written.condition(),
                                    ExprTranslator.over(table.bare(), session.translation(), written.at()),
                                    written.at())))
                    .withTrusted(written.validated());
            constraints.checks.add(name == null ? check : check.withName(name));
        } catch (RelixException unreadable) {
            if (name != null) {
                constraints.others.add(name);
            }
        }
    }

    /** One that names an unknown column is passed over. */
    private void add(ForeignKey key) {
        if (Lists.all(key.columns(), column -> table.find(column, session.semantics) != null)) {
            Relation target = session.find(key.referencedTable());
            List<Name> columns = Lists.map(
                    key.columns(), column -> table.require(new Expr.Reference(null, column, at), session).name);
            constraints.foreignKeys.add(Constraints.like(
                    key, columns, target != null ? target.name : key.referencedTable(), key.referencedColumns()));
            session.relations.refer(table.relation, key.referencedTable(), session.path);
        }
    }

    private TableDraft.Attribute require(TableDraft.Attribute column, int place) {
        column.notNull = true;
        table.rows.check(column, session, place);
        return column;
    }

    private void relax(TableDraft draft, Name name) {
        TableDraft.Attribute column = draft.find(name, session.semantics);
        if (column != null) {
            column.notNull = false;
        }
        draft.relation.children().stream()
                .map(Relation::draft)
                .filter(Objects::nonNull)
                .forEach(child -> relax(child, name));
    }

    private void drop(AlterTable.DropConstraint drop) {
        List<TableDraft.Attribute> named = notNull(drop.name());
        // Another text does not tell what its constraints are called.
        boolean unknown = named.isEmpty() && constraints.drop(drop.name(), drop.ifExists()) && table.given != null;
        (unknown ? table.columns() : named).forEach(column -> relax(table, column.name));
        if (drop.cascades()) {
            new IncomingForeignKeys(session, table.relation).change(key -> null);
        }
    }

    /** The columns whose NOT NULL may have this name. PostgreSQL 18 gives each one, from names that may have changed since. */
    private List<TableDraft.Attribute> notNull(Name constraint) {
        String name = table.relation.name.name().text();
        List<TableDraft.Attribute> exact = table.columns().stream()
                .filter(column -> constraint.equals(
                        Objects.requireNonNullElse(column.constraint, Name.of(name + "_" + column.name + "_not_null"))))
                .toList();
        return exact.isEmpty() && constraint.text().contains("_not_null") ? table.columns() : exact;
    }
}
