package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.notation.TreePrinter;
import com.darkcollective.relix.optimizer.OptimizationResult;
import java.util.List;

/** A plan before and after, and the rules between. */
public final class PlanReport {
    private PlanReport() {}

    public static StyledText lines(OptimizationResult result, boolean why) {
        List<List<String>> firings = Lists.map(result.trace(), firing -> List.of(firing.code(), firing.detail()));
        StyledText text = new StyledText();
        addTree("Before", result.original(), text);
        addTree("After", result.plan(), text);
        addRules("Rules", Aligned.lines(firings), "none fired", text);
        if (why) {
            addRules("Declined", declined(result), "nothing", text);
        }
        return text;
    }

    public static List<String> declined(OptimizationResult result) {
        return Aligned.lines(Lists.map(
                result.declined(),
                each -> List.of(each.code(), each.location().toString(), each.subject() + ": " + each.reason())));
    }

    private static void addTree(String heading, RelNode plan, StyledText text) {
        text.line("").line(Style.HEADING, heading);
        TreePrinter.print(plan, new Estimates(plan)::note).lines().forEach(line -> text.line("  " + line));
    }

    /** Each line starts with the code of a rule. */
    private static void addRules(String heading, List<String> lines, String ifNone, StyledText text) {
        text.line("").line(Style.HEADING, heading);
        if (lines.isEmpty()) {
            text.line("  " + ifNone);
        }
        for (String line : lines) {
            String code = line.split(" ", 2)[0];
            text.add(Style.PLAIN, "  ").add(Style.NAME, code).line(line.substring(code.length()));
        }
    }
}
