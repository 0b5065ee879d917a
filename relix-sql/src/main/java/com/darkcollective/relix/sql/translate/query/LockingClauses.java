package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.RowLocks;
import com.darkcollective.relix.ast.relation.LockNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The locking clauses of one SELECT, which it applies to the items of its FROM. */
final class LockingClauses {
    private final Translation translation;
    private final List<QueryExpr.Locking> clauses;
    private final Set<Expr.Reference> found = new HashSet<>();

    LockingClauses(Translation translation, List<QueryExpr.Locking> clauses) {
        this.translation = translation;
        this.clauses = clauses;
    }

    /** A table, a view, a WITH query or a subquery in FROM, under the clauses that apply to it. */
    RelNode applyTo(RelNode item, @Nullable Name name) {
        RelNode locked = item;
        for (QueryExpr.Locking clause : clauses) {
            List<Expr.Reference> naming = clause.tables().stream()
                    .filter(table -> translation.semantics.refersTo(table.name(), name))
                    .toList();
            if (clause.tables().isEmpty() || !naming.isEmpty()) {
                locked = RowLocks.apply(clause.lock(), locked, translation.source.at(clause.at()));
            }
            if (!(item instanceof WithReferenceNode)) {
                found.addAll(naming);
            }
        }
        return locked;
    }

    /** Refuses a lock on rows that are not those of tables. */
    void refuseIf(boolean present, String what) {
        if (present && !clauses.isEmpty()) {
            throw translation.error(
                    clauses.get(0).lock() + " cannot lock the rows of a query with " + what,
                    clauses.get(0).at());
        }
    }

    /** The sorted rows of the SELECT, locked. */
    RelNode over(RelNode rows) {
        if (clauses.isEmpty()) {
            return rows;
        }
        for (QueryExpr.Locking clause : clauses) {
            for (Expr.Reference table : clause.tables()) {
                if (!found.contains(table)) {
                    throw translation.error(
                            table.name() + " is no table, view or subquery of this FROM, so it cannot be locked",
                            table.at());
                }
            }
        }
        return new LockNode(rows, translation.source.at(clauses.get(0).at()));
    }
}
