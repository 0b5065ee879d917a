package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the inner join of any subset of some inputs. It is a product, of a factor for each input, for each class of
 * equal columns and for each other conjunct, so it does not depend on the order of the joins. The factors are logarithms.
 */
public final class JoinModel {
    /** What holds wherever all of some inputs are. {@code mask} has the first 64 of them. */
    private record Factor(List<Integer> inputs, long mask, double log) {
        static Factor of(int[] inputs, double share) {
            return new Factor(Arrays.stream(inputs).boxed().toList(), maskOf(inputs), logOf(share));
        }

        boolean isWithin(BitSet subset) {
            return Lists.all(inputs, subset::get);
        }
    }

    /** A composite key counts once for each input that it joins to an earlier one: that is its {@code slot}. */
    private record Correction(Factor factor, int slot) {}

    private static final double LEAST_SHARE = 1e-60;

    private final List<RelNode> inputs;
    private final List<Predicate> conjuncts;
    private final RowEstimation.@Nullable Supplied supplied;
    private final boolean isMeasured;
    private final Map<Column, Integer> owners = new HashMap<>();
    private final int[][] reads;
    private final double[] logRows;
    private final double[] selectivities;
    private final Estimate columns;
    private final List<List<Column>> members = new ArrayList<>();
    private final List<EqualColumns> classes = new ArrayList<>();
    private final List<Factor> factors = new ArrayList<>();
    private final List<Correction> corrections = new ArrayList<>();

    JoinModel(
            List<RelNode> inputs,
            List<Estimate> estimates,
            List<Predicate> conjuncts,
            Selectivity selectivity,
            RowEstimation.@Nullable Supplied supplied) {
        this.inputs = inputs;
        this.conjuncts = conjuncts;
        this.supplied = supplied;
        this.isMeasured = Lists.all(estimates, Estimate::isMeasured);
        this.reads = new int[conjuncts.size()][];
        this.logRows = new double[inputs.size()];
        this.selectivities = new double[conjuncts.size()];
        Arrays.fill(selectivities, 1);
        Estimate all = filtered(estimates, selectivity);
        this.columns = all;
        Map<Equality, Integer> equalities = new LinkedHashMap<>();
        for (int i = 0; i < conjuncts.size(); i++) {
            if (reads[i].length > 1) {
                Equality equality = Equality.of(conjuncts.get(i), all);
                if (equality != null) {
                    equalities.putIfAbsent(equality, i);
                } else {
                    selectivities[i] = Math.max(LEAST_SHARE, selectivity.of(conjuncts.get(i), all));
                    factors.add(Factor.of(reads[i], selectivities[i]));
                }
            }
        }
        equate(equalities, all);
    }

    /** Applies to each input the conjuncts that read only it, and gives the columns of all. */
    private Estimate filtered(List<Estimate> estimates, Selectivity selectivity) {
        List<List<Predicate>> local = new ArrayList<>();
        for (RelNode input : inputs) {
            input.heading().forEach(column -> owners.put(column, local.size()));
            local.add(new ArrayList<>());
        }
        for (int i = 0; i < conjuncts.size(); i++) {
            reads[i] = conjuncts.get(i).freeColumns().stream()
                    .filter(owners::containsKey)
                    .mapToInt(this::ownerOf)
                    .distinct()
                    .toArray();
            if (reads[i].length == 1) {
                local.get(reads[i][0]).add(conjuncts.get(i));
            }
        }
        ColumnEstimates all = ColumnEstimates.NONE;
        double most = 1;
        for (int i = 0; i < inputs.size(); i++) {
            Estimate passed = selectivity.filter(estimates.get(i), local.get(i)).rows();
            logRows[i] = Math.log(passed.rows());
            most = Math.max(most, passed.rows());
            all = all.and(passed.columns());
        }
        return new Estimate(most, most, isMeasured, all);
    }

    private int ownerOf(Column column) {
        return Objects.requireNonNull(owners.get(column));
    }

