package com.darkcollective.relix.bench.report;

import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.Shape;
import com.darkcollective.relix.bench.workload.Workload;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each side's outcomes on one workload, by case. Where relix left work undone, its time enters no ratio. */
public record Results(Workload workload, Map<Side, Map<String, Outcome>> sides) {
    /** Whether relix finished every case, and did all the work. */
    public boolean isSound() {
        return of(Side.RELIX).values().stream().allMatch(Outcome::isComplete);
    }

    Map<String, Outcome> of(Side side) {
        return sides.getOrDefault(side, Map.of());
    }

    List<Side> peers() {
        return sides.keySet().stream().filter(Side::isPeer).sorted().toList();
    }

    /** The cases that can be compared, in order. */
    Map<String, Comparison> comparisons(Side peer) {
        Map<String, Comparison> comparisons = new LinkedHashMap<>();
        of(peer).forEach((name, theirs) -> relixRounds(name).ifPresent(ours -> {
            if (!theirs.rounds().isEmpty()) {
                comparisons.put(name, new Comparison(ours, theirs.rounds()));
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
    Optional<Spread> growth() {
        return relixRounds(Shape.LARGE)
                .flatMap(large -> relixRounds(Shape.HUGE).map(huge -> new Comparison(large, huge).timeRatio()));
    }

    Optional<List<Cost>> relixRounds(String name) {
        return Optional.ofNullable(of(Side.RELIX).get(name))
                .filter(Outcome::isComplete)
                .map(Outcome::rounds);
    }
}
