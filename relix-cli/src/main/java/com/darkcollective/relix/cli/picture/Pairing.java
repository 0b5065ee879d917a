package com.darkcollective.relix.cli.picture;

import static com.darkcollective.relix.cli.picture.Drawing.NONE;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;

/**
 * Finds the boxes that stand for one operator in two drawings. A pass rebuilds everything above what it changes, so an
 * operator is known not by its identity but by its label, its columns and its place in the query's text.
 */
final class Pairing {
    /** The surest first. Among the boxes that are still single, those with equal keys are paired in order. */
    private static final List<Function<Box, List<?>>> KEYS = List.of(
            box -> List.of(box.label(), columns(box), box.operator().location()),
            box -> List.of(box.label(), columns(box)),
            box -> List.of(box.label(), box.operator().location()),
            box -> List.of(family(box.operator()), columns(box), box.operator().location()),
            box -> List.of(
                    box.label().pieces().get(0), columns(box).stream().limit(1).toList()),
            box -> List.of(family(box.operator()), box.operator().location()));

    private final int[] inAfter;
    private final int[] inBefore;

    Pairing(Drawing before, Drawing after) {
        inAfter = new int[before.size()];
        inBefore = new int[after.size()];
        Arrays.fill(inAfter, NONE);
        Arrays.fill(inBefore, NONE);
        KEYS.forEach(key -> pair(before, after, key));
    }

    /** The position of a box of the first drawing in the second, or {@link Drawing#NONE}. */
    int inAfter(int before) {
        return inAfter[before];
    }

    /** The position of a box of the second drawing in the first, or {@link Drawing#NONE}. */
    int inBefore(int after) {
        return inBefore[after];
    }

    private void pair(Drawing before, Drawing after, Function<Box, List<?>> key) {
        Map<List<?>, Queue<Integer>> single = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            if (inAfter[i] == NONE) {
                single.computeIfAbsent(key.apply(before.box(i)), unused -> new ArrayDeque<>(1))
                        .add(i);
            }
        }
        for (int i = 0; i < after.size(); i++) {
            Queue<Integer> alike = inBefore[i] == NONE ? single.get(key.apply(after.box(i))) : null;
            if (alike != null && !alike.isEmpty()) {
                inBefore[i] = alike.remove();
                inAfter[inBefore[i]] = i;
            }
        }
    }

    /** A join stays the same operator when it turns into another kind of join. */
    static Kind family(RelNode operator) {
        return operator instanceof JoinNode ? Kind.THETA_JOIN : operator.kind();
    }

    /** The columns that the operator lists or reads, outside its subqueries. */
    private static List<Column> columns(Box box) {
        List<Column> columns = new ArrayList<>(box.operator().declaredColumns());
        for (Operand operand : box.operands()) {
            if (operand instanceof AttributeOperand attribute) {
                columns.add(attribute.column());
            }
        }
        return columns;
    }
}
