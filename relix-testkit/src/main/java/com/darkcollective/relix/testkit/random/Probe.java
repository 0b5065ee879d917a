package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.analysis.sample.RandomDatabases;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Declaration;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps plans from returning nothing. Random filters and joins soon leave no row, and then any rewrite looks right, so
 * a relation is tried on a few databases, and usually made again if it is empty on most.
 */
final class Probe {
    private static final int DATABASES = 3;
    private static final int ATTEMPTS = 4;
    private static final int UNTRIED_PERCENT = 10;

    private final Dice dice;
    private final List<SymbolTable> databases;

    Probe(SymbolTable tables, Dice dice) {
        this.dice = dice;
        this.databases = dice.repeat(
                DATABASES, DATABASES, () -> RandomDatabases.over(tables).generate(dice.between(0, 1 << 30)));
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
        int withRows = 0;
        int failed = 0;
        for (SymbolTable database : databases) {
            try {
                withRows += ReferenceEvaluator.over(database)
                                .withParameters(List.of(1, 2, 2))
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
        return withRows > 0 && 2 * (withRows + failed) > DATABASES;
    }
}
