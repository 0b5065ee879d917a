package com.darkcollective.relix.sql.decimal;

import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextFunctions;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A parameter that only took the type of what it meets may be given a wider value, as 0.25 is in {@code qty * ?}. So
 * what is computed from it is an integer only by presumption, and these rewrites take back what rests on that.
 */
public final class InferredParameters {
    /** It holds every BIGINT, so no integer fails to be compared with it. */
    private static final Type BESIDE_INTEGERS = Type.decimal(38, 19);

    private final java.util.function.Predicate<ParameterOperand> open;
    private final java.util.function.Predicate<Type> presumable;
    private final java.util.function.Predicate<Operand> guessed;
    private final Set<Column> presumed = new HashSet<>();

    private InferredParameters(java.util.function.Predicate<ParameterOperand> open) {
        this(open, Type::isInteger, value -> false);
    }

    private InferredParameters(
            java.util.function.Predicate<ParameterOperand> open,
            java.util.function.Predicate<Type> presumable,
            java.util.function.Predicate<Operand> guessed) {
        this.guessed = guessed;
        this.open = open;
        this.presumable = presumable;
    }

    /** Whether a parameter's type was inferred, and has a wider one. Its placeholder must not be cast. */
    public static boolean isOpen(ParameterOperand parameter) {
        Type type = parameter.type();
        return parameter.isInferred()
                && (type.isInteger()
                        || List.of(Type.REAL, Type.DATE, Type.TIMESTAMP).contains(type));
    }

    private static boolean isOpenOrUntyped(ParameterOperand parameter) {
        return isOpen(parameter) || parameter.type().equals(Type.NULL);
    }

    /** Whether a parameter only took the type of a decimal, and so may be given a double. */
    public static boolean isBesideADecimal(ParameterOperand parameter) {
        return parameter.isInferred() && parameter.type().equals(Type.NUMBER);
    }

    /** The plan as it is written for any engine, which types each open placeholder by its value or by its neighbour. */
    public static RelNode uncast(RelNode plan) {
        InferredParameters parameters = new InferredParameters(InferredParameters::isOpenOrUntyped);
        RelNode widened = parameters.rewrite(plan, parameters::unrounded);
        return plan.contains(Kind.PARAMETER)
                ? Parts.rewrite(
                        widened,
                        node -> node instanceof LimitNode
                                ? node.mapExpressions(InferredParameters::declared)
                                : node.mapExpressions(value -> typable(value, null)))
                : plan;
    }

    /**
     * The plan for an engine that has only fixed point, and that casts a column to the type of the value it is compared
     * with. That could fail on a row that a barrier hides, so there the type is named.
     */
    public static RelNode inFixedPoint(RelNode plan) {
        InferredParameters parameters = new InferredParameters(InferredParameters::isOpenOrUntyped);
        boolean hides = plan.contains(Kind.BARRIER);
        return parameters.rewrite(plan, value -> {
            if (hides && (value.kind() == Kind.COMPARISON || value.kind() == Kind.IN)) {
                return value.mapOperands(InferredParameters::named);
            }
            return value.type().kind() == TypeKind.DECIMAL && !(value instanceof FunctionCall)
                    ? value.mapOperands(part -> parameters.isPresumed(part) ? DecimalLowering.ofAnyScale(part) : part)
                    : value;
        });
    }

    /** The plan for an engine that has a decimal of any size, to which it would round a double if it were cast. */
    public static RelNode inAnyPrecision(RelNode plan) {
        InferredParameters parameters = new InferredParameters(
                parameter -> isBesideADecimal(parameter) || parameter.type().equals(Type.NULL),
                Type.NUMBER::equals,
                value -> false);
        RelNode open = parameters.rewrite(plan, parameters::keepingDoubles);
        return plan.contains(Kind.PARAMETER)
                ? Parts.rewrite(open, node -> node.mapExpressions(value -> atLeastDecimal(value, false)))
                : plan;
    }

    /** Tells which of a plan's integers are that only if the values that are bound are. */
    public static java.util.function.Predicate<Operand> presumedIn(RelNode plan) {
        InferredParameters parameters = new InferredParameters(InferredParameters::isOpen);
        if (plan.contains(Kind.PARAMETER)) {
            parameters.survey(plan);
        }
        return parameters::isPresumed;
    }

    /** Tells which of a plan's decimals are that only if these values are. */
    public static java.util.function.Predicate<Operand> presumedDecimals(
            RelNode plan, java.util.function.Predicate<Operand> guessed) {
        InferredParameters parameters = new InferredParameters(parameter -> false, Type.NUMBER::equals, guessed);
        parameters.survey(plan);
        return parameters::isPresumed;
    }

