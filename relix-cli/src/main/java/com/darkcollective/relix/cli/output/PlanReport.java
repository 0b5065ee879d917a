package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.TreePrinter;
import com.darkcollective.relix.optimizer.OptimizationResult;
import java.util.ArrayList;
import java.util.List;

/** A plan before and after, and the rules between. */
public final class PlanReport {
    private PlanReport() {}

    public static List<String> lines(OptimizationResult result, boolean why) {
        List<List<String>> firings = Lists.map(result.trace(), firing -> List.of(firing.code(), firing.detail()));
        List<String> lines = new ArrayList<>();
        add("Before", TreePrinter.print(result.original()).lines().toList(), lines);
        add("After", TreePrinter.print(result.plan()).lines().toList(), lines);
        add("Rules", firings.isEmpty() ? List.of("none fired") : Aligned.lines(firings), lines);
        if (why) {
            add("Declined", result.declined().isEmpty() ? List.of("nothing") : declined(result), lines);
        }
        return lines;
    }

    public static List<String> declined(OptimizationResult result) {
        return Aligned.lines(Lists.map(
                result.declined(),
                each -> List.of(each.code(), each.location().toString(), each.subject() + ": " + each.reason())));
    }

    private static void add(String heading, List<String> body, List<String> lines) {
        lines.add("");
        lines.add(heading);
        body.forEach(line -> lines.add("  " + line));
    }
}
