package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.value.UndecidedException;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** One evaluation: when it began, how much it has done, and how it orders the rows that a query leaves unordered. */
final class Run {
    private final Settings settings;
    private final Instant now;
    private final @Nullable Random shuffler;
    private long work;

    Run(Settings settings) {
        this.settings = settings;
        this.now = settings.now == null ? Instant.now().truncatedTo(ChronoUnit.MICROS) : settings.now;
        this.shuffler =
                settings.shuffleSeed == null ? null : new Random(new SplittableRandom(settings.shuffleSeed).nextLong());
    }

    SymbolTable symbols() {
        return settings.symbols;
    }

    List<LiteralOperand> parameters() {
        return settings.parameters;
    }

    DoubleSupplier random() {
        return settings.random;
    }

    int recursionLimit() {
        return settings.recursionLimit;
    }

    Instant now() {
        return now;
    }

    long work() {
        return work;
    }

    void spend(long rows, int columns) {
        work += rows * (columns + 1);
        if (work > settings.workLimit) {
            throw new UndecidedException("the query handles more than the limit of " + settings.workLimit + " values");
        }
    }

    /** Rows whose order the query leaves open. */
    Relation inAnyOrder(Relation relation) {
        if (shuffler == null) {
            return relation;
        }
        List<Row> rows = new ArrayList<>(relation.rows());
        Collections.shuffle(rows, shuffler);
        return relation.withRows(rows);
    }
}
