package com.darkcollective.relix.optimizer.internal.reorder;

/** The cheapest join found for each set of inputs: a hash table with open addressing, whose slots move when it grows. */
final class PlanTable {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private long[] sets = new long[64];

    /** One side of the join. The other is the rest of the set. */
    private long[] sides = new long[64];

    /** The rows that the joins beneath it produce, and its own. An input has neither. */
    private double[] beneath = new double[64], rows = new double[64];

    private int size;

    /** Where a set is, or else where it would go. */
    private int slotOf(long set) {
        int last = sets.length - 1;
        int slot = (int) ((set * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(last));
        while (sets[slot] != set && sets[slot] != 0) {
            slot = (slot + 1) & last;
        }
        return slot;
    }

    /** The rows that a set's joins produce, or NaN if it has no plan. */
    double cost(long set) {
        int slot = slotOf(set);
        return sets[slot] == 0 ? Double.NaN : beneath[slot] + rows[slot];
    }

    /** Keeps the cheaper of two plans for a set, and the earlier of equals. False if the set has none yet. */
    boolean improve(long set, long side, double cost) {
        int slot = slotOf(set);
        if (sets[slot] != 0 && cost < beneath[slot]) {
            beneath[slot] = cost;
            sides[slot] = side;
        }
        return sets[slot] != 0;
    }

    void add(long set, long side, double cost, double ownRows) {
        int slot = slotOf(set);
        sets[slot] = set;
        sides[slot] = side;
        beneath[slot] = cost;
        rows[slot] = ownRows;
        if (2 * ++size > sets.length) {
            grow();
        }
    }

    private void grow() {
        long[] oldSets = sets, oldSides = sides;
        double[] oldBeneath = beneath, oldRows = rows;
        int capacity = 4 * sets.length;
        sets = new long[capacity];
        sides = new long[capacity];
        beneath = new double[capacity];
        rows = new double[capacity];
        size = 0;
        for (int i = 0; i < oldSets.length; i++) {
            if (oldSets[i] != 0) {
                add(oldSets[i], oldSides[i], oldBeneath[i], oldRows[i]);
            }
        }
    }

    JoinTree tree(long set) {
        long side = sides[slotOf(set)];
        return side == 0 ? new JoinTree.Input(Subsets.first(set)) : new JoinTree.Join(tree(side), tree(set & ~side));
    }
}
