package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.sql.dialect.Dialect;

/** Tells the failures that depend on the row, which an engine must not be free to meet on other rows. */
public final class RowFailures {
    private final PropertyDeriver properties;

    private final Dialect dialect;

    RowFailures(PropertyDeriver properties, Dialect dialect) {
        this.dialect = dialect;
        this.properties = properties;
    }

    /** Whether an expression may fail on some values of the {@code own} columns and not on others. */
    public boolean onSomeRow(Operand expression, java.util.function.Predicate<Column> own) {
        if (!expression.mayFail()) {
            return false;
        }
        if (expression instanceof Subquery subquery
                && (subquery.relation().mayFail() || (expression instanceof ScalarSubquery && mayHaveTwoRows(subquery)))
                && subquery.relation().freeColumns().stream().anyMatch(own)) {
            return true;
        }
        boolean onlyHandsOn = expression instanceof Subquery
                || expression instanceof AggregateCall
                || expression instanceof WindowCall
                || dialect.neverFails(expression)
                || (expression instanceof Predicate && expression.kind() != Kind.LIKE);
        return onlyHandsOn
                ? Lists.any(expression.operands(), part -> onSomeRow(part, own))
                : FreeColumns.of(expression).stream().anyMatch(own);
    }

    boolean onSomeRow(Operand expression) {
        return onSomeRow(expression, column -> true);
    }

    public boolean mayHaveTwoRows(Subquery subquery) {
        return !properties.hasAtMostOneRow(subquery.relation());
    }
}
