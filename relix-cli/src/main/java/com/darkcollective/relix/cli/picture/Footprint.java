package com.darkcollective.relix.cli.picture;

import static com.darkcollective.relix.cli.picture.Drawing.NONE;

import java.util.Collection;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The boxes that a rule worked on, by their positions in the two drawings of a change. The page outlines them. */
record Footprint(List<Integer> before, List<Integer> after) {
    /** Of these boxes, on each side those that have a mark, or all if none has. */
    static Footprint of(Collection<Integer> boxes, Change change) {
        return new Footprint(side(boxes, change, false), side(boxes, change, true));
    }

    static Footprint at(Place place, Change change) {
        return of(change.holders(place), change);
    }

    /** The same operators in two other drawings. A side that has none of them is taken from {@code otherwise}. */
    Footprint carried(Pairing ofBefore, Pairing ofAfter, Footprint otherwise) {
        return new Footprint(
                partners(before, ofBefore::inAfter, otherwise.before),
                partners(after, ofAfter::inAfter, otherwise.after));
    }

    private static List<Integer> partners(List<Integer> boxes, IntUnaryOperator partner, List<Integer> otherwise) {
        List<Integer> partners = boxes.stream()
                .map(partner::applyAsInt)
                .filter(box -> box != NONE)
                .toList();
        return partners.isEmpty() ? otherwise : partners;
    }

    private static List<Integer> side(Collection<Integer> boxes, Change change, boolean isAfter) {
        List<Integer> all =
                boxes.stream().filter(box -> change.isAfter(box) == isAfter).toList();
        List<Integer> marked = all.stream().filter(change::isMarked).toList();
        return (marked.isEmpty() ? all : marked)
                .stream().map(change::position).sorted().toList();
    }
}
