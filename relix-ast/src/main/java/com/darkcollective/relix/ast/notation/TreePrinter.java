package com.darkcollective.relix.ast.notation;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.notation.print.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Draws a plan with one operator on each line, above its inputs. A subquery is a numbered branch, such as {@code @1}. */
public final class TreePrinter {
    /** A conjunction on a longer line gets a line for each part. */
    private static final int WIDTH = 80;

    /** Deeper lines show their level as a number, so that the drawing stays linear in the size of the plan. */
    private static final int INDENTED_LEVELS = 48;

    private final StringJoiner lines = new StringJoiner("\n");
    private final Function<RelNode, String> notes;
    private int subqueriesSeen;

    private TreePrinter(Function<RelNode, String> notes) {
        this.notes = notes;
    }

    /** The drawing, with no line end after its last line. */
    public static String print(RelNode plan) {
        return print(plan, operator -> "");
    }

    /** The same, with a note in brackets after each operator whose note is not empty. */
    public static String print(RelNode plan, Function<RelNode, String> notes) {
        return DeepStack.over(plan, () -> {
            TreePrinter printer = new TreePrinter(notes);
            printer.draw(Outline.of(plan), "", "", 0);
            return printer.lines.toString();
        });
    }

    /** The operator's line starts with {@code lead}, and all lines beneath it with {@code margin}. */
    private void draw(Outline node, String lead, String margin, int level) {
        List<Outline> branches = new ArrayList<>(node.inputs());
        int inputs = branches.size();
        int firstNumber = subqueriesSeen + 1;
        List<String> label = node.label(subquery -> {
            branches.add(subquery);
            return "@" + ++subqueriesSeen;
        });
        String oneLine = String.join(" ", label);
        String note = notes.apply(node.operator());
        lines.add(lead
                + (oneLine.length() <= WIDTH ? oneLine : String.join("\n" + margin + "│  ", label))
                + (note.isEmpty() ? "" : "  [" + note + "]"));

        for (int i = 0; i < branches.size(); i++) {
            boolean last = i == branches.size() - 1;
            String fork = (last ? "└─ " : "├─ ") + (i < inputs ? "" : "@" + (firstNumber + i - inputs) + ": ");
            if (level < INDENTED_LEVELS) {
                draw(branches.get(i), margin + fork, margin + (last ? "   " : "│  "), level + 1);
            } else {
                draw(branches.get(i), margin + "[" + (level + 1) + "] " + fork, margin, level + 1);
            }
        }
    }
}
