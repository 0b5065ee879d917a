package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a scan reads its table.
 *
 * @param only it leaves out the tables that inherit from this one
 */
public record ScanOptions(
        boolean only,
        @Nullable TableSample sample,
        @Nullable RowLock lock) {
    /** Every row, unlocked. */
    public static final ScanOptions NONE = new ScanOptions(false, null, null);

    /** The rows that one of the engine's own sampling methods picks. With no seed they are volatile. */
    public record TableSample(
            RelationName method,
            List<Operand> arguments,
            @Nullable Operand seed) {
        public TableSample {
            arguments = FixedList.copyOf(arguments);
        }
    }

    /** The arguments of the sample, and then its seed. */
    public List<Operand> expressions() {
        if (sample == null) {
            return FixedList.of();
        }
        return sample.seed == null ? sample.arguments : Lists.concat(sample.arguments, FixedList.of(sample.seed));
    }

    /** These options, with other {@link #expressions}. */
    public ScanOptions with(List<Operand> expressions) {
        if (sample == null) {
            return this;
        }
        int count = sample.arguments.size();
        Operand seed = sample.seed == null ? null : expressions.get(count);
        return new ScanOptions(only, new TableSample(sample.method, expressions.subList(0, count), seed), lock);
    }

    /** These options, under one more locking clause. */
    public ScanOptions locked(RowLock added) {
        return new ScanOptions(only, sample, added.and(lock));
    }
}
