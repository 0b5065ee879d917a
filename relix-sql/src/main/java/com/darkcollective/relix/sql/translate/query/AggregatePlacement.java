package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import org.jspecify.annotations.Nullable;

/** Checks that aggregates and window functions stand only where SQL allows them. Those of a subquery are its own. */
final class AggregatePlacement {
    private AggregatePlacement() {}

    /** An expression that is evaluated for each row, and so holds neither. */
    static Operand perRow(Operand operand, String place) {
        Operand aggregate = findAggregate(withoutWindows(operand, place));
        if (aggregate != null) {
            throw new BindingException("an aggregate cannot stand in " + place, aggregate.location());
        }
        return operand;
    }

    static Operand withoutWindows(Operand operand, String place) {
        Operand window = find(operand, Kind.WINDOW_CALL);
        if (window != null) {
            throw new BindingException("a window function cannot stand in " + place, window.location());
        }
        return operand;
    }

    static @Nullable Operand findAggregate(Operand operand) {
        return find(operand, Kind.AGGREGATE_CALL);
    }

    private static @Nullable Operand find(Operand operand, Kind kind) {
        if (operand.kind() == kind) {
            return operand;
        }
        for (int i = 0; operand.contains(kind) && i < operand.operands().size(); i++) {
            Operand found = find(operand.operands().get(i), kind);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