    /** The plan, to be bound again once these parameters have been replaced by values that are not integers. */
    public static RelNode forFractions(RelNode plan, java.util.function.Predicate<ParameterOperand> fractional) {
        InferredParameters parameters = new InferredParameters(fractional);
        return parameters.rewrite(plan, value -> {
            if (!parameters.isPresumed(value)) {
                Operand rounded = parameters.castByTheQuery(value);
                return rounded == null ? value : value.withOperands(List.of(DecimalLowering.ofAnyScale(rounded)));
            }
            if (value instanceof ArithmeticOperand division && division.operator() == ArithmeticOperator.QUOTIENT) {
                return new ArithmeticOperand(
                        ArithmeticOperator.DIVIDE,
                        division.left(),
                        division.right(),
                        division.onZero(),
                        value.type(),
                        value.location());
            }
            return value instanceof CastOperand cast ? cast.value() : value;
        });
    }

    private RelNode rewrite(RelNode plan, UnaryOperator<Operand> rule) {
        if (!plan.contains(Kind.PARAMETER)) {
            return plan;
        }
        survey(plan);
        return Parts.rewrite(plan, node -> node.mapExpressions(value -> apply(value, rule)));
    }

    private void survey(RelNode plan) {
        Map<String, RelNode> withs = new HashMap<>();
        Parts.visit(plan, node -> {
            if (node instanceof WithNode with) {
                withs.put(with.name().folded(), with.definition());
            }
        });
        Parts.visit(plan, node -> {
            List<Column> columns = node.declaredColumns();
            RelNode definition = node instanceof WithReferenceNode read
                    ? withs.get(read.name().folded())
                    : null;
            List<RelNode> inputs = definition == null ? Parts.inputs(node) : List.of(definition);
            for (int i = 0; i < columns.size(); i++) {
                int position = i;
                if (node instanceof ComputingNode
                        ? isPresumed(node.expressions().get(i))
                        : Lists.any(
                                inputs,
                                input -> position < input.heading().size()
                                        && presumed.contains(input.heading().get(position)))) {
                    presumed.add(columns.get(i));
                }
            }
        });
    }

    private static Operand apply(Operand value, UnaryOperator<Operand> rule) {
        return rule.apply(value.mapOperands(part -> apply(part, rule)));
    }

    /** Whether a value has no type or a presumable one, and has that only if the parameters do. */
    private boolean isPresumed(Operand value) {
        if (presumable.test(value.type()) && guessed.test(value)) {
            return true;
        }
        if (!(presumable.test(value.type()) || value.type().equals(Type.NULL))
                || (presumed.isEmpty() && !value.contains(Kind.PARAMETER))) {
            return false;
        }
        return switch (value.kind()) {
            case PARAMETER -> open.test((ParameterOperand) value);
            case ATTRIBUTE -> presumed.contains(((AttributeOperand) value).column());
            case SCALAR_SUBQUERY ->
                presumed.contains(((Subquery) value).relation().heading().get(0));
            case CAST ->
                onlyWidens((CastOperand) value) && isPresumed(value.operands().get(0));
            case WINDOW_CALL -> isPresumed(((WindowCall) value).function());
            case AGGREGATE_CALL ->
                !givesAnInteger((AggregateCall) value)
                        && Lists.any(((AggregateCall) value).arguments(), this::isPresumed);
            default -> Lists.any(value.operands(), this::isPresumed);
        };
    }

    private static boolean onlyWidens(CastOperand cast) {
        Type from = cast.value().type();
        return from.isInteger() ? from.alwaysCastsTo(cast.type()) : cast.isImplicit();
    }

    /** A double is cast only where nothing but a decimal is taken: by a remainder, or to be rounded to some places. */
    private Operand keepingDoubles(Operand value) {
        if (value instanceof CastOperand cast && cast.value().type().equals(Type.NULL) && isPresumed(cast)) {
            return atLeast(cast.type(), cast.value());
        }
        boolean takesOnlyDecimals = value instanceof ArithmeticOperand arithmetic
                ? arithmetic.operator() == ArithmeticOperator.REMAINDER
                        || arithmetic.operator() == ArithmeticOperator.QUOTIENT
                : value instanceof FunctionCall call
                        && call.has(FunctionProperty.ROUNDS)
                        && call.operands().size() == 2;
        return takesOnlyDecimals
                ? value.mapOperands(part -> isPresumed(part)
                        ? new CastOperand(part, Type.NUMBER, CastOperand.Origin.IMPLICIT, part.location())
                        : part)
                : value;
    }

