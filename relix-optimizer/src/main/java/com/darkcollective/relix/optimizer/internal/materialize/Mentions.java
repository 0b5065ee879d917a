package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.List;

/** The columns of a scan that are read outside aggregates, and by each family of them, as bits. Past 64, columns share bits. */
record Mentions(long plain, long sums, long least, long greatest, long others) {
    static final Mentions ALL = new Mentions(-1, -1, -1, -1, -1);

    static Mentions of(RelationNode scan, List<Operand> expressions, java.util.function.Predicate<Column> counts) {
        long[] bits = new long[5];
        for (Operand expression : expressions) {
            int family = expression instanceof AggregateCall call ? family(call) : 0;
            for (Column column : expression.freeColumns()) {
                if (counts.test(column) && scan.declaredColumns().contains(column)) {
                    bits[family] |= 1L << scan.table().positionOf(column.name());
                }
            }
        }
        return new Mentions(bits[0], bits[1], bits[2], bits[3], bits[4]);
    }

    private static int family(AggregateCall call) {
        if (call.is(Aggregates.SUM) || call.is(Aggregates.AVG)) {
            return 1;
        }
        return call.is(Aggregates.MIN) ? 2 : call.is(Aggregates.MAX) ? 3 : 4;
    }

    /** Whether a view that has these may give what a query reads. */
    boolean cover(Mentions query) {
        long lacking = query.plain
                | (query.sums & ~sums)
                | (query.least & ~least)
                | (query.greatest & ~greatest)
                | (query.others & ~others);
        return (lacking & ~plain) == 0;
    }
}
