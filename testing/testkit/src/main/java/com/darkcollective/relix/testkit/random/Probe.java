package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.database.RandomDatabases;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps plans from returning nothing. Random filters and joins soon leave no row, and then any rewrite looks right, so
 * a relation is tried on a few databases, and usually made again if it is empty on most.
 */
final class Probe {
    private static final int ATTEMPTS = 4;
    private static final int MOST_FILLS = 50;
    private static final int UNTRIED_PERCENT = 10;

    private final Dice dice;
    private final List<SymbolTable> databases;
    private final long mostWork;
    private @Nullable RelNode lastLively;

    private Probe(Dice dice, List<SymbolTable> databases, long mostWork) {
        this.mostWork = mostWork;
        this.dice = dice;
        this.databases = databases;
    }

    static Probe thorough(SymbolTable tables, Dice dice) {
        return new Probe(dice, dice.repeat(3, 3, () -> fill(tables, dice)), Long.MAX_VALUE);
    }

    /** Tries only one database, in which no table is empty if that can be had, and turns down a relation that is much work there. */
    static Probe quick(SymbolTable tables, Dice dice) {
        SymbolTable database = fill(tables, dice);
        for (int left = MOST_FILLS;
                left > 0
                        && Lists.any(
                                database.declarations(),
                                each -> each instanceof Table table
                                        && table.rows().isEmpty());
                left--) {
            database = fill(tables, dice);
        }
        return new Probe(dice, new ArrayList<>(List.of(database)), 5_000);
    }

    private static SymbolTable fill(SymbolTable tables, Dice dice) {
        return RandomDatabases.over(tables).generate(dice.between(0, 1 << 30));
    }

    /** The declarations, with rows on which most relations have been seen to give some. */
    SymbolTable firstDatabase() {
        return databases.get(0);
    }

    void declare(Declaration declaration) {
        databases.replaceAll(database -> database.with(List.of(declaration)));
    }

    /** A relation that may read something from outside cannot be tried alone. */
    Draft lively(Sight sight, Supplier<Draft> make) {
        Draft draft = make.get();
        if (sight.outer().isEmpty() && sight.named().isEmpty() && !dice.chance(UNTRIED_PERCENT)) {
            for (int attempt = 1; attempt < ATTEMPTS && !isLively(draft.node()); attempt++) {
                draft = make.get();
            }
        }
        return draft;
    }

    /** Failing on some databases is welcome, since those are the ones on which a guard matters. */
    private boolean isLively(RelNode relation) {
        if (relation == lastLively) {
            return true;
        }
        int withRows = 0;
        int failed = 0;
        for (int i = 0; i < databases.size(); i++) {
            if (isEnough(withRows, failed) || !isEnough(withRows + databases.size() - i, failed)) {
                break; // The other databases cannot change the verdict.
            }
            SymbolTable database = databases.get(i);
            try {
                withRows += ReferenceEvaluator.over(database)
                                .withParameters(List.of(1, 2, 2))
                                .withWorkLimit(mostWork)
                                .withRandom(() -> 0.3)
                                .evaluate(relation)
                                .rows()
                                .isEmpty()
                        ? 0
                        : 1;
            } catch (EvaluationException e) {
                failed++;
            }
        }
        lastLively = isEnough(withRows, failed) ? relation : null;
        return lastLively != null;
    }

    private boolean isEnough(int withRows, int failed) {
        return withRows > 0 && 2 * (withRows + failed) > databases.size();
    }
}
