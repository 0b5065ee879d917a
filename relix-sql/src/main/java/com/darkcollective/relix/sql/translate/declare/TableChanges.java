package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Applies to a table the elements of its CREATE TABLE, or the actions of an ALTER TABLE. */
final class TableChanges {
    private static final Pattern SERIAL = Pattern.compile("(small|big)?serial[248]?");

    private final Session session;
    private final TableDraft table;
    private final Relation relation;
    private final boolean only;
    private final int at;

    TableChanges(Session session, TableDraft table, boolean only, int at) {
        this.session = session;
        this.table = table;
        this.relation = table.relation;
        this.only = only;
        this.at = at;
    }

    /** Whether an action concerns only what no query needs. */
    static boolean isAnnotation(AlterTable.Action action) {
        return action instanceof AlterTable.AddForeignKey
                || action instanceof AlterTable.ValidateConstraint
                || action instanceof AlterTable.LoosenConstraint
                || action instanceof AlterTable.AddCheck
                || action instanceof AlterTable.OtherConstraint
                || action instanceof AlterTable.SetRowSecurity
                || action instanceof AlterTable.DisableTriggers;
    }

    /** Columns come before the constraints, which may name those that follow them. */
    void apply(List<AlterTable.Action> actions) {
        if (!Lists.all(actions, TableChanges::isAnnotation)) {
            session.change(relation, at);
        }
        relation.changed = true;
        List<AlterTable.Action> constraints = new ArrayList<>();
        for (AlterTable.Action action : actions) {
            if (action instanceof AlterTable.AddColumn add) {
                constraints.addAll(add(add));
            } else if (action instanceof AlterTable.DropConstraint) {
                new ConstraintChanges(session, table, only, at).apply(action);
            } else if (!changeColumn(action) && !changeFamily(action)) {
                constraints.add(action);
            }
        }
        constraints.forEach(new ConstraintChanges(session, table, only, at)::apply);
    }

    /** Gives the constraints that are yet to be added. */
    private List<AlterTable.Action> add(AlterTable.AddColumn add) {
        CreateTable.ColumnDefinition column = add.column();
        if (table.find(column.name(), session.semantics) != null) {
            if (relation.parents.isEmpty() && !add.ifAbsent()) {
                throw session.error("table " + relation.name + " has two columns named " + column.name(), column.at());
            }
            return List.of();
        }
        boolean serial = SERIAL.matcher(column.type().words()).matches();
        TableDraft.Attribute added =
                new TableDraft.Attribute(column.name(), session.type(column.type(), column.collation()), serial);
        if (!column.generated() && !serial) {
            added.defaultValue =
                    column.defaultValue() == null ? new Expr.Constant(null, column.at()) : column.defaultValue();
        }
        added.generated = column.generated();
        table.add(added);
        table.rows.addColumn(added, session, column.at());
        inChildren(new AlterTable.AddColumn(column, true, List.of()));
        return add.constraints();
    }

    private boolean changeColumn(AlterTable.Action action) {
        if (action instanceof AlterTable.Like like) {
            like(like);
        } else if (action instanceof AlterTable.DropColumn drop) {
            if (!drop.ifExists() || table.find(drop.column().name(), session.semantics) != null) {
                drop(table.require(drop.column(), session), drop.cascades());
            }
        } else if (action instanceof AlterTable.RenameColumn rename) {
            rename(table.require(rename.column(), session), rename.to());
            inChildren(action);
        } else if (action instanceof AlterTable.SetType set) {
            TableDraft.Attribute column = table.require(set.column(), session);
            Type type = session.type(set.type(), set.collation());
            if (!table.rows.areNone()) {
                table.rows.doubt("the type of " + column.name + " changes at " + session.source.at(at));
            }
            column.type = type;
            table.constraints.removeExpressionsOn(column.name);
            new ViewBodies(session)
                    .follow(relation, name -> name.equals(column.name) && isUnread(column) ? null : name, () -> {}, at);
            inChildren(action);
        } else if (action instanceof AlterTable.ChangeDefault change) {
            table.require(change.column(), session).defaultValue = null;
        } else if (action instanceof AlterTable.SetRowSecurity security) {
            relation.rowSecurity = security.on();
        } else if (action instanceof AlterTable.SetBarrier) {
            throw session.error(relation.name + " is not a view", at);
        } else {
            return false;
        }
        return true;
    }

    private boolean isUnread(TableDraft.Attribute column) {
        return relation.readers.stream()
                .noneMatch(reader -> new ViewBodies(session).reads(reader, relation, column.name));
    }

