package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.cli.picture.Drawing.Box;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Two drawings side by side. Their boxes are numbered in one series, those before the change first. */
final class Change {
    final Drawing before;
    final Drawing after;
    final Difference difference;
    private final Map<Place, List<Integer>> holders = new HashMap<>();

    Change(Drawing before, Drawing after) {
        this.before = before;
        this.after = after;
        difference = Difference.between(before, after);
        for (int i = 0; i < size(); i++) {
            for (Place place : box(i).places()) {
                holders.computeIfAbsent(place, unused -> new ArrayList<>()).add(i);
            }
        }
    }

    int size() {
        return before.size() + after.size();
    }

    boolean isAfter(int box) {
        return box >= before.size();
    }

    /** A box's position in its own drawing. */
    int position(int box) {
        return isAfter(box) ? box - before.size() : box;
    }

    Box box(int box) {
        return (isAfter(box) ? after : before).box(position(box));
    }

    boolean isMarked(int box) {
        return (isAfter(box) ? difference.after() : difference.before()).get(position(box)) != Mark.KEPT;
    }

    /** The boxes whose operator, or a part of whose expressions, was written at a place. */
    List<Integer> holders(Place place) {
        return holders.getOrDefault(place, List.of());
    }

    /** For each box, its partner in the other drawing, its parent and its branches. */
    List<List<Integer>> neighbours() {
        List<List<Integer>> neighbours = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            neighbours.add(new ArrayList<>());
            int partner = isAfter(i) ? difference.pairing().inBefore(position(i)) : Drawing.NONE;
            int parent = box(i).parent();
            if (partner != Drawing.NONE) {
                link(i, partner, neighbours);
            }
            if (parent != Drawing.NONE) {
                link(i, isAfter(i) ? before.size() + parent : parent, neighbours);
            }
        }
        return neighbours;
    }

    private static void link(int one, int other, List<List<Integer>> neighbours) {
        neighbours.get(one).add(other);
        neighbours.get(other).add(one);
    }
}