    private void equate(Map<Equality, Integer> equalities, Estimate all) {
        ColumnEstimates united = all.columns();
        Map<Column, Column> equated = new LinkedHashMap<>();
        for (Map.Entry<Equality, Integer> each : equalities.entrySet()) {
            Column first = each.getKey().first();
            Column second = each.getKey().second();
            equated.putIfAbsent(all.columns().representative(first), first);
            equated.putIfAbsent(all.columns().representative(second), second);
            if (united.representative(first) != united.representative(second)) {
                Match match = Match.of(all.of(first), all.of(second));
                selectivities[each.getValue()] = Math.max(LEAST_SHARE, match.selectivity());
                united = united.equating(first, second, match.both());
            }
        }
        Map<Column, List<Column>> byClass = new LinkedHashMap<>();
        for (Column member : equated.values()) {
            byClass.computeIfAbsent(united.representative(member), root -> new ArrayList<>())
                    .add(member);
        }
        for (List<Column> equal : byClass.values()) {
            // The widest comes first, as the key that the others refer to.
            equal.sort(Comparator.comparingDouble(
                            (Column column) -> -all.of(column).domain())
                    .thenComparingInt(Column::id));
            members.add(equal);
            classes.add(new EqualColumns(equal.stream().mapToInt(this::ownerOf).toArray(), Lists.map(equal, all::of)));
        }
        Map<List<Object>, Integer> slots = new HashMap<>();
        for (CompositeKey key : CompositeKey.among(List.copyOf(equalities.keySet()), all)) {
            Equality part = key.parts().get(0);
            int[] pair = {ownerOf(part.first()), ownerOf(part.second())};
            Set<Column> equal = key.classesIn(united);
            int slot = slots.computeIfAbsent(List.of(Math.max(pair[0], pair[1]), equal), added -> slots.size());
            corrections.add(new Correction(Factor.of(pair, key.correction()), slot));
            Integer position = equalities.getOrDefault(part, equalities.get(part.mirrored()));
            if (position != null && selectivities[position] < 1) {
                selectivities[position] *= key.correction();
            }
        }
        corrections.sort(Comparator.comparingInt(Correction::slot));
    }

    public double rows(long subset) {
        if (supplied != null || inputs.size() > Long.SIZE) {
            return rows(BitSet.valueOf(new long[] {subset}));
        }
        double log = 0;
        for (long rest = subset; rest != 0; rest &= rest - 1) {
            log += logRows[Long.numberOfTrailingZeros(rest)];
        }
        for (int i = 0; i < classes.size(); i++) {
            log += classes.get(i).logSelectivity(subset);
        }
        return finished(log, factor -> (factor.mask & ~subset) == 0);
    }

    public double rows(BitSet subset) {
        double given = supplied == null ? -1 : ask(supplied, subset).orElse(-1);
        if (given >= 0) {
            return given < 1 ? given : Figures.count(given);
        }
        double log = 0;
        for (int i = subset.nextSetBit(0); i >= 0; i = subset.nextSetBit(i + 1)) {
            log += logRows[i];
        }
        IntPredicate isPresent = subset::get;
        for (EqualColumns equal : classes) {
            log += equal.logSelectivity(isPresent);
        }
        return finished(log, factor -> factor.isWithin(subset));
    }

    public double rowsOfInput(int input) {
        BitSet one = new BitSet();
        one.set(input);
        return supplied == null ? Figures.count(Math.exp(logRows[input])) : rows(one);
    }

    private double finished(double sofar, java.util.function.Predicate<Factor> applies) {
        double log = sofar;
        for (int i = 0; i < factors.size(); i++) {
            log += applies.test(factors.get(i)) ? factors.get(i).log : 0;
        }
        for (int i = 0, filled = -1; i < corrections.size(); i++) {
            Correction correction = corrections.get(i);
            if (correction.slot != filled && applies.test(correction.factor)) {
                filled = correction.slot;
                log += correction.factor.log;
            }
        }
        return Figures.count(Math.exp(log));
    }

    private OptionalDouble ask(RowEstimation.Supplied estimator, BitSet subset) {
        List<Predicate> within = new ArrayList<>();
        for (int i = 0; i < reads.length; i++) {
            if (reads[i].length > 0 && Arrays.stream(reads[i]).allMatch(subset::get)) {
                within.add(conjuncts.get(i));
            }
        }
        addImplied(within, subset);
        return estimator.rows(subset.stream().mapToObj(inputs::get).toList(), within);
    }

    /** Adds the equalities that the written ones imply by way of an input that is absent. */
    private void addImplied(List<Predicate> conditions, BitSet subset) {
        ColumnEstimates united = columns.columns();
        for (Predicate condition : conditions) {
            Equality written = Equality.of(condition, columns);
            united = written == null ? united : written.recordedIn(united);
        }
        for (List<Column> equal : members) {
            List<Column> present =
                    equal.stream().filter(column -> subset.get(ownerOf(column))).toList();
            for (int i = 1; i < present.size(); i++) {
                Equality implied = new Equality(present.get(0), present.get(i));
                if (!implied.holdsIn(united)) {
                    conditions.add(implied.asPredicate());
                    united = implied.recordedIn(united);
                }
            }
        }
    }

    public double selectivity(int conjunct) {
        return Math.min(1, selectivities[conjunct]);
    }

    public boolean isMeasured() {
        return isMeasured;
    }

    static long maskOf(int[] inputs) {
        return Arrays.stream(inputs).mapToLong(input -> 1L << input).reduce(0, (a, b) -> a | b);
    }

    static double logOf(double share) {
        return Math.log(Math.max(LEAST_SHARE, share));
    }
}
