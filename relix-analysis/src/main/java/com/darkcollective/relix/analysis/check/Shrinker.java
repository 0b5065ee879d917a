package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.check.database.Integrity;
import com.darkcollective.relix.analysis.check.database.Samples;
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
    private final Integrity integrity;
    private final long deadline;
    private Trial smallest;

    private Shrinker(Judge judge, Integrity integrity, Trial trial) {
        this.judge = judge;
        this.integrity = integrity;
        this.deadline = judge.work() + 3 * Judge.MOST_WORK;
        this.smallest = trial;
    }

    /** Drops rows, singly and then in pairs, since a row may need its partner to go with it. */
    static Trial withFewestRows(Judge judge, Integrity integrity, Trial trial) {
        Shrinker shrinker = new Shrinker(judge, integrity, trial);
        boolean shrank = true;
        while (shrank) {
            shrank = shrinker.takeFirst(shrinker.lessOneRow(shrinker.smallest))
                    || (shrinker.smallest.rowCount() <= MOST_ROWS_FOR_PAIRS
                            && shrinker.takeFirst(shrinker.lessOneRow(shrinker.smallest).stream()
                                    .flatMap(less -> shrinker.lessOneRow(less).stream())
                                    .toList()));
        }
        return shrinker.smallest;
    }

    /** Gives each cell the plainest value that will do, so that those that matter stand out. */
    static Trial withPlainestValues(Judge judge, Integrity integrity, Trial trial) {
        Shrinker shrinker = new Shrinker(judge, integrity, trial);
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
        plainer.removeIf(trial -> !integrity.holds(trial.tables()));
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

    /** The children of a row go with it, or else to another parent. */
    private List<Trial> lessOneRow(Trial trial) {
        List<Trial> smaller = new ArrayList<>();
        for (int i = 0; i < trial.tables().size(); i++) {
            List<List<@Nullable Object>> rows = trial.tables().get(i).rows();
            for (int row = rows.size() - 1; row >= 0; row--) {
                Trial less = trial.with(i, Lists.concat(rows.subList(0, row), rows.subList(row + 1, rows.size())));
                Trial cascaded = less.with(integrity.cascaded(less.tables()));
                smaller.add(cascaded);
                if (cascaded.rowCount() < less.rowCount()) {
                    List<Table> adopted = integrity.adopted(less.tables());
                    if (integrity.holds(adopted)) {
                        smaller.add(less.with(adopted));
                    }
                }
            }
        }
        return smaller;
    }
}
