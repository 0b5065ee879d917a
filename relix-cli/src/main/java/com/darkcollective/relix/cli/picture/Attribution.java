package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.RuleFiring;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Shares out what a step changed among its firings, of which the trace has only the place in the query. A firing has the
 * boxes that hold its place, and those in which the parts of its subject came to be. Every other box with a mark goes to
 * the firing that has its partner, or else to the nearest, first by way of other changes. Of several, the narrowest wins,
 * and then the last.
 */
final class Attribution {
    private record Credit(String code, Place place) {
        static Credit of(RuleFiring firing) {
            return new Credit(firing.code(), Place.of(firing.location()));
        }
    }

    private final Change change;
    private final Map<Credit, Set<Integer>> boxes = new LinkedHashMap<>();
    private final Map<Integer, Set<Integer>> owners = new LinkedHashMap<>();
    private final Map<Credit, Footprint> footprints = new HashMap<>();

    Attribution(Change change, List<RuleFiring> firings) {
        this.change = change;
        firings.forEach(firing -> boxes.computeIfAbsent(Credit.of(firing), this::claims));
        for (Set<Integer> claimed : boxes.values()) {
            claimed.forEach(box ->
                    owners.merge(box, claimed, (earlier, later) -> earlier.size() < later.size() ? earlier : later));
        }
        if (owners.isEmpty()) {
            boxes.values().stream().limit(1).forEach(first -> give(0, first));
        }
        List<List<Integer>> neighbours = change.neighbours();
        spread(neighbours, (box, next) -> change.isMarked(box) && change.isAfter(box) != change.isAfter(next));
        spread(neighbours, (box, next) -> change.isMarked(next));
        spread(neighbours, (box, next) -> true);
        boxes.forEach((credit, claimed) -> footprints.put(credit, Footprint.of(claimed, change)));
    }

    Footprint of(RuleFiring firing) {
        return Objects.requireNonNull(footprints.get(Credit.of(firing)));
    }

    private Set<Integer> claims(Credit credit) {
        Place place = credit.place();
        Set<Integer> claimed = new HashSet<>(change.holders(place));
        Set<Place> parts = new HashSet<>();
        for (int box : claimed) {
            RelNode operator = change.box(box).operator();
            if (!change.isAfter(box) && Place.of(operator.location()).equals(place)) {
                // A filter in SQL has the place of its first conjunct, and of the rules that cite it only one splits
                // it.
                List<Place> terms = change.box(box).termPlaces();
                if (credit.code().equals(OptimizationCode.SEL_001.id()) || !terms.contains(place)) {
                    parts.addAll(terms);
                }
            }
        }
        for (Place part : parts) {
            change.holders(part).stream()
                    .filter(box -> change.isAfter(box) && change.isMarked(box))
                    .forEach(claimed::add);
        }
        return claimed;
    }

    /** A breadth-first search from all the boxes that have an owner. */
    private void spread(List<List<Integer>> neighbours, BiPredicate<Integer, Integer> passable) {
        Queue<Integer> reached = new ArrayDeque<>(owners.keySet());
        while (!reached.isEmpty()) {
            int box = reached.remove();
            for (int next : neighbours.get(box)) {
                if (passable.test(box, next) && !owners.containsKey(next)) {
                    give(next, Objects.requireNonNull(owners.get(box)));
                    reached.add(next);
                }
            }
        }
    }

    private void give(int box, Set<Integer> owner) {
        owners.put(box, owner);
        if (change.isMarked(box)) {
            owner.add(box);
        }
    }
}
