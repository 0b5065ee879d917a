package com.darkcollective.relix.bench.report;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Each side's outcomes on one workload, by case. Where relix left work undone, its time enters no ratio. */
public record Results(Workload workload, Map<Side, Map<String, Outcome>> sides) {
    /** Whether relix finished every case, and did all the work. */
    public boolean isSound() {
        return of(Side.RELIX).values().stream().allMatch(Outcome::isComplete);
    }

    /** These results, and one more side's. */
    public Results with(Side side, Map<String, Outcome> outcomes) {
        Map<Side, Map<String, Outcome>> more = new HashMap<>(sides);
        more.put(side, outcomes);
        return new Results(workload, more);
    }

    public Map<String, Outcome> of(Side side) {
        return sides.getOrDefault(side, Map.of());
    }

    List<Side> peers() {
        return sides.keySet().stream().filter(Side::isPeer).sorted().toList();
    }

    /** The cases that can be compared, in order. */
    Map<String, Comparison> comparisons(Side peer) {
        Map<String, Comparison> comparisons = new LinkedHashMap<>();
        of(peer).forEach((name, theirs) -> relixCost(name).ifPresent(ours -> {
            if (theirs.cost() != null) {
                comparisons.put(name, new Comparison(ours, theirs.cost()));
            }
        }));
        return comparisons;
    }

    /** The geometric mean over the cases that can be compared. */
    Optional<Comparison> mean(Side peer) {
        Collection<Comparison> cases = comparisons(peer).values();
        return cases.isEmpty() ? Optional.empty() : Optional.of(Comparison.geometricMean(cases));
    }

    /** How many times longer relix takes on a shape that is ten times larger. */
    OptionalDouble growth() {
        Optional<Cost> large = relixCost(Shape.LARGE);
        Optional<Cost> huge = relixCost(Shape.HUGE);
        return large.isPresent() && huge.isPresent()
                ? OptionalDouble.of(huge.get().nanoseconds() / large.get().nanoseconds())
                : OptionalDouble.empty();
    }

    Optional<Cost> relixCost(String name) {
        return Optional.ofNullable(of(Side.RELIX).get(name))
                .filter(Outcome::isComplete)
                .map(Outcome::cost);
    }
}
