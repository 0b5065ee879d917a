package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.JoinNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adjacent joins of any kind, taken apart, with their inputs numbered from left to right. */
final class Region {
    private final List<RelNode> inputs = new ArrayList<>();
    private final List<WrittenJoin> joins = new ArrayList<>();
    private final Map<Column, Integer> owners = new HashMap<>();
    private final JoinTree written;
    private final boolean isInner;

    /** {@code belongs} says which joins may be reordered, and accepts nothing else. */
    Region(RelNode top, java.util.function.Predicate<RelNode> belongs) {
        written = collect(top, belongs);
        isInner = Lists.all(joins, WrittenJoin::isInner);
    }

    private JoinTree collect(RelNode node, java.util.function.Predicate<RelNode> belongs) {
        int from = inputs.size();
        if (!belongs.test(node)) {
            inputs.add(node);
            return new JoinTree.Input(from);
        }
        JoinNode join = (JoinNode) node;
        JoinTree left = collect(WrittenJoin.leftOf(join), belongs);
        int split = inputs.size();
        JoinTree right = collect(WrittenJoin.rightOf(join), belongs);
        joins.add(new WrittenJoin(join, from, split, inputs.size()));
        return new JoinTree.Join(left, right);
    }

    List<RelNode> inputs() {
        return inputs;
    }

    int size() {
        return inputs.size();
    }

    /** Each comes after those beneath it. */
    List<WrittenJoin> joins() {
        return joins;
    }

    JoinTree written() {
        return written;
    }

    boolean isInner() {
        return isInner;
    }

    /** The input that has a column, or -1 for a column of an enclosing query. */
    int ownerOf(Column column) {
        if (owners.isEmpty()) {
            for (int i = 0; i < inputs.size(); i++) {
                for (Column owned : inputs.get(i).heading()) {
                    owners.put(owned, i);
                }
            }
        }
        return owners.getOrDefault(column, -1);
    }

    BitSet inputsReadBy(Predicate condition) {
        BitSet read = new BitSet();
        FreeColumns.forEach(condition, column -> {
            int owner = ownerOf(column);
            if (owner >= 0) {
                read.set(owner);
            }
        });
        return read;
    }

    /** The lowest join that has all of two or more inputs beneath it. */
    WrittenJoin lowestOver(BitSet some) {
        int first = some.nextSetBit(0);
        int lowest = 0;
        while (first < joins.get(lowest).from()
                || some.length() > joins.get(lowest).to()) {
            lowest++;
        }
        return joins.get(lowest);
    }
}
