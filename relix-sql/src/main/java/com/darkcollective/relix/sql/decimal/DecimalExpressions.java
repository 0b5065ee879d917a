package com.darkcollective.relix.sql.decimal;

import static com.darkcollective.relix.sql.decimal.Representations.cast;
import static com.darkcollective.relix.sql.decimal.Representations.isFixed;
import static com.darkcollective.relix.sql.decimal.Representations.text;

import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.DateFields;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.analysis.function.builtin.RealFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextEditingFunctions;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lowers the decimals in an expression. */
final class DecimalExpressions {
    /** Seconds, to the microsecond, of any span of time. */
    private static final Type SECONDS = Type.decimal(24, 6);

    final DecimalArithmetic arithmetic;
    private final DecimalLowering relations;
    private final Representations representations;

    DecimalExpressions(DecimalLowering relations, Representations representations) {
        this.relations = relations;
        this.representations = representations;
        this.arithmetic = new DecimalArithmetic(representations);
    }

    static boolean isDecimal(Operand value) {
        return value.type().kind() == TypeKind.DECIMAL;
    }

    /** Whether this is a decimal that was lowered to its text. */
    static boolean isHeldAsText(Operand original, Operand lowered) {
        return isDecimal(original) && lowered.type().isText();
    }

    Operand lower(Operand node) {
        return switch (node.kind()) {
            case ATTRIBUTE -> relations.read((AttributeOperand) node);
            case LITERAL -> isDecimal(node) ? literal((LiteralOperand) node) : node;
            case CAST -> conversion((CastOperand) node, false);
            case ARITHMETIC ->
                isDecimal(node)
                        ? arithmetic.binary((ArithmeticOperand) node, operand(node, 0), operand(node, 1))
                        : node.mapOperands(this::lower);
            case NEGATION -> negation(node, operand(node, 0));
            case CASE -> isDecimal(node) ? conditional(node) : node.mapOperands(this::lower);
            case COMPARISON, IN -> comparison(node);
            case FUNCTION_CALL -> call((FunctionCall) node);
            case SCALAR_SUBQUERY -> scalar((ScalarSubquery) node);
            case EXISTS -> ((Subquery) node).withRelation(relations.lower(((Subquery) node).relation()));
            case QUANTIFIED -> quantified((QuantifiedPredicate) node);
            default -> node.mapOperands(this::lower);
        };
    }

    /** A value that is only sorted or told apart from others. */
    Operand key(Operand node) {
        Operand lowered = lower(node);
        return isHeldAsText(node, lowered) ? DecimalFunction.KEY.of(lowered) : lowered;
    }

    private Operand operand(Operand node, int position) {
        return lower(node.operands().get(position));
    }

    /** The engine types a constant by its digits. */
    private Operand literal(LiteralOperand literal) {
        if (literal.isNull()) {
            return isFixed(literal.type()) ? literal : new LiteralOperand(null, Type.decimal(1, 0), literal.location());
        }
        LiteralOperand spelt = LiteralOperand.of(literal.value(), literal.location());
        return isFixed(spelt.type())
                ? spelt
                : cast(text(spelt), representations.beyondFixedPoint("a constant of more than 38 digits", literal));
    }

    private Operand conversion(CastOperand cast, boolean rounded) {
        if (cast.type().equals(Type.NUMBER)
                && cast.value() instanceof FunctionCall call
                && call.type().equals(Type.DOUBLE)
                && inDecimal(call) != null
                && Lists.all(call.operands(), argument -> argument.type().isExactNumeric())) {
            return real(call, Objects.requireNonNull(inDecimal(call)), cast, rounded);
        }
        return plainConversion(cast, rounded);
    }

    private static @Nullable DecimalFunction inDecimal(FunctionCall call) {
        return Map.of(
                        RealFunctions.POWER,
                        DecimalFunction.POWER,
                        RealFunctions.SQRT,
                        DecimalFunction.SQRT,
                        RealFunctions.EXP,
                        DecimalFunction.EXP,
                        RealFunctions.FINITE_EXP,
                        DecimalFunction.EXP,
                        RealFunctions.LN,
                        DecimalFunction.LN,
                        RealFunctions.LOG,
                        DecimalFunction.LOG,
                        RealFunctions.LOG10,
                        DecimalFunction.LOG)
                .get(ScalarFunction.calledBy(call));
    }

    /** A power, a root or a logarithm that is taken in decimal. Floating point has the digits of a rounded root or logarithm. */
    private Operand real(FunctionCall call, DecimalFunction function, CastOperand cast, boolean rounded) {
        boolean grows = function == DecimalFunction.POWER || function == DecimalFunction.EXP;
        if (!representations.hasFunctions() && rounded && !grows) {
            return plainConversion(cast, true);
        }
        if (!representations
                .beyondFixedPoint(call.name() + " of a decimal", call)
                .isText()) {
            return lower(call);
        }
        List<Operand> arguments = Lists.map(call.operands(), argument -> text(lower(argument)));
        if (function == DecimalFunction.LOG && arguments.size() == 1) {
            arguments.add(0, LiteralOperand.of("10"));
        }
        return function.failing(arguments.toArray(Operand[]::new));
    }

