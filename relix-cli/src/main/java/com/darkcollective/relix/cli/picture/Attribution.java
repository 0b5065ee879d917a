package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.RelNode;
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
import java.util.function.IntPredicate;

/**
 * Shares out what a step changed among its firings, of which the trace has only the place in the query. A firing has the
 * boxes that hold its place, and those in which the parts of its subject came to be. Every other box with a mark goes to
 * the firing whose boxes are nearest.
 */
final class Attribution {
    private final Change change;
    private final Map<Place, Set<Integer>> boxes = new LinkedHashMap<>();
    private final Map<Integer, Set<Integer>> owners = new LinkedHashMap<>();
    private final Map<Place, Footprint> footprints = new HashMap<>();

    Attribution(Change change, List<RuleFiring> firings) {
        this.change = change;
        firings.forEach(firing -> boxes.computeIfAbsent(Place.of(firing.location()), this::claims));
        boxes.values().forEach(claimed -> claimed.forEach(box -> owners.putIfAbsent(box, claimed)));
        if (owners.isEmpty()) {
            boxes.values().stream().limit(1).forEach(first -> give(0, first));
        }
        List<List<Integer>> neighbours = change.neighbours();
        spread(neighbours, change::isMarked); // What changed together most likely has one cause.
        spread(neighbours, box -> true);
        boxes.forEach((place, claimed) -> footprints.put(place, Footprint.of(claimed, change)));
    }

    Footprint of(RuleFiring firing) {
        return Objects.requireNonNull(footprints.get(Place.of(firing.location())));
    }

    private Set<Integer> claims(Place place) {
        Set<Integer> claimed = new HashSet<>(change.holders(place));
        Set<Place> parts = new HashSet<>();
        for (int box : claimed) {
            RelNode operator = change.box(box).operator();
            if (!change.isAfter(box) && Place.of(operator.location()).equals(place)) {
                parts.addAll(change.box(box).termPlaces());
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
    private void spread(List<List<Integer>> neighbours, IntPredicate passable) {
        Queue<Integer> reached = new ArrayDeque<>(owners.keySet());
        while (!reached.isEmpty()) {
            int box = reached.remove();
            for (int next : neighbours.get(box)) {
                if (passable.test(next) && !owners.containsKey(next)) {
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
