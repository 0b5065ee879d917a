package com.darkcollective.relix.cli.output;

import com.darkcollective.relix.analysis.check.Counterexample;
import com.darkcollective.relix.analysis.check.Outcome;
import com.darkcollective.relix.analysis.check.Verdict;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.ArrayList;
import java.util.List;

/** What {@code check} found: a counterexample with both results side by side, or how far it looked. */
public final class CheckReport {
    private CheckReport() {}

    public static String json(String file, Verdict verdict) {
        return JsonReport.object(file, json -> {
            json.writeBooleanField("differs", verdict.differs());
            json.writeNumberField("databases", verdict.databases());
            json.writeNumberField("databasesWithRows", verdict.databasesWithRows());
            json.writeBooleanField("manyAnswers", verdict.hasManyAnswers());
            Json.strings("notes", verdict.notes(), json);
            if (verdict.differs()) {
                Counterexample found = verdict.counterexample().orElseThrow();
                json.writeStringField("reason", found.reason());
                json.writeStringField("counterexample", String.join("\n", database(found)));
            }
        });
    }

    public static List<String> lines(Verdict verdict, String firstTitle, String secondTitle) {
        if (!verdict.differs()) {
            return Lists.concat(
                    List.of("no difference in " + verdict.databases()
                            + (verdict.databases() == 1 ? " database" : " databases")),
                    verdict.notes());
        }
        Counterexample found = verdict.counterexample().orElseThrow();
        List<String> lines = new ArrayList<>(List.of(
                found.reason() + (found.inserts().isEmpty() ? ", even with every table empty" : ", on this database:"),
                ""));
        database(found).forEach(line -> lines.add("  " + line));
        if (lines.size() > 2) {
            lines.add("");
        }
        List<String> left = column(firstTitle, found.first());
        List<String> right = column(secondTitle, found.second());
        int width = left.stream().mapToInt(Visible::width).max().orElse(0) + 4;
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            String start = i < left.size() ? left.get(i) : "";
            lines.add(("  " + start + " ".repeat(width - Visible.width(start)) + (i < right.size() ? right.get(i) : ""))
                    .stripTrailing());
        }
        if (!verdict.notes().isEmpty()) {
            lines.add("");
            lines.addAll(verdict.notes());
        }
        return lines;
    }

    private static List<String> database(Counterexample found) {
        List<String> lines = new ArrayList<>(found.inserts());
        for (int i = 0; i < found.parameters().size(); i++) {
            lines.add("-- $" + (i + 1) + " = "
                    + LiteralOperand.of(found.parameters().get(i)));
        }
        found.filterValues().forEach((name, value) -> lines.add("-- :" + name + " = " + LiteralOperand.of(value)));
        return lines;
    }

    private static List<String> column(String title, Outcome outcome) {
        return Lists.concat(
                List.of(title),
                outcome.answer().map(TableRows::lines).orElseGet(() -> List.of(Visible.text(outcome.toString()))));
    }
}
