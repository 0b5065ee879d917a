package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.coercion.Arguments;
import com.darkcollective.relix.analysis.coercion.FilterValues;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.analysis.value.UndecidedException;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import java.time.DateTimeException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions. Every value that comes out has the form that the type of its expression gives it. */
final class Expressions {
    private Expressions() {}

    static Row evaluateAll(List<Operand> expressions, Environment here) {
        List<@Nullable Object> values = new ArrayList<>(expressions.size());
        for (Operand expression : expressions) {
            values.add(evaluate(expression, here));
        }
        return Row.of(values);
    }

    static @Nullable Object evaluate(Operand expression, Environment here) {
        try {
            Object value = compute(expression, here);
            return value == null ? null : Numbers.fit(value, expression.type());
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException failure) {
            throw new EvaluationException(failure, expression.location());
        }
    }

    private static @Nullable Object compute(Operand expression, Environment here) {
        if (expression instanceof Predicate predicate) {
            return Conditions.compute(predicate, here);
        }
        return switch (expression.kind()) {
            case ATTRIBUTE -> here.valueOf(((AttributeOperand) expression).column());
            case LITERAL -> ((LiteralOperand) expression).value();
            case PARAMETER ->
                parameter((ParameterOperand) expression, here.run().parameters());
            case ARITHMETIC -> arithmetic((ArithmeticOperand) expression, here);
            case NEGATION -> Arithmetic.negate(evaluate(((NegationOperand) expression).value(), here));
            case CAST -> cast((CastOperand) expression, here);
            case CASE -> choose((CaseOperand) expression, here);
            case FUNCTION_CALL -> call((FunctionCall) expression, here);
            case SCALAR_SUBQUERY -> onlyValue(Relations.evaluate(((ScalarSubquery) expression).relation(), here));
            default -> throw new IllegalStateException("no meaning is given to " + expression.kind() + " here");
        };
    }

    private static @Nullable Object parameter(ParameterOperand parameter, List<LiteralOperand> given) {
        if (parameter.name() != null) { // The binder has put in those that have values.
            return FilterValues.of(parameter, Map.of()).value();
        }
        if (parameter.number() > given.size()) {
            throw new IllegalArgumentException("no value was given for $" + parameter.number());
        }
        LiteralOperand argument = given.get(parameter.number() - 1);
        Arguments.requireFit(parameter, argument);
        return parameter.type().kind() == TypeKind.NULL
                ? argument.value()
                : Casts.cast(argument.value(), argument.type(), parameter.type());
    }

    private static @Nullable Object arithmetic(ArithmeticOperand operation, Environment here) {
        Object left = evaluate(operation.left(), here);
        Object right = evaluate(operation.right(), here);
        return left == null || right == null ? null : Arithmetic.apply(operation, left, right);
    }

    private static @Nullable Object cast(CastOperand cast, Environment here) {
        return Casts.cast(evaluate(cast.value(), here), cast.value().type(), cast.type());
    }

    private static @Nullable Object choose(CaseOperand choice, Environment here) {
        for (int i = 0; i < choice.branches(); i++) {
            if (Conditions.isTrue(choice.condition(i), here)) {
                return evaluate(choice.result(i), here);
            }
        }
        return evaluate(choice.otherwise(), here);
    }

    private static @Nullable Object call(FunctionCall call, Environment here) {
        if (call.has(FunctionProperty.READS_THE_CLOCK)) {
            return here.run().now();
        }
        if (call.isVolatile() && call.is(NumericFunctions.RAND)) {
            return here.run().random().getAsDouble();
        }
        List<@Nullable Object> arguments = call.has(FunctionProperty.LAZY)
                ? onDemand(call.operands(), here)
                : evaluateAll(call.operands(), here).values();
        if (call.traits().isStrict() && arguments.contains(null)) {
            return null;
        }
        ScalarFunction.Implementation body = ScalarFunction.calledBy(call).implementation();
        if (body == null) {
            throw new UndecidedException(call.name() + " has no implementation");
        }
        return body.apply(arguments, call.type());
    }

    /** Each is evaluated when it is first read. */
    private static List<@Nullable Object> onDemand(List<Operand> expressions, Environment here) {
        Map<Integer, @Nullable Object> known = new HashMap<>();
        return new AbstractList<@Nullable Object>() {
            @Override
            public @Nullable Object get(int position) {
                if (!known.containsKey(position)) {
                    known.put(position, evaluate(expressions.get(position), here));
                }
                return known.get(position);
            }

            @Override
            public int size() {
                return expressions.size();
            }
        };
    }

    private static @Nullable Object onlyValue(Relation relation) {
        if (relation.rows().size() > 1) {
            throw new IllegalArgumentException("a scalar subquery returned more than one row");
        }
        return relation.rows().isEmpty() ? null : relation.rows().get(0).get(0);
    }
}
