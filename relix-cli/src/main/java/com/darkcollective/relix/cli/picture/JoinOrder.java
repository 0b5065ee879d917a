package com.darkcollective.relix.cli.picture;

import static com.darkcollective.relix.cli.picture.Drawing.NONE;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.cli.output.Joins;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A plan's joins without their conditions or the operators between them, as in {@code (a ⨝ b) ⟕ c}. */
final class JoinOrder {
    private final Drawing drawing;
    private final List<List<Integer>> inputs = new ArrayList<>();

    private JoinOrder(Drawing drawing) {
        this.drawing = drawing;
    }

    /** One text for each tree of joins that has an order to speak of, which takes three inputs. */
    static List<String> of(Drawing drawing) {
        return DeepStack.over(drawing.box(0).operator(), new JoinOrder(drawing)::trees);
    }

    private List<String> trees() {
        List<Integer> tops = new ArrayList<>();
        boolean[] joined = new boolean[drawing.size()];
        for (int i = 0; i < drawing.size(); i++) {
            Box box = drawing.box(i);
            inputs.add(new ArrayList<>());
            if (box.parent() != NONE && box.subquery() == 0) {
                inputs.get(box.parent()).add(i);
                joined[i] = joined[box.parent()];
            }
            if (!joined[i] && box.operator() instanceof JoinNode) {
                joined[i] = true;
                tops.add(i);
            }
        }
        List<String> trees = new ArrayList<>();
        for (int top : tops) {
            StringBuilder text = new StringBuilder();
            if (append(top, text) > 2) {
                trees.add(text.substring(1, text.length() - 1));
            }
        }
        return trees;
    }

    /** Gives the number of leaves. */
    private int append(int position, StringBuilder text) {
        Box box = drawing.box(position);
        List<Integer> below = inputs.get(position);
        if (below.isEmpty()) {
            text.append(Objects.requireNonNullElse(
                    Joins.alias(box.operator()), box.label().sign()));
            return 1;
        }
        if (below.size() == 1) {
            return append(below.get(0), text);
        }
        int leaves = append(below.get(0), text.append('('));
        leaves +=
                append(below.get(1), text.append(' ').append(box.label().sign()).append(' '));
        text.append(')');
        return leaves;
    }
}