    private Operand plainConversion(CastOperand cast, boolean rounded) {
        Operand value = isDecimal(cast) && cast.type().precision() > 0 ? rounded(cast.value()) : lower(cast.value());
        if (isDecimal(cast)) {
            return arithmetic.castTo(cast, value, rounded);
        }
        return isDecimal(cast.value())
                ? arithmetic.castFrom(cast, value)
                : value == cast.value() ? cast : cast.withOperands(List.of(value));
    }

    private Operand rounded(Operand value) {
        return value instanceof CastOperand cast ? conversion(cast, true) : lower(value);
    }

    private static Operand negation(Operand node, Operand value) {
        return isHeldAsText(node, value)
                ? DecimalFunction.SUBTRACT.of(LiteralOperand.of("0"), value)
                : new NegationOperand(value, node.location());
    }

    private Operand conditional(Operand node) {
        List<Operand> parts = Lists.map(node.operands(), this::lower);
        List<Integer> results = IntStream.range(0, parts.size())
                .filter(i -> i % 2 == 1 || i == parts.size() - 1)
                .boxed()
                .toList();
        return new CaseOperand(parts, merge(parts, results, node), node.location());
    }

    /** Brings the parts at some positions to one representation, and gives that. */
    Type merge(List<Operand> parts, List<Integer> positions, AstNode node) {
        Type type = representations.merging(Lists.map(positions, parts::get), node);
        positions.forEach(i -> parts.set(i, representations.convert(parts.get(i), type)));
        return type;
    }

    private Operand comparison(Operand node) {
        if (!Lists.any(node.operands(), DecimalExpressions::isDecimal)) {
            return node.mapOperands(this::lower);
        }
        List<Operand> values = comparable(Lists.map(node.operands(), this::lower), node);
        return node.withOperands(
                values.size() == 2 && !representations.hasFunctions()
                        ? List.of(
                                clamped(values.get(0), values.get(1).type()),
                                clamped(values.get(1), values.get(0).type()))
                        : values);
    }

    /** A value that might not fit the scale of what it is compared with is cut to just beyond the range of that. */
    private static Operand clamped(Operand value, Type other) {
        Type type = value.type();
        boolean overflows =
                isFixed(type) && isFixed(other) && type.integerDigits() + other.scale() > Representations.MOST_DIGITS;
        if (!overflows
                || other.precision() == Representations.MOST_DIGITS
                || value.isVolatile()
                || value.containsAny(KindSet.SUBQUERIES)) {
            return value;
        }
        BigDecimal bound = BigDecimal.TEN.pow(other.integerDigits()).setScale(type.scale());
        Operand above = LiteralOperand.of(bound);
        Operand below = LiteralOperand.of(bound.negate());
        return new CaseOperand(
                List.of(
                        new ComparisonPredicate(ComparisonOperator.GREATER, value, above, value.location()),
                        above,
                        new ComparisonPredicate(ComparisonOperator.LESS, value, below, value.location()),
                        below,
                        value),
                above.type(),
                value.location());
    }

    /** The engine brings fixed points to one scale itself. */
    private List<Operand> comparable(List<Operand> values, AstNode node) {
        List<Type> types = Lists.map(values, Operand::type);
        if (!representations.hasFunctions()
                || !representations.comparing(types, node).isText()) {
            return values;
        }
        return Lists.map(values, value -> DecimalFunction.KEY.of(text(value)));
    }

    private Operand scalar(ScalarSubquery subquery) {
        RelNode relation = relations.lower(subquery.relation());
        return isDecimal(subquery)
                ? new ScalarSubquery(relation, relation.heading().get(0).type(), subquery.location())
                : subquery.withRelation(relation);
    }

    /** Here the engine would drop places to find a common type, so it is given one. */
    private Operand quantified(QuantifiedPredicate node) {
        List<Operand> row = Lists.map(node.operands(), this::lower);
        RelNode relation = relations.lower(node.relation());
        List<Column> original = node.relation().heading();
        List<Operand> members = relations.read(original);
        for (int i = 0; i < row.size(); i++) {
            if (isDecimal(node.operands().get(i)) || original.get(i).type().kind() == TypeKind.DECIMAL) {
                Type type = representations.comparing(
                        List.of(row.get(i).type(), members.get(i).type()), node);
                for (List<Operand> side : List.of(row, members)) {
                    Operand value = representations.convert(side.get(i), type);
                    side.set(i, type.isText() ? DecimalFunction.KEY.of(value) : value);
                }
            }
        }
        return ((Subquery) node.withOperands(row)).withRelation(relations.project(members, original, relation));
    }

