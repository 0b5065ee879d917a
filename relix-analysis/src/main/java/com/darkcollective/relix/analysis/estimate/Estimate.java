package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of a relation.
 *
 * @param unfiltered the rows of its largest table
 * @param isMeasured whether the size of each table that it reads is known
 */
record Estimate(double rows, double unfiltered, boolean isMeasured, ColumnEstimates columns) {
    Estimate {
        rows = Figures.count(rows);
        unfiltered = Figures.count(unfiltered);
    }

    /** This relation, with rows dropped or repeated at random. */
    Estimate resized(double newRows) {
        double growth = Figures.count(newRows) / rows;
        return new Estimate(newRows, unfiltered, isMeasured, columns.after(new Flow(growth, Math.min(1, growth), 1)));
    }

    Estimate with(ColumnEstimates others) {
        return new Estimate(rows, unfiltered, isMeasured, others);
    }

    Estimate measured(boolean on) {
        return new Estimate(rows, unfiltered, on, columns);
    }

    /** Each row of this with each of another. */
    Estimate times(Estimate other) {
        return new Estimate(
                rows * other.rows,
                Math.max(unfiltered, other.unfiltered),
                isMeasured && other.isMeasured,
                columns.after(new Flow(other.rows, 1, 1)).and(other.columns.after(new Flow(rows, 1, 1))));
    }

    /** The column of this relation that an expression merely reads, or null. */
    @Nullable
    Column columnOf(Operand expression) {
        return Point.uncast(expression) instanceof AttributeOperand read && columns.has(read.column())
                ? read.column()
                : null;
    }

    /** Whether an expression has one value in all the rows, as a parameter or a column from elsewhere has. */
    boolean isFixed(Operand expression) {
        return !expression.isVolatile()
                && !expression.contains(Kind.WINDOW_CALL)
                && !expression.contains(Kind.AGGREGATE_CALL)
                && expression.freeColumns().stream().noneMatch(columns::has);
    }

    ColumnEstimate of(Column column) {
        ColumnEstimate known = columns.get(column);
        return known == null ? ColumnEstimate.unknown(rows) : known;
    }

    /** A function of one column has no more values than that. */
    ColumnEstimate of(Operand expression) {
        Column bare = columnOf(expression);
        if (bare != null) {
            return of(bare);
        }
        if (isFixed(expression)) {
            boolean isNull = expression instanceof LiteralOperand literal && literal.isNull();
            return ColumnEstimate.of(1, rows, isNull ? 1 : 0, true);
        }
        if (expression.type().kind() == TypeKind.BOOLEAN) {
            return ColumnEstimate.of(2, rows, 0, true);
        }
        if (expression instanceof CaseOperand choice
                && isFixed(choice.otherwise())
                && IntStream.range(0, choice.branches()).allMatch(i -> isFixed(choice.result(i)))) {
            return ColumnEstimate.of(choice.branches() + 1, rows, 0, true);
        }
        Set<Column> read = expression.freeColumns();
        return read.size() == 1 && !expression.contains(Kind.WINDOW_CALL)
                ? of(read.iterator().next())
                        .withoutValues(expression instanceof ArithmeticOperand)
                        .from(null)
                : ColumnEstimate.unknown(rows);
    }
}
