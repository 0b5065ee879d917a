package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.TreePrinter;
import com.darkcollective.relix.optimizer.OptimizationResult;
import java.util.ArrayList;
import java.util.List;

/** A plan before and after, and the rules between. */
public final class PlanReport {
    private PlanReport() {}

    public static List<String> lines(OptimizationResult result) {
        List<List<String>> firings =
                Lists.map(result.trace(), firing -> List.of(firing.code().id(), firing.detail()));
        List<String> lines = new ArrayList<>();
        add("Before", TreePrinter.print(result.original()).lines().toList(), lines);
        add("After", TreePrinter.print(result.plan()).lines().toList(), lines);
        add("Rules", firings.isEmpty() ? List.of("none fired") : Aligned.lines(firings), lines);
        return lines;
    }

    private static void add(String heading, List<String> body, List<String> lines) {
        lines.add("");
        lines.add(heading);
        body.forEach(line -> lines.add("  " + line));
    }
}
