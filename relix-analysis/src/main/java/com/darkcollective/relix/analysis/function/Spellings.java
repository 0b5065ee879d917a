package com.darkcollective.relix.analysis.function;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of {@link FunctionDefinition#spelled}. It is parsed when a call is first written. */
final class Spellings {
    private static final int ANY_NUMBER = -1;

    private record Line(List<String> dialects, List<String> cases, int arguments, String template) {}

    private final String table;
    private volatile @Nullable List<Line> parsed;

    Spellings(String table) {
        this.table = table;
    }

    /** A template for just so many arguments comes before one for any number. */
    @Nullable
    String find(String dialect, String when, int arguments) {
        String general = null;
        for (Line line : lines()) {
            if (line.dialects().contains(dialect) && line.cases().contains(when)) {
                if (line.arguments() == arguments) {
                    return line.template();
                }
                general = line.arguments() == ANY_NUMBER ? line.template() : general;
            }
        }
        return general;
    }

    private List<Line> lines() {
        List<Line> lines = parsed;
        if (lines == null) {
            lines = new ArrayList<>();
            for (String line : table.split("\n", -1)) {
                if (!line.isBlank()) {
                    lines.add(parse(line.strip()));
                }
            }
            parsed = lines;
        }
        return lines;
    }

    private static Line parse(String line) {
        int blank = line.indexOf(' ');
        String rest = line.substring(blank + 1).strip();
        int bracket = rest.startsWith("[") ? rest.indexOf(']') : -1;
        String template = rest.substring(bracket + 1).strip();
        if (blank < 0 || template.isEmpty()) {
            throw new IllegalArgumentException("a spelling needs dialects and a template: " + line);
        }
        return new Line(
                List.of(line.substring(0, blank).split(",")),
                bracket < 0 ? List.of("") : List.of(rest.substring(1, bracket).split(",")),
                arguments(template),
                template);
    }

    private static int arguments(String template) {
        if (template.contains("{*}") || template.equals("{||}") || template.equals("-")) {
            return ANY_NUMBER;
        }
        int count = 10;
        while (count > 0 && !template.contains("{" + (count - 1) + "}")) {
            count--;
        }
        return count;
    }
}
