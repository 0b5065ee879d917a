package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.util.HashMap;
import java.util.Map;

/**
 * Refuses a volatile aggregate or window call that one SELECT writes twice, where the dialect evaluates each. The plan
 * computes equal calls once, and so does DuckDB.
 */
final class VolatileAggregates {
    private final Semantics semantics;
    private final Map<Operand, SourceLocation> seen = new HashMap<>();

    VolatileAggregates(Semantics semantics) {
        this.semantics = semantics;
    }

    void note(Operand expression) {
        if (expression.isVolatile() && semantics.has(Convention.EVALUATES_EACH_AGGREGATE)) {
            DeepStack.over(expression, () -> visit(expression));
        }
    }

    private Operand visit(Operand expression) {
        if (expression.kind() == Kind.AGGREGATE_CALL || expression.kind() == Kind.WINDOW_CALL) {
            // BETWEEN puts one written call into the plan twice.
            SourceLocation first = seen.computeIfAbsent(expression, Operand::location);
            if (first.offset() != expression.location().offset()) {
                throw new SyntaxException(
                        "repeating an aggregate of a volatile value is not supported; compute each value in a subquery",
                        expression.location());
            }
        } else {
            expression.operands().stream().filter(Operand::isVolatile).forEach(this::visit);
        }
        return expression;
    }
}
