package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of the inner join of any subset of some inputs, which is the same in whatever order they are joined. Each
 * figure is finite and at least 1. Not safe to share between threads.
 */
public final class JoinEstimates {
    private final PropertyDeriver properties;
    private final RowEstimator supplied;
    private final List<RelNode> inputs;
    private final List<Predicate> conjuncts;
    private final List<BitSet> reads = new ArrayList<>();
    private final double[] rows;

    JoinEstimates(PropertyDeriver properties, RowEstimator supplied, List<RelNode> inputs, List<Predicate> conjuncts) {
        this.properties = properties;
        this.supplied = supplied;
        this.inputs = inputs;
        this.conjuncts = conjuncts;
        this.rows = inputs.stream().mapToDouble(properties::expectedRows).toArray();
        Map<Column, Integer> owners = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            for (Column column : inputs.get(i).heading()) {
                owners.put(column, i);
            }
        }
        for (Predicate conjunct : conjuncts) {
            BitSet read = new BitSet();
            FreeColumns.forEach(conjunct, column -> {
                Integer owner = owners.get(column);
                if (owner != null) {
                    read.set(owner);
                }
            });
            reads.add(read);
        }
    }

    /** The rows of one input, after the conjuncts that read only it. */
    public double rowsOfInput(int input) {
        BitSet one = new BitSet();
        one.set(input);
        return rows(one);
    }

    /** The rows of the inputs whose bits are set, of the first 64, under each conjunct that reads no other input. */
    public double rows(long subset) {
        return rows(BitSet.valueOf(new long[] {subset}));
    }

    /** The same, of any number of inputs. */
    public double rows(BitSet subset) {
        double product = 1;
        List<Predicate> within = new ArrayList<>();
        for (int i = 0; i < conjuncts.size(); i++) {
            if (reads.get(i).stream().allMatch(subset::get)) {
                within.add(conjuncts.get(i));
                product *= selectivity(i);
            }
        }
        double guess = subset.stream().mapToDouble(i -> rows[i]).reduce(product, (a, b) -> a * b);
        return Math.max(
                1,
                supplied.rows(subset.stream().mapToObj(inputs::get).toList(), within)
                        .orElse(guess));
    }

    /** The share of the combinations of the inputs that it reads which one conjunct keeps. It is 1 if it reads only one. */
    public double selectivity(int conjunct) {
        BitSet read = reads.get(conjunct);
        return read.cardinality() < 2
                ? 1
                : 1 / read.stream().mapToDouble(i -> rows[i]).max().orElse(1);
    }

    /** Whether every input's size rests on statistics or on supplied estimates. */
    public boolean isMeasured() {
        return inputs.stream().allMatch(properties::isMeasured);
    }
}