    private Operand call(FunctionCall call) {
        if (!isDecimal(call) && !Lists.any(call.operands(), DecimalExpressions::isDecimal)) {
            return call.mapOperands(this::lower);
        }
        boolean rounds = call.has(FunctionProperty.ROUNDS)
                && (call.is(NumericFunctions.ROUND) || call.is(NumericFunctions.ROUND_AWAY));
        List<Operand> arguments = Lists.map(call.operands(), rounds ? this::rounded : this::lower);
        if (call.is(ConditionalFunctions.BETWEEN)) {
            return call.withOperands(comparable(arguments, call));
        }
        if (call.is(ConditionalFunctions.NULL_IF)) {
            return nullIf(call, arguments);
        }
        if (!isDecimal(call)) {
            return call.withOperands(inFloatingPoint(call.operands(), arguments));
        }
        if (call.has(FunctionProperty.FIRST_NOT_NULL)) {
            return isDecimal(call.operands().get(0)) ? choice(call, arguments, 0) : call.withOperands(arguments);
        }
        if (call.is(ConditionalFunctions.IIF)) {
            return choice(call, arguments, 1);
        }
        if (call.is(ConditionalFunctions.GREATEST) || call.is(ConditionalFunctions.LEAST)) {
            return extreme((FunctionCall) choice(call, arguments, 0));
        }
        return ofNumber(call, arguments);
    }

    /** A call that computes a decimal, and does not just choose one. */
    private Operand ofNumber(FunctionCall call, List<Operand> arguments) {
        if (call.has(FunctionProperty.ROUNDS)) {
            DecimalFunction rounding = call.is(NumericFunctions.TRUNC)
                    ? DecimalFunction.TRUNC
                    : call.is(NumericFunctions.FLOOR)
                            ? DecimalFunction.FLOOR
                            : call.is(NumericFunctions.CEIL) ? DecimalFunction.CEIL : DecimalFunction.ROUND;
            return arithmetic.rounding(call, rounding, arguments);
        }
        if (call.is(NumericFunctions.ABS)) {
            Operand value = arguments.get(0);
            return value.type().isText() ? DecimalFunction.ABS.of(value) : call.with(arguments, value.type());
        }
        if (call.is(NumericFunctions.SIGN)) {
            return arguments.get(0).type().isText()
                    ? cast(DecimalFunction.SIGN.of(arguments.get(0)), Type.decimal(1, 0))
                    : representations.mark(call.with(arguments, Type.decimal(1, 0)), false);
        }
        if (call.is(DateFields.SECOND) || DateFields.isEpoch(call)) {
            return isFixed(call.type()) ? call.withOperands(arguments) : seconds(call, arguments);
        }
        return call.withOperands(inFloatingPoint(call.operands(), arguments));
    }

    /** The epoch of a date has no fraction. */
    private static Operand seconds(FunctionCall call, List<Operand> arguments) {
        Type type = arguments.get(0).type().equals(Type.DATE) ? Type.decimal(SECONDS.integerDigits(), 0) : SECONDS;
        return new CastOperand(call.with(arguments, type), type, call.location());
    }

    /** The arguments of a function that has no exact form, such as a root. */
    static List<Operand> inFloatingPoint(List<Operand> originals, List<Operand> lowered) {
        return Lists.zip(
                originals,
                lowered,
                (original, value) -> isHeldAsText(original, value) ? cast(value, Type.DOUBLE) : value);
    }

    private Operand nullIf(FunctionCall call, List<Operand> arguments) {
        Operand value = arguments.get(0);
        if (comparable(arguments, call).get(0) == value) {
            return call.with(arguments, value.type());
        }
        Operand unwanted = builtIn(ConditionalFunctions.COALESCE, text(arguments.get(1)), LiteralOperand.of(""));
        Operand result = DecimalFunction.NULLIF.of(text(value), unwanted);
        return isDecimal(call) ? result : cast(result, call.type());
    }

    private Operand choice(FunctionCall call, List<Operand> arguments, int first) {
        Type type = merge(
                arguments, IntStream.range(first, arguments.size()).boxed().toList(), call);
        return call.with(arguments, type);
    }

    private static Operand extreme(FunctionCall call) {
        return call.type().isText() ? unkeyed(call.mapOperands(DecimalFunction.KEYED::of)) : call;
    }

    static Operand unkeyed(Operand keyed) {
        return builtIn(TextEditingFunctions.SPLIT_PART, keyed, LiteralOperand.of(" "), LiteralOperand.of(2));
    }

    /** A call of a function of the library that gives text. */
    static Operand builtIn(ScalarFunction function, Operand... arguments) {
        return new FunctionCall(
                function, List.of(arguments), FunctionTraits.PURE, Type.STRING, arguments[0].location());
    }
}
