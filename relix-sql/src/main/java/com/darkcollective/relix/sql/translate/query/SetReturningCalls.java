package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the operators that run a query's set-returning calls, by putting one of their columns in the place of each. As
 * in PostgreSQL, the calls that hold no other run together first, then those that hold only these, and so on.
 */
final class SetReturningCalls {
    private record Level(List<Operand> calls, List<Column> columns) {}

    private final Translation translation;
    private final List<Level> levels = new ArrayList<>();
    private final Map<Operand, Column> computed = new HashMap<>();

    /** How many levels lie beneath each column, its own included. */
    private final Map<Column, Integer> depths = new HashMap<>();

    /** What each whole expression became. */
    private final Map<Operand, Operand> lifted = new HashMap<>();

    SetReturningCalls(Translation translation) {
        this.translation = translation;
    }

    /** Whether a set-returning call stands in an expression, outside its subqueries. */
    static boolean standsIn(Operand expression) {
        return expression.contains(Kind.FUNCTION_CALL)
                && (ProjectSetNode.returnsSet(expression)
                        || Lists.any(expression.operands(), SetReturningCalls::standsIn));
    }

    /** No such call can stand among the parts of a form that may skip some of them. */
    static void refuseIn(List<Operand> parts, String form, Translation translation) {
        for (Operand part : translation.callsSets ? parts : List.<Operand>of()) {
            if (standsIn(part)) {
                throw new BindingException("a set-returning function cannot stand in " + form, part.location());
            }
        }
    }

    /** Two outputs that are alike share their calls, unless those are volatile. */
    Output lift(Output output) {
        computed.keySet().removeIf(Operand::isVolatile);
        return new Output(lift(output.value()), output.name());
    }

    Operand lift(Operand expression) {
        if (!standsIn(expression)) {
            return expression;
        }
        Operand value = DeepStack.over(expression, () -> replace(expression));
        lifted.putIfAbsent(expression, value);
        return value;
    }

    Output reuse(Output output) {
        return new Output(reuse(output.value()), output.name());
    }

    /** An expression in which each part that repeats a lifted one is that one. */
    Operand reuse(Operand expression) {
        if (lifted.isEmpty() || !expression.contains(Kind.FUNCTION_CALL) || expression.kind() == Kind.AGGREGATE_CALL) {
            return expression;
        }
        Operand known = lifted.get(expression);
        return known != null ? known : expression.mapOperands(this::reuse);
    }

    /** Lifts the keys of each window in an expression. */
    void liftWindowKeys(Operand expression) {
        if (expression instanceof WindowCall window) {
            window.partitionBy().forEach(this::lift);
            window.orderBy().forEach(key -> lift(key.value()));
        } else if (expression.contains(Kind.WINDOW_CALL)) {
            expression.operands().forEach(this::liftWindowKeys);
        }
    }

    RelNode over(RelNode input, SourceLocation location) {
        RelNode plan = input;
        for (Level level : levels) {
            plan = new ProjectSetNode(level.calls(), level.columns(), plan, location);
        }
        return plan;
    }

    private Operand replace(Operand expression) {
        if (!expression.contains(Kind.FUNCTION_CALL) || expression.kind() == Kind.AGGREGATE_CALL) {
            return expression;
        }
        Operand value = expression.mapOperands(this::replace);
        return ProjectSetNode.returnsSet(value)
                ? new AttributeOperand(computed.computeIfAbsent(value, this::column), value.location())
                : value;
    }

    private Column column(Operand call) {
        int beneath = FreeColumns.of(call).stream()
                .mapToInt(read -> depths.getOrDefault(read, 0))
                .max()
                .orElse(0);
        if (beneath == levels.size()) {
            levels.add(new Level(new ArrayList<>(), new ArrayList<>()));
        }
        Column column = translation.columns.create(null, ((FunctionCall) call).name(), call.type());
        levels.get(beneath).calls().add(call);
        levels.get(beneath).columns().add(column);
        depths.put(column, beneath + 1);
        return column;
    }
}
