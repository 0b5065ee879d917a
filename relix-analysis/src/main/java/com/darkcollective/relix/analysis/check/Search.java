package com.darkcollective.relix.analysis.check;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One search for a counterexample. It is bounded by work and not by time, so a seed always gives one verdict. */
final class Search {
    private static final List<Double> RANDOM_VALUES = List.of(0.3, 0.7, 0.0, 0.99);
    private static final KindSet MAY_CHOOSE =
            KindSet.of(Kind.LIMIT, Kind.LIMIT_WITH_TIES, Kind.DISTINCT_ON, Kind.WINDOW, Kind.AGGREGATE_CALL);
    private static final int MOST_GIVEN_ROWS = 200;

    /** Databases are kept to about this much work, by giving the tables fewer rows. */
    private static final long USUAL_WORK = 12_000;

    /** How many more databases are tried, once there is a counterexample, in search of a smaller. */
    private static final int SECOND_LOOK = 200;

    private static final int SHUFFLES = 8, LAST_SHUFFLES = 100;

    private final Judge judge;
    private final RandomDatabases source;
    private final boolean mayChoose;
    private final Set<String> notes = new LinkedHashSet<>();
    private double scale;
    private int tried;
    private int compared;
    private int withRows;
    private int excused;
    private boolean open;
    private String undecided = "";
    private @Nullable Trial smallest;

    Search(SymbolTable symbols, RelNode first, RelNode second, boolean isRewrite) {
        this.judge = new Judge(symbols, first, second, isRewrite);
        this.source = RandomDatabases.over(symbols)
                .drawingOn(isRewrite ? new RelNode[] {first} : new RelNode[] {first, second});
        this.mayChoose = first.containsAny(MAY_CHOOSE) || second.containsAny(MAY_CHOOSE);
        this.scale = Math.min(1, 8.0 / Math.max(1, source.scans()));
        if (first.isVolatile() || second.isVolatile()) {
            open = true;
            notes.add("there is more than one right answer, because of a volatile call or a sample with no seed");
        }
    }

    Verdict run(long seed, int databases) {
        long budget = Math.max(4 * Judge.MOST_WORK, databases * USUAL_WORK);
        int last = source.tables().isEmpty() && source.parameters(0).isEmpty()
                ? Math.min(databases, RANDOM_VALUES.size())
                : databases;
        while (tried < last && judge.work() < budget) {
            boolean hadNone = smallest == null;
            long before = judge.work();
            examine(trial(seed * 1_000_003 + tried));
            if (hadNone && smallest != null) {
                last = Math.min(last, tried + SECOND_LOOK);
            } else {
                scale = judge.work() - before > USUAL_WORK ? scale * 0.8 : Math.min(1, scale * 1.05);
            }
        }
        return verdict();
    }

    /** The rows that the tables came with are tried first, if they keep the constraints. */
    private Trial trial(long seed) {
        Trial given = new Trial(
                source.tables(),
                source.parameters(seed),
                source.filterValues(seed),
                RANDOM_VALUES.get(tried % RANDOM_VALUES.size()));
        return tried == 0
                        && given.rowCount() <= MOST_GIVEN_ROWS
                        && source.integrity().holds(given.tables())
                ? given
                : given.with(source.fill(seed, scale));
    }

    private void examine(Trial trial) {
        tried++;
        Judge.Ruling ruling = judge.rule(trial, SHUFFLES);
        switch (ruling.finding()) {
            case DIFFERENT -> keepIfSmallest(Shrinker.withFewestRows(judge, source.integrity(), trial));
            case OPEN -> {
                excused++;
                noteAChoice();
            }
            case UNDECIDED -> undecided = ruling.reason();
            default -> {
                compared++;
                withRows += ruling.finding() == Judge.Finding.SAME ? 1 : 0;
                if (!open && mayChoose && tried % 8 == 0 && judge.showsAChoice(trial, ruling)) {
                    noteAChoice();
                }
            }
        }
    }

    private void keepIfSmallest(Trial trial) {
        if (smallest != null && smallest.rowCount() <= trial.rowCount()) {
            return;
        }
        for (Trial candidate : List.of(Shrinker.withPlainestValues(judge, source.integrity(), trial), trial)) {
            if (judge.rule(candidate, Math.max(SHUFFLES, LAST_SHUFFLES - 2 * candidate.rowCount()))
                            .finding()
                    == Judge.Finding.DIFFERENT) {
                smallest = candidate;
                return;
            }
        }
        noteAChoice();
    }

    private void noteAChoice() {
        if (!open) {
            open = true;
            notes.add(
                    "there is more than one right answer, because a limit, a window or an aggregate depends on an order that is not total");
        }
    }

    private Verdict verdict() {
        if (source.readsTheClock()) {
            notes.add("the time was taken to be " + RandomDatabases.NOW);
        }
        if (smallest != null) {
            if (source.integrity().hasGuessed()) {
                notes.add("the rows may break a CHECK or a unique index that relix cannot compute");
            }
            if (Lists.any(smallest.tables(), Search::hasUntrustedConstraint)) {
                notes.add("the rows need not keep a constraint that is NOT VALID, deferrable or not enforced");
            }
            Judge.Ruling ruling = judge.rule(smallest, 0);
            return new Verdict(
                    tried,
                    withRows,
                    open,
                    List.copyOf(notes),
                    new Counterexample(
                            ruling.reason(),
                            smallest,
                            Inserts.of(source.integrity().batches(smallest.tables()), judge.views()),
                            ruling.first(),
                            ruling.second()));
        }
        if (source.countsTooFar()) {
            notes.add("no table had enough rows to reach a limit over 100");
        }
        if (excused > 0) {
            notes.add("on " + excused + " of them the answers were not the same, but each was one of several");
        } else if (compared < tried / 2 && !undecided.isEmpty()) {
            notes.add("only " + compared + " could be compared: " + undecided);
        } else if (withRows < tried / 20.0) {
            notes.add((withRows == 0 ? "none" : "only " + withRows) + " of them gave any rows");
        }
        return new Verdict(tried, withRows, open, List.copyOf(notes), null);
    }

    private static boolean hasUntrustedConstraint(Table table) {
        return !table.rows().isEmpty()
                && !(Lists.all(table.foreignKeys(), ForeignKey::isTrusted)
                        && Lists.all(table.checks(), Check::isTrusted));
    }
}
