package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Widening;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.FunctionLibrary;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.typing.TypeRules;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import java.util.ArrayList;
import java.util.List;

/** Binds an expression against a heading. */
final class ExpressionBinder {
    private final BindingEnvironment environment;
    private final RelationBinder relations;
    private final FunctionLibrary functions;
    private final TypeRules types;
    private final List<RowFilter> rowFilters;

    ExpressionBinder(BindingEnvironment environment, RelationBinder relations, List<RowFilter> rowFilters) {
        this.rowFilters = rowFilters;
        this.environment = environment;
        this.relations = relations;
        this.functions = environment.symbols.functions();
        this.types = new TypeRules(functions, environment.coercions);
    }

    Predicate condition(Operand operand, Scope.Frame frame) {
        return environment.coercions.condition(bind(operand, frame));
    }

    Operand bind(Operand operand, Scope.Frame frame) {
        if (operand instanceof AttributeOperand reference) {
            environment.count(operand, 1);
            return new AttributeOperand(environment.resolve(reference, frame), operand.location());
        }
        if (operand instanceof LiteralOperand) {
            environment.count(operand, 1);
            return operand;
        }
        return compound(operand, frame);
    }

    private Operand compound(Operand operand, Scope.Frame frame) {
        if (ProjectSetNode.returnsSet(operand)) {
            throw new BindingException(
                    "the set-returning function " + ((FunctionCall) operand).name()
                            + " cannot stand here, where one value is needed",
                    operand.location());
        }
        environment.enter(operand);
        Operand bound = switch (operand.kind()) {
            case PARAMETER -> RowFilter.filled((ParameterOperand) operand, rowFilters);
            case SCALAR_SUBQUERY, EXISTS, QUANTIFIED -> subquery(operand, frame);
            case WINDOW_CALL ->
                throw new BindingException("a window function can stand only as an item of ω", operand.location());
            default ->
                isAggregate(operand) ? namedByText(operand, frame) : types.check(operand, operands(operand, frame));
        };
        environment.leave();
        return bound;
    }

    /** Binds an expression in one of the places where a whole set-returning call may stand. */
    Operand valueOrSet(Operand operand, Scope.Frame frame) {
        return ProjectSetNode.returnsSet(operand)
                ? types.check(operand, operands(operand, frame))
                : bind(operand, frame);
    }

    boolean isAggregate(Operand operand) {
        return operand instanceof AggregateCall
                || (operand instanceof FunctionCall call
                        && !(call.function() instanceof NativeFunction)
                        && functions.aggregate(call.name()) != null);
    }

    /** Binds an item of a γ that {@link #isAggregate}. */
    Operand aggregate(Operand operand, Scope.Frame frame) {
        if (operand instanceof FunctionCall plain) {
            refuseWindowFunction(plain.name(), plain);
            return types.check(new AggregateCall(
                    plain.name(), operands(plain, frame), false, FixedList.of(), null, plain.location()));
        }
        AggregateCall call = (AggregateCall) operand;
        if (!(call.function() instanceof NativeFunction)) {
            refuseWindowFunction(call.name(), call);
        }
        return types.check(call, operands(call, frame));
    }

    private void refuseWindowFunction(Name name, Operand call) {
        AggregateFunction function = functions.aggregate(name);
        if (function != null && function.needsWindow()) {
            throw new BindingException(name + " needs OVER", call.location());
        }
    }

    Operand window(Operand operand, Scope.Frame frame) {
        if (!(operand instanceof WindowCall call)
                || functions.aggregate(call.function().name()) == Aggregates.GROUPING) {
            throw new BindingException("an item of ω must be a window function with OVER", operand.location());
        }
        List<Operand> parts = new ArrayList<>();
        parts.add(types.check(call.function(), operands(call.function(), frame)));
        call.operands().subList(1, call.operands().size()).forEach(key -> parts.add(bind(key, frame)));
        return types.check(call, parts);
    }

    private List<Operand> operands(Operand operand, Scope.Frame frame) {
        if (!rowFilters.isEmpty()) {
            RowFilter.refuseBypass(operand, rowFilters);
        }
        List<Operand> parts = operand.operands();
        if (parts.size() == 1) { // Most expressions have one or two, and their list needs no array.
            return FixedList.of(bind(parts.get(0), frame));
        }
        if (parts.size() == 2) {
            return FixedList.of(bind(parts.get(0), frame), bind(parts.get(1), frame));
        }
        Operand[] bound = new Operand[parts.size()];
        for (int i = 0; i < bound.length; i++) {
            bound[i] = bind(parts.get(i), frame);
        }
        return FixedList.over(bound);
    }

    private Operand subquery(Operand operand, Scope.Frame frame) {
        List<Operand> row = operands(operand, frame);
        int start = environment.top();
        RelNode relation = relations.bindWithin(frame, ((Subquery) operand).relation());
        environment.discard(start);
        if (operand instanceof QuantifiedPredicate) {
            relation = Widening.to(
                    types.comparedTypes(row, relation, operand.location()),
                    relation,
                    environment.factory,
                    environment.coercions);
        }
        return types.check(((Subquery) operand).withRelation(relation), row);
    }

    /** Above a γ, the text of an aggregate that was given no name is its name. */
    private Operand namedByText(Operand call, Scope.Frame frame) {
        Name text = Name.of(call.toString());
        if (environment.find(text, frame) == Scope.MISSING) {
            throw new BindingException(
                    "the aggregate " + text + " can stand only as a whole item of γ, or name a column that a γ made",
                    call.location());
        }
        return bind(new AttributeOperand(Column.named(null, text), call.location()), frame);
    }
}
