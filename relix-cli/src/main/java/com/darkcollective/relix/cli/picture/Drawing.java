package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.notation.print.Outline;
import com.darkcollective.relix.cli.output.Estimates;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A plan as boxes, each before its branches: first the inputs, then the subqueries. Being flat, it needs no recursion. */
record Drawing(List<Box> boxes) {
    static final int NONE = -1;

    /**
     * One operator.
     *
     * @param estimate its estimated rows in words, or empty
     * @param parent the position of the box above, or {@link #NONE}
     * @param subquery the number by which the parent's label knows it, as in {@code EXISTS @1}, or 0 for an input
     */
    record Box(RelNode operator, Label label, String estimate, int parent, int subquery) {
        /** Every part of the operator's expressions, outside its subqueries. */
        List<Operand> operands() {
            List<Operand> operands = new ArrayList<>(operator.expressions());
            for (int i = 0; i < operands.size(); i++) {
                operands.addAll(operands.get(i).operands());
            }
            return operands;
        }

        /** Where the operator and each of those parts were written. */
        Set<Place> places() {
            Set<Place> places = new HashSet<>(Set.of(Place.of(operator.location())));
            operands().forEach(operand -> places.add(Place.of(operand.location())));
            return places;
        }

        /** Where its whole expressions were written, with a condition taken as its conjuncts. */
        List<Place> termPlaces() {
            return operator.expressions().stream()
                    .<Operand>flatMap(term -> term instanceof Predicate condition
                            ? Predicates.conjuncts(condition).stream()
                            : Stream.of(term))
                    .map(term -> Place.of(term.location()))
                    .toList();
        }
    }

    static Drawing of(RelNode plan) {
        return DeepStack.over(plan, () -> {
            List<Box> boxes = new ArrayList<>();
            add(Outline.of(plan), NONE, 0, new Estimates(plan), boxes);
            return new Drawing(boxes);
        });
    }

    int size() {
        return boxes.size();
    }

    Box box(int position) {
        return boxes.get(position);
    }

    /** Each box numbers its own subqueries, so that one that is unnested leaves the labels elsewhere as they were. */
    private static void add(Outline node, int parent, int number, Estimates estimates, List<Box> boxes) {
        List<Outline> subqueries = new ArrayList<>();
        List<String> pieces = node.label(subquery -> {
            subqueries.add(subquery);
            return "@" + subqueries.size();
        });
        int position = boxes.size();
        boxes.add(new Box(
                node.operator(),
                new Label(node.operator().kind(), pieces),
                estimates.note(node.operator()),
                parent,
                number));
        for (Outline input : node.inputs()) {
            add(input, position, 0, estimates, boxes);
        }
        for (int i = 0; i < subqueries.size(); i++) {
            add(subqueries.get(i), position, i + 1, estimates, boxes);
        }
    }
}
