package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Interval;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's series and the elements of its arrays, in DuckDB. Several UNNESTs in a select list run in lockstep there too. */
final class DuckDbSetFunctions extends SetFunctions {
    private enum Counterpart {
        GENERATE_SERIES,
        UNNEST
    }

    private static final Map<String, Counterpart> COUNTERPARTS =
            Map.of("generate_series", Counterpart.GENERATE_SERIES, "unnest", Counterpart.UNNEST);

    DuckDbSetFunctions(Dialect dialect) {
        super(dialect);
    }

    /** Whether this is a set-returning call that DuckDB has. */
    static boolean restates(Operand call) {
        return counterpart(call) != null;
    }

    private static @Nullable Counterpart counterpart(Operand call) {
        NativeFunction function = NativeFunction.calledBy(call);
        // Any function that a user declares may read tables, unless it is said to be IMMUTABLE.
        if (function == null
                || !function.has(FunctionProperty.RETURNS_SET)
                || function.has(FunctionProperty.READS_TABLES)
                || function.syntax() != NativeFunction.Syntax.CALL
                || !List.of("", "pg_catalog").contains(function.schema())) {
            return null;
        }
        // A series in a time zone is left out: in an hour that the clocks repeat, DuckDB takes the other instant.
        Counterpart counterpart = COUNTERPARTS.get(function.word());
        List<Operand> arguments = call.operands();
        boolean exact = counterpart == Counterpart.UNNEST
                ? arguments.size() == 1
                        && (call.type().isInteger() || call.type().isPlainText())
                : call.type().isInteger()
                        ? arguments.size() == 2 || arguments.size() == 3
                        : call.type().equals(Type.TIMESTAMP) && arguments.size() == 3 && goesOneWay(arguments.get(2));
        return exact ? counterpart : null;
    }

    /** DuckDB takes no step whose parts differ in sign. */
    private static boolean goesOneWay(Operand step) {
        if (!(step instanceof LiteralOperand literal && literal.value() instanceof Interval interval)) {
            return false;
        }
        LongSummaryStatistics parts = LongStream.of(interval.months(), interval.days(), interval.micros())
                .summaryStatistics();
        return (parts.getMin() < 0) != (parts.getMax() > 0);
    }

    @Override
    public boolean keepsOrder() {
        return false;
    }

    /** In FROM, a series is made only as far as it is read. */
    @Override
    public boolean standsInFrom(FunctionScanNode scan) {
        Operand call = scan.expressions().get(0);
        return scan.expressions().size() == 1
                && counterpart(call) == Counterpart.GENERATE_SERIES
                && !call.containsAny(KindSet.SUBQUERIES)
                && !call.isVolatile()
                && scan.freeColumns().isEmpty();
    }

    @Override
    public Fragment inFrom(FunctionScanNode scan, Function<Operand, Fragment> write) {
        return series(scan.expressions().get(0), write);
    }

    /** Any series of integers is one of BIGINTs. */
    @Override
    public Fragment typed(Fragment value, Column column, FunctionScanNode scan) {
        return column.type().equals(Type.INTEGER) ? dialect.castTo(column.type(), value, scan) : value;
    }

    @Override
    public Fragment inSelectList(Operand call, Function<Operand, Fragment> write) {
        Fragment value = Fragment.call("UNNEST", list(call, write));
        return counterpart(call) == Counterpart.GENERATE_SERIES && call.type().equals(Type.INTEGER)
                ? dialect.castTo(call.type(), value, call)
                : value;
    }

    @Override
    public Fragment ordinal(List<Operand> calls, Function<Operand, Fragment> write) {
        List<Fragment> lengths = Lists.map(calls, call -> {
            if (call.isVolatile()) {
                throw dialect.unsupported(
                        "this set-returning call", "numbering its values takes repeating a volatile argument", call);
            }
            return Fragment.call("LEN", list(call, write));
        });
        Fragment longest = lengths.size() == 1 ? lengths.get(0) : Fragment.call("GREATEST", lengths);
        return Fragment.atom("UNNEST(GENERATE_SERIES(1, ", longest, "))");
    }

    private Fragment list(Operand call, Function<Operand, Fragment> write) {
        Counterpart counterpart = counterpart(call);
        if (counterpart != null) {
            return counterpart == Counterpart.UNNEST
                    ? write.apply(call.operands().get(0))
                    : series(call, write);
        }
        Fragment value = write.apply(call);
        if (call.type().isRow()) {
            throw dialect.unsupported("this function in FROM", "it gives a row", call);
        }
        return Fragment.atom("[", value, "]");
    }

    /** With a step of 0, PostgreSQL fails, where DuckDB's list is empty. */
    private Fragment series(Operand call, Function<Operand, Fragment> write) {
        List<Fragment> arguments = new ArrayList<>();
        for (Operand argument : call.operands()) {
            Fragment value = write.apply(argument);
            arguments.add(argument.type().equals(Type.DATE) ? dialect.castTo(call.type(), value, call) : value);
        }
        if (arguments.size() == 3
                && !(call.operands().get(2) instanceof LiteralOperand step && !Objects.equals(step.value(), 0L))) {
            arguments.set(
                    2,
                    dialect.failing(
                            "{2} = 0 AND {0} IS NOT NULL AND {1} IS NOT NULL",
                            arguments, "step size cannot equal zero", arguments.get(2), call));
        }
        return Fragment.call("GENERATE_SERIES", arguments);
    }
}