    private void like(AlterTable.Like like) {
        Relation model = session.require(like.model(), like.at());
        View view = model.view();
        if (view != null) {
            new ViewBodies(session)
                    .bound(view.body())
                    .heading()
                    .forEach(column -> table.add(new TableDraft.Attribute(
                            column.name(), column.type().declaredAs(null), false)));
            return;
        }
        TableDraft source = session.table(like.model(), like.at());
        for (TableDraft.Attribute column : List.copyOf(source.columns())) {
            TableDraft.Attribute copy = new TableDraft.Attribute(column.name, column.type, column.notNull);
            copy.constraint = column.constraint;
            copy.defaultValue = like.defaults() ? column.defaultValue : new Expr.Constant(null, like.at());
            table.add(copy);
        }
        if (like.checks()) {
            table.constraints.checks.addAll(source.constraints.checks);
        }
        for (Constraints.Key key : like.indexes() ? source.constraints.keys : List.<Constraints.Key>of()) {
            List<Expr.Reference> columns = Lists.map(key.names(), name -> new Expr.Reference(null, name, like.at()));
            new ConstraintChanges(session, table, false, at)
                    .apply(new CreateTable.Key(null, columns, key.primary, key.deferrable, like.at()));
        }
    }

    void drop(TableDraft.Attribute column, boolean cascades) {
        ViewBodies bodies = new ViewBodies(session);
        for (Relation reader : List.copyOf(relation.readers)) {
            if (cascades && bodies.reads(reader, relation, column.name)) {
                new RelationStatements(session).drop(reader, at);
            }
        }
        new IncomingForeignKeys(session, relation).change(key -> cascades ? null : key);
        bodies.follow(relation, name -> name.equals(column.name) ? null : name, () -> table.remove(column), at);
        if (!only) {
            // An heir keeps the column if it also declared it itself.
            List.copyOf(relation.heirs)
                    .forEach(heir ->
                            session.doubt(heir, "a column of its parent is dropped at " + session.source.at(at), at));
            inChildren(new AlterTable.DropColumn(new Expr.Reference(null, column.name, at), true, cascades));
        }
    }

    private void rename(TableDraft.Attribute column, Name to) {
        if (table.find(to, session.semantics) != null) {
            throw session.error("table " + relation.name + " has two columns named " + to, at);
        }
        Name before = column.name;
        UnaryOperator<Name> names = name -> name.equals(before) ? to : name;
        new IncomingForeignKeys(session, relation)
                .change(key -> Constraints.like(
                        key, key.columns(), key.referencedTable(), Lists.map(key.referencedColumns(), names)));
        new ViewBodies(session).follow(relation, names, () -> table.rename(column, to), at);
    }

    private void inChildren(AlterTable.Action action) {
        for (Relation child : relation.children()) {
            TableDraft draft = child.draft();
            if (draft != null) {
                new TableChanges(session, draft, false, at).apply(List.of(action));
            }
        }
    }

    private boolean changeFamily(AlterTable.Action action) {
        if (action instanceof AlterTable.Partition partition) {
            Relation child = session.require(partition.partition(), at);
            if (partition.joins()) {
                adopt(child, true);
            } else {
                relation.partitions.remove(child);
                child.parents.remove(relation);
            }
        } else if (action instanceof AlterTable.Parent parent) {
            TableDraft other = session.table(parent.parent(), at);
            if (parent.joins()) {
                new TableChanges(session, other, false, at).adopt(relation, false);
            } else {
                other.relation.heirs.remove(relation);
                relation.parents.remove(other.relation);
            }
        } else {
            return false;
        }
        return true;
    }

    /** An heir may have dropped a NOT NULL that it inherited, and a dump does not say so. */
    void inherit(TableDraft parent, boolean partition) {
        for (TableDraft.Attribute column : List.copyOf(parent.columns())) {
            if (table.find(column.name, session.semantics) == null) {
                table.add(new TableDraft.Attribute(column.name, column.type, partition && column.notNull));
            }
        }
        new TableChanges(session, parent, false, at).adopt(relation, partition);
    }

    /** Only the database knows in which table of a family a row is seen. */
    void adopt(Relation child, boolean partition) {
        TableDraft draft = child.draft();
        if (child.contains(relation)) {
            throw session.error("table " + relation.name + " would be a partition of itself", at);
        }
        if (partition
                && table.given != null
                && table.enforcesConstraints()
                && (draft == null || !draft.enforcesConstraints())) {
            // It may be a partition itself, of a table whose constraints would still be believed.
            doubtPossibleParents();
            throw session.translation().unsupported("a foreign partition of a table that another text declares", at);
        }
        session.change(relation, at);
        if (!table.rows.areNone() || (draft != null && !draft.rows.areNone())) {
            table.rows.doubt("it shares them with " + child.name);
        }
        (partition ? relation.partitions : relation.heirs).add(child);
        child.parents.add(relation);
    }

    /** A partition has the columns of its parent. */
    private void doubtPossibleParents() {
        Set<Name> names = Set.copyOf(Lists.map(table.columns(), column -> column.name));
        for (Relation other : session.relations.all()) {
            if (other.given instanceof Table given
                    && names.equals(Set.copyOf(Lists.map(given.columns(), TableColumn::name)))) {
                session.doubt(other, "it may gain a foreign partition at " + session.source.at(at), at);
            }
        }
    }
}
