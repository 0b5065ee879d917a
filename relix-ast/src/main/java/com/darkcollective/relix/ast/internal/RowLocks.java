package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.LockNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RowLock;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.function.Supplier;

/** Applies a locking clause to a relation in FROM, as PostgreSQL does: to every table in it, but to no WITH query or subquery. */
public final class RowLocks {
    private final RowLock lock;
    private final SourceLocation clause;

    /** Whether a scan has been given the lock that no LOCK ROWS takes yet. */
    private boolean untaken;

    private RowLocks(RowLock lock, SourceLocation clause) {
        this.lock = lock;
        this.clause = clause;
    }

    /** The relation, with the lock on its scans. A LOCK ROWS above must take it. */
    public static RelNode apply(RowLock lock, RelNode relation, SourceLocation clause) {
        return new RowLocks(lock, clause).mark(relation);
    }

    private RelNode mark(RelNode node) {
        return switch (node.kind()) {
            case RELATION -> {
                untaken = true;
                yield ((RelationNode) node)
                        .withOptions(((RelationNode) node).options().locked(lock));
            }
            case VIEW -> {
                untaken = true;
                yield ((ViewNode) node).locked(lock);
            }
            case WITH -> ((WithNode) node).withInputs(((WithNode) node).definition(), mark(((WithNode) node).body()));
            // A subquery that is not merged into its reader locks its own rows, after its sort and before its limit.
            case LIMIT, LIMIT_WITH_TIES, BARRIER -> node.mapChildren(input -> taken(() -> mark(input)));
            case SORT -> taken(() -> beneathALock(node));
            case PROJECTION ->
                Lists.any(node.expressions(), value -> value.isBound() && value.isVolatile())
                        ? taken(() -> node.mapChildren(this::mark))
                        : node.mapChildren(this::mark);
            case LOCK -> {
                boolean before = untaken;
                RelNode marked = node.mapChildren(this::beneathALock);
                untaken = before;
                yield marked;
            }
            case AGGREGATION -> throw refused("GROUP BY or an aggregate");
            case WINDOW -> throw refused("a window function");
            case DISTINCT, DISTINCT_ON -> throw refused("DISTINCT");
            default -> {
                if (node instanceof SetOperationNode || node instanceof RecursionNode) {
                    throw refused("a set operation");
                }
                yield node.mapChildren(this::mark);
            }
        };
    }

    /** The sort and the select list of a query whose own LOCK ROWS is above them. */
    private RelNode beneathALock(RelNode node) {
        return node.kind() == Kind.SORT || node.kind() == Kind.PROJECTION
                ? node.mapChildren(node.kind() == Kind.SORT ? this::beneathALock : this::mark)
                : mark(node);
    }

    private RelNode taken(Supplier<RelNode> marking) {
        boolean before = untaken;
        untaken = false;
        RelNode marked = marking.get();
        RelNode taken = untaken ? new LockNode(marked, clause) : marked;
        untaken = before;
        return taken;
    }

    private RelixException refused(String what) {
        return new RelixException(lock + " cannot lock the rows of a query with " + what, clause);
    }
}
