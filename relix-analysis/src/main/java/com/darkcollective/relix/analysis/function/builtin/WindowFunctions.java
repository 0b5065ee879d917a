package com.darkcollective.relix.analysis.function.builtin;

import static com.darkcollective.relix.analysis.function.builtin.Family.LEAKPROOF;
import static com.darkcollective.relix.analysis.function.builtin.Family.window;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.ANY;
import static com.darkcollective.relix.analysis.function.builtin.Parameter.INTEGER;
import static com.darkcollective.relix.analysis.function.builtin.Shape.takes;
import static com.darkcollective.relix.ast.operand.FunctionProperty.GIVES_AN_ARGUMENT;
import static com.darkcollective.relix.ast.operand.FunctionProperty.GIVES_THE_FIRST;
import static com.darkcollective.relix.ast.operand.FunctionProperty.IGNORES_FRAME;
import static com.darkcollective.relix.ast.operand.FunctionProperty.NEVER_NULL;
import static com.darkcollective.relix.ast.operand.FunctionProperty.SAME_FOR_PEERS;

import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.Signature;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.function.WindowRow;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that have a meaning only over a window. */
public final class WindowFunctions {
    /** A value, then perhaps a distance, then perhaps a fallback that meets the value in one type. */
    private static final Typing NEIGHBOUR = new Typing() {
        @Override
        public @Nullable Signature signatureFor(List<Operand> arguments) {
            if (arguments.size() != 3) {
                return takes(ANY, INTEGER).optional(1).is(LEAKPROOF).signatureFor(arguments);
            }
            Type distance = INTEGER.take(arguments.get(1).type());
            Type value = CommonTypes.ofAll(List.of(arguments.get(0), arguments.get(2)));
            return distance == null || value == null
                    ? null
                    : new Signature(List.of(value, distance, value), value, LEAKPROOF);
        }

        @Override
        public boolean takesIntegerAt(int position) {
            return position == 1;
        }
    };

    public static final Family FAMILY = new Family();

    public static final AggregateFunction ROW_NUMBER =
            FAMILY.add(window("ROW_NUMBER", takes().returns(Type.BIGINT).is(LEAKPROOF), row -> row.place() + 1L)
                    .with(NEVER_NULL, IGNORES_FRAME)
                    .within(Type.decimal(12, 0))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL ROW_NUMBER({*})"));

    public static final AggregateFunction RANK =
            FAMILY.add(window("RANK", takes().returns(Type.BIGINT).is(LEAKPROOF), row -> row.rowsBefore() + 1L)
                    .with(NEVER_NULL, IGNORES_FRAME, SAME_FOR_PEERS)
                    .within(Type.decimal(12, 0))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL RANK({*})"));

    public static final AggregateFunction DENSE_RANK =
            FAMILY.add(window("DENSE_RANK", takes().returns(Type.BIGINT).is(LEAKPROOF), row -> row.peerGroup() + 1L)
                    .with(NEVER_NULL, IGNORES_FRAME, SAME_FOR_PEERS)
                    .within(Type.decimal(12, 0))
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL DENSE_RANK({*})"));

    public static final AggregateFunction PERCENT_RANK = FAMILY.add(window(
                    "PERCENT_RANK",
                    takes().returns(Type.DOUBLE).is(LEAKPROOF),
                    row -> (double) row.rowsBefore() / Math.max(1, row.size() - 1))
            .with(IGNORES_FRAME, SAME_FOR_PEERS)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL PERCENT_RANK({*})"));

    public static final AggregateFunction CUME_DIST = FAMILY.add(window(
                    "CUME_DIST",
                    takes().returns(Type.DOUBLE).is(LEAKPROOF),
                    row -> (double) row.rowsThrough() / row.size())
            .with(IGNORES_FRAME, SAME_FOR_PEERS)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL CUME_DIST({*})"));

    public static final AggregateFunction NTILE = FAMILY.add(
            window("NTILE", takes(INTEGER).returns(Type.BIGINT).is(LEAKPROOF).failsBelow(0, 1), WindowFunctions::tile)
                    .with(IGNORES_FRAME)
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL NTILE({*})"));

    public static final AggregateFunction LAG = FAMILY.add(window("LAG", NEIGHBOUR, row -> neighbour(row, -1))
            .with(GIVES_AN_ARGUMENT, IGNORES_FRAME)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL LAG({*})"));

    public static final AggregateFunction LEAD = FAMILY.add(window("LEAD", NEIGHBOUR, row -> neighbour(row, 1))
            .with(GIVES_AN_ARGUMENT, IGNORES_FRAME)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL LEAD({*})"));

    public static final AggregateFunction FIRST_VALUE =
            FAMILY.add(window("FIRST_VALUE", takes(ANY).is(LEAKPROOF), row -> nth(row, 1))
                    .with(GIVES_THE_FIRST)
                    .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL FIRST_VALUE({*})"));

    public static final AggregateFunction LAST_VALUE = FAMILY.add(window(
                    "LAST_VALUE",
                    takes(ANY).is(LEAKPROOF),
                    row -> nth(row, row.frame().size()))
            .with(GIVES_THE_FIRST)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL LAST_VALUE({*})"));

    public static final AggregateFunction NTH_VALUE = FAMILY.add(window(
                    "NTH_VALUE",
                    takes(ANY, INTEGER).is(LEAKPROOF).failsBelow(1, 1),
                    row -> row.argumentsAt(row.place()).get(1) instanceof Long n
                            ? nth(row, positive(n, "NTH_VALUE"))
                            : null)
            .with(GIVES_THE_FIRST)
            .spelled("PostgreSQL,DuckDB,SQLite,Spark,MySQL NTH_VALUE({*})"));

    private WindowFunctions() {}

    private static long positive(long argument, String function) {
        if (argument < 1) {
            throw new IllegalArgumentException(function + " takes a number above zero, not " + argument);
        }
        return argument;
    }

    /** Tiles differ by at most one row, and the larger ones come first. */
    private static @Nullable Object tile(WindowRow row) {
        int place = row.place();
        if (!(row.argumentsAt(place).get(0) instanceof Long tiles)) {
            return null;
        }
        long small = row.size() / positive(tiles, "NTILE");
        long large = row.size() % tiles;
        long rowsInLarge = large * (small + 1);
        return 1 + (place < rowsInLarge ? place / (small + 1) : large + (place - rowsInLarge) / small);
    }

    private static @Nullable Object neighbour(WindowRow row, int direction) {
        List<@Nullable Object> own = row.argumentsAt(row.place());
        Object distance = own.size() > 1 ? own.get(1) : Long.valueOf(1);
        if (distance == null) {
            return null;
        }
        long target = row.place() + direction * Math.max(-row.size(), Math.min(row.size(), (Long) distance));
        if (target >= 0 && target < row.size()) {
            return row.argumentsAt((int) target).get(0);
        }
        return own.size() > 2 ? own.get(2) : null;
    }

    private static @Nullable Object nth(WindowRow row, long n) {
        List<List<@Nullable Object>> frame = row.frame();
        return n < 1 || n > frame.size() ? null : frame.get((int) n - 1).get(0);
    }
}
