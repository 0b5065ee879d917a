package com.darkcollective.relix.cli.picture;

import static com.darkcollective.relix.cli.picture.Drawing.NONE;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/** The mark of each box of two drawings, found in linear time. */
record Difference(List<Mark> before, List<Mark> after, Pairing pairing) {
    static Difference between(Drawing before, Drawing after) {
        Pairing pairing = new Pairing(before, after);
        long[] oldInputs = inputPrints(before, i -> pairing.inAfter(i) == NONE ? NONE : i);
        long[] newInputs = inputPrints(after, pairing::inBefore);
        List<Mark> oldMarks = new ArrayList<>(Collections.nCopies(before.size(), Mark.REMOVED));
        List<Mark> newMarks = new ArrayList<>(Collections.nCopies(after.size(), Mark.ADDED));
        for (int i = 0; i < before.size(); i++) {
            int partner = pairing.inAfter(i);
            if (partner != NONE) {
                Mark mark = !before.box(i).label().equals(after.box(partner).label())
                        ? Mark.CHANGED
                        : oldInputs[i] == newInputs[partner] ? Mark.KEPT : Mark.MOVED;
                oldMarks.set(i, mark);
                newMarks.set(partner, mark);
            }
        }
        return new Difference(oldMarks, newMarks, pairing);
    }

    /**
     * For each box, a fingerprint of the landmarks in each of its inputs. A landmark is a paired box other than a filter
     * or a limit: when one of those passes a join, it is the one that has moved, and not the join.
     */
    private static long[] inputPrints(Drawing drawing, IntUnaryOperator pairNumber) {
        long[] subtrees = new long[drawing.size()];
        long[] inputs = new long[drawing.size()];
        for (int i = drawing.size() - 1; i > 0; i--) {
            Box box = drawing.box(i);
            int pair = pairNumber.applyAsInt(i);
            Kind kind = box.label().kind();
            if (pair != NONE && kind != Kind.SELECTION && kind != Kind.LIMIT) {
                subtrees[i] += new SplittableRandom(pair).nextLong();
            }
            subtrees[box.parent()] += subtrees[i];
            if (box.subquery() == 0) {
                inputs[box.parent()] = 31 * inputs[box.parent()] + subtrees[i];
            }
        }
        return inputs;
    }
}
