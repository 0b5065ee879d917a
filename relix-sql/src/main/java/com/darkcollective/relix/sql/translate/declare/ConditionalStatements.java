package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.syntax.AlterTable;
import com.darkcollective.relix.sql.syntax.CreateTable;
import com.darkcollective.relix.sql.syntax.Definition;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.Statement;
import com.darkcollective.relix.sql.syntax.TableAnnotation;
import com.darkcollective.relix.sql.translate.scope.RelationKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to believe of a statement that may not have run. What takes a promise away is believed, and what makes
 * one is not. What makes a new thing is believed, since a query that names it fails if it is not there. Any other
 * change puts its table in doubt.
 */
record ConditionalStatements(Session session, DefinitionStatements definitions, SourceLocation place, int blockStart) {
    /** What to apply in the statement's place. */
    Statement resolve(Statement statement, Statement.Guard guard) {
        if (statement instanceof CreateTable table) {
            return ifNew(statement, table.name(), false, table.at());
        }
        if (statement instanceof Statement.CreateView view) {
            return ifNew(statement, view.name(), view.ifExists() == Statement.IfExists.REPLACE, view.at());
        }
        if (statement instanceof AlterTable alter) {
            return alter(alter, guard);
        }
        if (statement instanceof Statement.Defines defines) {
            return define(defines);
        }
        if (statement instanceof Statement.Drop drop) {
            return doubt(Statement.Reach.NAMED, drop.names(), drop.at());
        }
        if (statement instanceof Statement.Insert insert) {
            return doubt(Statement.Reach.ROWS, List.of(insert.table()), insert.at());
        }
        if (statement instanceof Statement.DropSchemas drop) {
            return doubt(drop.names(), drop.at());
        }
        if (statement instanceof Statement.RenameSchema rename) {
            return doubt(List.of(rename.schema()), rename.at());
        }
        return statement instanceof TableAnnotation.CreateIndex || statement instanceof Statement.SetPath
                ? new Statement.Inert()
                : statement;
    }

    /** Two branches of one block may each make the relation in their own way. */
    private Statement ifNew(Statement statement, RelationName name, boolean replaces, int at) {
        Relation holder = session.relations.at(session.path.placed(name));
        if (holder == null) {
            return statement;
        }
        return replaces || holder.born >= blockStart
                ? doubt(Statement.Reach.NAMED, List.of(name), at)
                : new Statement.Inert();
    }

    private Statement alter(AlterTable alter, Statement.Guard guard) {
        Relation relation = session.find(alter.table());
        TableDraft table = relation == null ? null : relation.draft();
        if (table == null) {
            return doubt(Statement.Reach.NAMED, List.of(alter.table()), alter.at());
        }
        List<AlterTable.Action> believed = new ArrayList<>();
        for (AlterTable.Action action : alter.actions()) {
            Expr.Reference column = changedColumn(action);
            if (action instanceof AlterTable.AddColumn add
                    && !has(table, add.column().name())) {
                if (!tests(
                                guard,
                                Statement.Guard.Test.ABSENT,
                                table,
                                add.column().name())
                        || alter.actions().size() > 1) {
                    return doubt(Statement.Reach.NAMED, List.of(alter.table()), alter.at());
                }
                believed.add(action);
            } else if (column != null && has(table, column.name())) {
                if (action instanceof AlterTable.SetType
                        || !tests(guard, Statement.Guard.Test.PRESENT, table, column.name())) {
                    return doubt(Statement.Reach.NAMED, List.of(alter.table()), alter.at());
                }
                believed.add(action);
            } else if (action instanceof AlterTable.Move || action instanceof AlterTable.Partition) {
                return doubt(Statement.Reach.NAMED, List.of(alter.table()), alter.at());
            } else if (action instanceof AlterTable.RenameConstraint rename) {
                believed.add(new AlterTable.DropConstraint(rename.name(), true, false));
            } else if (takesAway(action, table)) {
                believed.add(action);
            }
        }
        return believed.isEmpty()
                ? new Statement.Inert()
                : new AlterTable(alter.table(), believed, alter.only(), true, alter.at());
    }

