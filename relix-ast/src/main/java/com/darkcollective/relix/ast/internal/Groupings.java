package com.darkcollective.relix.ast.internal;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.operand.AggregateCall;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** GROUPING stands among the aggregates of a γ, but reads no rows: it names keys by position. */
public final class Groupings {
    private Groupings() {}

    public static boolean isGrouping(Operand operand) {
        return operand instanceof AggregateCall call && !call.keys().isEmpty();
    }

    /** The positions of all the items that are this expression. */
    public static List<Integer> positionsOf(Operand key, List<Operand> items) {
        return IntStream.range(0, items.size())
                .filter(i -> items.get(i).equals(key))
                .boxed()
                .toList();
    }

    /** A call that names its keys by their expressions, as one that names them by position. */
    public static AggregateCall byPosition(AggregateCall call, List<Operand> items) {
        return call.withKeys(Lists.map(call.arguments(), key -> positionsOf(key, items)));
    }

    /** Its value in the rows of a grouping set. */
    public static long valueIn(AggregateCall call, List<Integer> set) {
        long bits = 0;
        for (List<Integer> keys : call.keys()) {
            bits = 2 * bits + (Collections.disjoint(keys, set) ? 1 : 0);
        }
        return bits;
    }

    /** Lists of positions, after the items that are not {@code kept} have gone. */
    public static List<List<Integer>> renumbered(List<List<Integer>> lists, BitSet kept) {
        return Lists.map(
                lists, list -> Lists.map(list, position -> kept.get(0, position).cardinality()));
    }
}
