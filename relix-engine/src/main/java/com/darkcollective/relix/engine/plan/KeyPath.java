package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.List;

/**
 * A semi-join that cannot change the answer, whatever the tables hold: a scan needs only the rows that match some row
 * of {@code keys}. So such paths can be applied one after another.
 *
 * @param columns the scan's columns, one for each of {@code keys}
 * @param suppliers the scans in {@code keys}
 * @param cannotFail whether nothing can fail on the rows that it would drop, before the query drops them. Only then may
 *     other tables be reduced as if it had been applied.
 */
record KeyPath(
        RelationNode target,
        List<Column> columns,
        RelNode keys,
        List<RelationNode> suppliers,
        Match match,
        boolean cannotFail) {
    /** What a NULL matches. */
    enum Match {
        /** {@code a = b}: nothing. */
        EQUAL,
        /** {@code a IS NOT DISTINCT FROM b}: another NULL. */
        NULL_SAFE,
        /** {@code (a = b) IS NOT FALSE}, as in NOT IN: everything. */
        NULL_AWARE
    }

    KeyPath(RelationNode target, List<Column> columns, RelNode keys, Match match, boolean cannotFail) {
        this(target, columns, keys, Lineage.scans(keys), match, cannotFail);
    }

    /** Whether the keys that the target hands on can be reduced by it. */
    boolean chains() {
        return cannotFail && match == Match.EQUAL;
    }
}
