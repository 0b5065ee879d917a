package com.darkcollective.relix.analysis.estimate;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Columns of several inputs that a join makes equal. Each after the first filters once, however many conjuncts say so. */
final class EqualColumns {
    /** Up to this many columns, the match of each subset is worked out in full, and kept. */
    private static final int FEW = 8;

    private final int[] inputs;
    private final long mask;
    private final List<ColumnEstimate> columns;
    private final @Nullable Match[] matches;

    /** By subset, or if there are too many, by column: that of its match with the last. NaN until it is needed. */
    private final double[] logs;

    /** The columns come from the widest domain to the narrowest. */
    EqualColumns(int[] inputs, List<ColumnEstimate> columns) {
        this.inputs = inputs;
        this.mask = JoinModel.maskOf(inputs);
        this.columns = columns;
        this.matches = new Match[inputs.length <= FEW ? 1 << inputs.length : 0];
        this.logs = new double[inputs.length <= FEW ? matches.length : inputs.length];
        Arrays.fill(logs, Double.NaN);
    }

    double logSelectivity(long subset) {
        return (subset & mask) == 0 ? 0 : logSelectivity(input -> (subset >>> input & 1) != 0);
    }

    double logSelectivity(IntPredicate isPresent) {
        if (inputs.length > FEW) {
            return byContainment(isPresent);
        }
        int members = 0;
        for (int i = 0; i < inputs.length; i++) {
            members |= isPresent.test(inputs[i]) ? 1 << i : 0;
        }
        if (Integer.bitCount(members) < 2) {
            return 0;
        }
        if (Double.isNaN(logs[members])) {
            logs[members] = JoinModel.logOf(matchOf(members).selectivity());
        }
        return logs[members];
    }

    private Match matchOf(int members) {
        Match match = matches[members];
        if (match == null) {
            int last = Integer.highestOneBit(members);
            ColumnEstimate column = columns.get(Integer.numberOfTrailingZeros(last));
            if (members == last) {
                match = new Match(1, column);
            } else {
                Match others = matchOf(members - last);
                Match added = Match.of(others.both(), column);
                match = new Match(others.selectivity() * added.selectivity(), added.both());
            }
            matches[members] = match;
        }
        return match;
    }

    /** The values of the narrowest column are taken to be among those of each other. */
    private double byContainment(IntPredicate isPresent) {
        double sum = 0;
        double narrowest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < inputs.length; i++) {
            if (isPresent.test(inputs[i])) {
                if (Double.isNaN(logs[i])) {
                    ColumnEstimate narrow = columns.get(columns.size() - 1);
                    logs[i] = JoinModel.logOf(Match.of(columns.get(i), narrow).selectivity());
                }
                sum += logs[i];
                narrowest = Math.max(narrowest, logs[i]);
            }
        }
        return sum == 0 ? 0 : sum - narrowest;
    }
}
