package com.darkcollective.relix.analysis.columns;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The columns that an expression reads from outside itself. */
public final class FreeColumns {
    private FreeColumns() {}

    /** Reports each read of a free column, so one that is read twice may be reported twice. */
    public static void forEach(Operand operand, Consumer<Column> action) {
        if (operand instanceof AttributeOperand attribute) {
            action.accept(attribute.column());
            return;
        }
        List<Operand> parts = operand.operands();
        for (int i = 0; i < parts.size(); i++) {
            forEach(parts.get(i), action);
        }
        if (operand.containsAny(KindSet.SUBQUERIES) && operand instanceof Subquery subquery) {
            subquery.relation().freeColumns().forEach(action);
        }
    }

    public static Set<Column> of(Operand operand) {
        Set<Column> free = new LinkedHashSet<>();
        forEach(operand, free::add);
        return free;
    }

    /** Whether none of them is in a set. */
    public static boolean avoids(Operand operand, Set<Column> columns) {
        return all(operand, column -> !columns.contains(column));
    }

    /** Whether each of them passes a test. */
    public static boolean all(Operand operand, java.util.function.Predicate<Column> test) {
        if (operand instanceof AttributeOperand attribute) {
            return test.test(attribute.column());
        }
        for (Operand part : operand.operands()) {
            if (!all(part, test)) {
                return false;
            }
        }
        return !(operand.containsAny(KindSet.SUBQUERIES) && operand instanceof Subquery subquery)
                || subquery.relation().freeColumns().stream().allMatch(test);
    }
}