    /** A placeholder stands alone only where a decimal beside it gives it a type. */
    private static Operand atLeastDecimal(Operand value, boolean typedByItsPlace) {
        if (value instanceof ParameterOperand parameter) {
            return isBesideADecimal(parameter) && !typedByItsPlace ? atLeast(Type.NUMBER, parameter) : parameter;
        }
        if (!value.contains(Kind.PARAMETER)) {
            return value;
        }
        boolean types = (value.kind() == Kind.COMPARISON || value.kind() == Kind.ARITHMETIC || value.kind() == Kind.IN)
                && Lists.any(
                        value.operands(),
                        part -> part.type().kind() == TypeKind.DECIMAL && part.kind() != Kind.PARAMETER);
        return value.mapOperands(part -> atLeastDecimal(part, types));
    }

    /** The value in this type, or in its own if that is wider. */
    private static Operand atLeast(Type type, Operand value) {
        List<Operand> pair = List.of(value, new LiteralOperand(null, type, value.location()));
        return new FunctionCall(ConditionalFunctions.COALESCE, pair, FunctionTraits.PURE, type, value.location());
    }

    /** What the query itself casts to an integer, which the reader marks by going through NUMBER. Otherwise null. */
    private @Nullable Operand castByTheQuery(Operand value) {
        return value instanceof CastOperand outer
                        && outer.type().isInteger()
                        && outer.value() instanceof CastOperand inner
                        && inner.type().equals(Type.NUMBER)
                        && isPresumed(inner.value())
                ? inner.value()
                : null;
    }

    /** To widen an integer would round a fraction, and a writer may leave out the rounding of an integer. */
    private Operand unrounded(Operand value) {
        Operand rounded = castByTheQuery(value);
        if (rounded != null) {
            return value.withOperands(List.of(DecimalLowering.ofAnyScale(rounded)));
        }
        if (value instanceof CastOperand cast && isPresumed(cast)) {
            if (cast.value().type().equals(Type.NULL)) {
                return atLeast(cast.type(), cast.value());
            }
            return new ArithmeticOperand(
                    ArithmeticOperator.ADD,
                    cast.value(),
                    new LiteralOperand(0L, cast.type(), cast.location()),
                    ZeroDivisor.FAILS,
                    cast.type(),
                    cast.location());
        }
        if (value instanceof FunctionCall call
                && call.has(FunctionProperty.ROUNDS)
                && isPresumed(call.operands().get(0))) {
            List<Operand> arguments = new ArrayList<>(call.operands());
            arguments.set(0, DecimalLowering.ofAnyScale(arguments.get(0)));
            return call.with(arguments, Type.NUMBER);
        }
        return value;
    }

    /** A placeholder that has no typed neighbour is given one, a NULL. A function that takes only an integer casts it. */
    private static Operand typable(Operand value, @Nullable Operand parent) {
        if (!(value instanceof ParameterOperand parameter && isOpen(parameter))) {
            return value.contains(Kind.PARAMETER) ? value.mapOperands(part -> typable(part, value)) : value;
        }
        Type type = parameter.type();
        if (parent != null
                && (parent.kind() == Kind.COMPARISON
                        || parent.kind() == Kind.IN
                        || (parent.kind() == Kind.ARITHMETIC && parent.type().isNumeric() && type.isNumeric()))) {
            if (Lists.any(parent.operands(), part -> !(part instanceof ParameterOperand))) {
                return parameter;
            }
        } else if (parent != null && type.isInteger() && takesOnlyAnInteger(parent, parameter)) {
            return declared(parameter);
        }
        return atLeast(type, parameter);
    }

    private static Operand declared(Operand value) {
        return value instanceof ParameterOperand parameter
                ? parameter.withType(parameter.type(), false, parameter.location())
                : value;
    }

    /** As of a count of characters, places, days or rows. */
    private static boolean takesOnlyAnInteger(Operand parent, Operand argument) {
        return parent instanceof AggregateCall call
                ? call.arguments().indexOf(argument) == 1 || call.is(WindowFunctions.NTILE)
                : !(parent instanceof Predicate || parent instanceof CastOperand)
                        && !parent.type().equals(argument.type())
                        && !parent.type().equals(Type.BOOLEAN);
    }

    private static Operand named(Operand value) {
        if (value instanceof ParameterOperand parameter
                && isOpen(parameter)
                && parameter.type().isInteger()) {
            return new CastOperand(parameter, BESIDE_INTEGERS, value.location());
        }
        if (value instanceof ParameterOperand && value.type().isText()) {
            return new FunctionCall(
                    TextFunctions.CONCAT,
                    List.of(value, LiteralOperand.of("")),
                    FunctionTraits.PURE,
                    value.type(),
                    value.location());
        }
        return value;
    }

    /** Whatever the types of its arguments. */
    private static boolean givesAnInteger(AggregateCall call) {
        return call.is(Aggregates.COUNT) || call.is(WindowFunctions.NTILE);
    }
}