    private static Expr.@Nullable Reference changedColumn(AlterTable.Action action) {
        if (action instanceof AlterTable.DropColumn drop) {
            return drop.column();
        }
        return action instanceof AlterTable.RenameColumn rename
                ? rename.column()
                : action instanceof AlterTable.SetType set ? set.column() : null;
    }

    private boolean takesAway(AlterTable.Action action, TableDraft table) {
        return action instanceof AlterTable.DropConstraint
                || action instanceof AlterTable.DropAnyConstraint
                || action instanceof AlterTable.LoosenConstraint
                || action instanceof AlterTable.DisableTriggers
                || (action instanceof AlterTable.SetRowSecurity security && security.on())
                || (action instanceof AlterTable.DropNotNull drop
                        && has(table, drop.column().name()))
                || (action instanceof AlterTable.ChangeDefault change
                        && has(table, change.column().name()))
                || (action instanceof AlterTable.Parent parent && parent.joins());
    }

    private boolean has(TableDraft table, Name column) {
        return table.find(column, session.semantics) != null;
    }

    /** Whether a condition asks of this column, and of nothing else. */
    private boolean tests(Statement.Guard guard, Statement.Guard.Test test, TableDraft table, Name column) {
        RelationKey key = session.relations.key(table.relation.name);
        List<String> own = List.of(key.schema(), key.name(), key.schema() + "." + key.name(), column.text());
        return guard.test() == test
                && (guard.names().isEmpty()
                        || (guard.names().contains(column.text()) && own.containsAll(guard.names())));
    }

    private Statement define(Statement.Defines statement) {
        Definition definition = statement.definition();
        if (definition instanceof Definition.CreateFunction made) {
            boolean replaces =
                    !session.routines.declared(made.name().name().text()).isEmpty();
            return new Statement.Defines(
                    new Definition.CreateFunction(
                            made.name(),
                            made.parameters(),
                            made.result(),
                            made.returnsSet(),
                            made.procedure(),
                            replaces ? List.of() : made.options(),
                            made.body()),
                    statement.at());
        }
        if (definition instanceof Definition.AlterFunction alter) {
            List<Definition.Option> least =
                    List.of(Definition.Option.VOLATILE, Definition.Option.CALLED, Definition.Option.NOT_LEAKPROOF);
            return new Statement.Defines(new Definition.AlterFunction(alter.target(), least), statement.at());
        }
        RelationName made = definition instanceof Definition.CreateEnum type
                ? type.name()
                : definition instanceof Definition.CreateRecord type
                        ? type.name()
                        : definition instanceof Definition.CreateDomain type ? type.name() : null;
        if (made != null && definitions.types().find(session.path.placed(made)) != null) {
            return new Statement.Inert();
        }
        List<RelationName> changed = new ArrayList<>();
        if (definition instanceof Definition.Remove remove && !remove.cascades()) {
            return new Statement.Inert();
        } else if (definition instanceof Definition.Remove remove) {
            remove.targets().forEach(target -> changed.add(target.name()));
        } else if (definition instanceof Definition.Move move) {
            changed.add(move.target().name());
        } else if (definition instanceof Definition.AlterRecord alter) {
            changed.add(alter.type());
        }
        for (RelationName type : changed) {
            definitions.columnsOf(
                    type,
                    (table, column) -> session.doubt(
                            table.relation,
                            "the statement at " + place + " may have changed the type of " + column.name,
                            statement.at()));
        }
        return statement;
    }

    private Statement doubt(List<Name> schemas, int at) {
        RelationStatements relations = new RelationStatements(session);
        List<RelationName> names = schemas.stream()
                .flatMap(schema -> relations.inSchema(schema).stream())
                .map(relation -> relation.name)
                .toList();
        return doubt(Statement.Reach.NAMED, names, at);
    }

    private Statement doubt(Statement.Reach reach, List<RelationName> names, int at) {
        return new Statement.Unfollowed(
                new SyntaxException("it runs only under a condition", place), true, reach, names, at);
    }
}
