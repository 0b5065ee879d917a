package com.darkcollective.relix.engine.local;

import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.sql.decimal.DecimalFunction;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Gives the embedded DuckDB each {@link DecimalFunction}, with PostgreSQL's results. */
public final class DecimalFunctions {
    private final Link duckDb;
    private final Set<DecimalFunction> registered = EnumSet.noneOf(DecimalFunction.class);

    /** For one connection. */
    public DecimalFunctions(Link duckDb) {
        this.duckDb = duckDb;
    }

    /** Registers those that a statement may call. Most call none. */
    public void provideFor(String sql) {
        for (DecimalFunction function : DecimalFunction.values()) {
            if (!sql.contains(function.sqlName()) || !registered.add(function)) {
                continue;
            }
            Connection connection = duckDb.attempt(duckDb::connection);
            duckDb.attempt(() -> {
                try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
                        DuckDBLogicalType text = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR)) {
                    return builder.withName(function.sqlName())
                            .withVarArgs(text)
                            .withReturnType(text)
                            .withVectorizedFunction((input, output) -> apply(function, input, output))
                            .register(connection);
                }
            });
        }
    }

    private static void apply(DecimalFunction function, DuckDBDataChunkReader input, DuckDBWritableVector output) {
        DuckDBReadableVector first = input.vector(0);
        DuckDBReadableVector second = input.columnCount() > 1 ? input.vector(1) : null;
        for (long row = 0; row < input.rowCount(); row++) {
            String result = first.isNull(row) || (second != null && second.isNull(row))
                    ? null
                    : apply(function, first.getString(row), second == null ? "" : second.getString(row));
            if (result == null) {
                output.setNull(row);
            } else {
                output.setString(row, result);
            }
        }
    }

    private static @Nullable String apply(DecimalFunction function, String first, String second) {
        return switch (function) {
            case PARSE -> Numerics.parse(first).toPlainString();
            case SIGNIFICANT ->
                Numerics.significant(first, Integer.parseInt(second)).toPlainString();
            case KEY -> Numerics.key(new BigDecimal(first));
            case KEYED -> Numerics.key(new BigDecimal(first)) + " " + first;
            case TOTAL ->
                first.isEmpty()
                        ? null
                        : Arrays.stream(first.split(" ", -1))
                                .map(BigDecimal::new)
                                .reduce(BigDecimal.ZERO, BigDecimal::add)
                                .stripTrailingZeros()
                                .toPlainString();
            case NULLIF ->
                !second.isEmpty() && new BigDecimal(first).compareTo(new BigDecimal(second)) == 0 ? null : first;
            default -> {
                BigDecimal result = compute(
                        function, new BigDecimal(first), second.isEmpty() ? BigDecimal.ZERO : new BigDecimal(second));
                yield result == null ? null : Numerics.checked(result).toPlainString();
            }
        };
    }

    private static @Nullable BigDecimal compute(DecimalFunction function, BigDecimal x, BigDecimal y) {
        return switch (function) {
            case ADD -> x.add(y);
            case SUBTRACT -> x.subtract(y);
            case MULTIPLY -> x.multiply(y);
            case DIVIDE -> Numerics.divide(x, y);
            case QUOTIENT -> Numerics.quotient(x, y);
            case REMAINDER -> x.subtract(Numerics.quotient(x, y).multiply(y));
            case ROUND -> Numerics.round(x, y, RoundingMode.HALF_UP);
            case TRUNC -> Numerics.round(x, y, RoundingMode.DOWN);
            case FLOOR -> x.setScale(0, RoundingMode.FLOOR);
            case CEIL -> x.setScale(0, RoundingMode.CEILING);
            case ABS -> x.abs();
            case SIGN -> BigDecimal.valueOf(x.signum());
            case POWER -> Logarithms.power(x, y);
            case SQRT -> Logarithms.sqrt(x);
            case EXP -> Logarithms.exp(x);
            case LN -> Logarithms.ln(x);
            case LOG -> Logarithms.log(x, y);
            case WITHIN -> Numerics.within(x, y.intValue());
            case STRIP -> x.stripTrailingZeros();
            case ZERO -> BigDecimal.valueOf(0, x.scale());
            case UNITS ->
                hasUnits(x) ? x.movePointRight(DecimalFunction.UNIT_SCALE).setScale(0) : null;
            case RESIDUE -> hasUnits(x) ? null : x.stripTrailingZeros();
            case PARSE, SIGNIFICANT, KEY, KEYED, TOTAL, NULLIF -> throw new AssertionError(function);
        };
    }

    private static boolean hasUnits(BigDecimal x) {
        return x.scale() <= DecimalFunction.UNIT_SCALE || x.stripTrailingZeros().scale() <= DecimalFunction.UNIT_SCALE;
    }
}
