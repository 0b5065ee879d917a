package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.check.database.Samples;
import com.darkcollective.relix.analysis.check.database.TakenKeys;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Takes from a database all that its difference does not need. */
final class Shrinker {
    private static final int SHUFFLES = 4;
    private static final int MOST_ROWS_FOR_PAIRS = 12;

    private final Judge judge;
    private final long deadline;
    private Trial smallest;

    private Shrinker(Judge judge, Trial trial) {
        this.judge = judge;
        this.deadline = judge.work() + 3 * Judge.MOST_WORK;
        this.smallest = trial;
    }

    /** Drops rows, singly and then in pairs, since a row may need its partner to go with it. */
    static Trial withFewestRows(Judge judge, Trial trial) {
        Shrinker shrinker = new Shrinker(judge, trial);
        boolean shrank = true;
        while (shrank) {
            shrank = shrinker.takeFirst(lessOneRow(shrinker.smallest))
                    || (shrinker.smallest.rowCount() <= MOST_ROWS_FOR_PAIRS
                            && shrinker.takeFirst(lessOneRow(shrinker.smallest).stream()
                                    .flatMap(less -> lessOneRow(less).stream())
                                    .toList()));
        }
        return shrinker.smallest;
    }

    /** Gives each cell the plainest value that will do, so that those that matter stand out. */
    static Trial withPlainestValues(Judge judge, Trial trial) {
        Shrinker shrinker = new Shrinker(judge, trial);
        for (int i = 0; i < trial.tables().size(); i++) {
            Table table = trial.tables().get(i);
            for (int row = 0; row < table.rows().size(); row++) {
                for (int column = 0; column < table.columns().size(); column++) {
                    shrinker.simplify(i, row, column);
                }
            }
        }
        return shrinker.smallest;
    }

    private void simplify(int position, int row, int column) {
        Table table = smallest.tables().get(position);
        List<Trial> plainer = new ArrayList<>();
        for (int number : new TreeSet<>(List.of(1, 2, row + 1))) {
            Samples.numbered(number, table.columns().get(column).type()).ifPresent(value -> {
                List<List<@Nullable Object>> rows = new ArrayList<>(table.rows());
                rows.set(row, new ArrayList<>(rows.get(row)));
                rows.get(row).set(column, value);
                plainer.add(smallest.with(position, rows));
            });
        }
        plainer.removeIf(trial -> !TakenKeys.hold(trial.tables().get(position)));
        takeFirst(plainer);
    }

    private boolean takeFirst(List<Trial> candidates) {
        for (Trial candidate : candidates) {
            if (judge.work() < deadline && judge.rule(candidate, SHUFFLES).finding() == Judge.Finding.DIFFERENT) {
                smallest = candidate;
                return true;
            }
        }
        return false;
    }

    private static List<Trial> lessOneRow(Trial trial) {
        List<Trial> smaller = new ArrayList<>();
        for (int i = 0; i < trial.tables().size(); i++) {
            List<List<@Nullable Object>> rows = trial.tables().get(i).rows();
            for (int row = rows.size() - 1; row >= 0; row--) {
                smaller.add(trial.with(i, Lists.concat(rows.subList(0, row), rows.subList(row + 1, rows.size()))));
            }
        }
        return smaller;
    }
}
