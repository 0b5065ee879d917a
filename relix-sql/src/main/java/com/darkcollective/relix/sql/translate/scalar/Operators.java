package com.darkcollective.relix.sql.translate.scalar;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.builtin.RealFunctions;
import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.catalog.Overloads;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives an operator its meaning: relix's own where that is the dialect's, and otherwise the engine's. */
public final class Operators {
    private final Translation translation;
    private final ArithmeticTranslator arithmetic;
    private final NativeCalls natives;

    public Operators(Translation translation) {
        this.translation = translation;
        this.arithmetic = new ArithmeticTranslator(translation);
        this.natives = new NativeCalls(translation);
    }

    public Operand binary(ArithmeticOperator operator, Operand left, Operand right, SourceLocation location) {
        if (left.type().isNumeric() && right.type().isNumeric()) {
            return arithmetic.binary(operator, left, right, location);
        }
        String symbol = switch (operator) {
            case ADD -> "+";
            case SUBTRACT -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "/";
            case QUOTIENT -> "//";
            case REMAINDER -> "%";
        };
        List<Operand> sides =
                Lists.any(List.of(left, right), side -> side.type().equals(Type.TIME))
                        ? natives.typedFor(symbol, List.of(left, right))
                        : List.of(left, right);
        return NativeCalls.either(
                () -> arithmetic.binary(operator, sides.get(0), sides.get(1), location),
                () -> natives.operator("", symbol, List.of(left, right), location));
    }

    public Operand signed(boolean negative, Operand value, SourceLocation location) {
        return NativeCalls.either(
                () -> arithmetic.signed(negative, value, location),
                () -> natives.operator("", negative ? "-" : "+", List.of(value), location));
    }

    /** {@code INTERVAL amount unit}. */
    public Operand interval(Operand amount, String unit, int at) {
        return NativeCalls.either(
                () -> arithmetic.interval(amount, unit, translation.source.at(at)),
                () -> Coercions.isText(amount) && translation.semantics.has(Convention.NATIVE_FORMS)
                        ? Casts.cast(amount, new TypeName("interval " + unit, List.of(), at), translation)
                        : null);
    }

    public Operand operation(String schema, String symbol, List<Operand> operands, SourceLocation location) {
        if (symbol.equals("^")
                && schema.isEmpty()
                && operands.size() == 2
                && Lists.all(operands, value -> value.type().isNumeric())) {
            return Objects.requireNonNull(new ScalarFunctions(translation, location)
                    .call(RealFunctions.POWER.name(), RealFunctions.POWER, operands));
        }
        Operand call = natives.operator(schema, symbol, operands, location);
        if (call == null) {
            throw unknown(symbol, operands, location);
        }
        return call;
    }

    private RelixException unknown(String symbol, List<Operand> operands, SourceLocation location) {
        String operator = "the operator " + LiteralText.excerpt(symbol);
        if (!translation.semantics.has(Convention.NATIVE_FORMS)) {
            return new SyntaxException(operator + " is not supported", location);
        }
        return new BindingException(
                operator + " cannot be applied to (" + NativeCalls.describe(operands)
                        + "); cast an operand, or declare it with CREATE OPERATOR or CREATE EXTENSION in the schema",
                location);
    }

    /** A run of {@code ||}, which joins text, but merges arrays, JSON and the like. */
    public Operand concatenation(List<Operand> parts, SourceLocation location) {
        ScalarFunctions library = new ScalarFunctions(translation, location);
        if (!Lists.any(parts, part -> part.type().isOpaque()) || !translation.semantics.has(Convention.NATIVE_FORMS)) {
            return library.concatenation(parts);
        }
        Operand joined = parts.get(0);
        for (Operand part : parts.subList(1, parts.size())) {
            List<Operand> pair = List.of(joined, part);
            Overloads.Match match = natives.resolveOperator("", "||", natives.typesOf(pair));
            boolean text = match != null && match.isBuiltIn() && match.result().equals(Type.STRING);
            joined = text ? library.joined(pair) : operation("", "||", pair, location);
            Limits.checkDepth(joined.depth(), location);
        }
        return joined;
    }

    /** It is a comparison of the plan, which rules reason about, only if it is that by which its type is sorted. */
    public Predicate compare(ComparisonOperator operator, Operand left, Operand right, SourceLocation location) {
        boolean own = left.type().isOpaque() || right.type().isOpaque();
        if (!own && Coercions.comparable(left.type(), right.type())) {
            return translation.compare(operator, left, right, location);
        }
        if (own && Lists.any(List.of(left, right), side -> side.type().equals(TypeCatalog.UNDETERMINED))) {
            return Predicates.of(natives.form(
                    operator.isStrict() ? NativeFunction.Syntax.OPERATOR : NativeFunction.Syntax.FORM,
                    Expr.Comparison.symbol(operator),
                    Lists.map(List.of(left, right), side -> natives.argument(side, TypeCatalog.ANY)),
                    FunctionTraits.PURE.asFailing(),
                    Type.BOOLEAN,
                    location));
        }
        Operand call = own && !comparesPlainly(operator, left, right)
                ? nativeComparison(operator, left, right, location)
                : null;
        return Predicates.of(
                call != null
                        ? call
                        : NativeCalls.<Operand>either(
                                () -> translation.compare(operator, left, right, location),
                                () -> nativeComparison(operator, left, right, location)));
    }

    /** Whether two values, of which one is opaque, are compared as they are, in the order of their one type. */
    public boolean comparesPlainly(ComparisonOperator operator, Operand left, Operand right) {
        List<Type> types = natives.typesOf(List.of(left, right));
        Overloads.Match match = natives.resolveOperator("", symbol(operator), types);
        if (match == null) {
            return !types.contains(TypeCatalog.UNDETERMINED);
        }
        List<Type> parameters = match.parameters();
        return match.routine().has(Routine.Trait.COMPARES)
                && parameters.get(0).equals(parameters.get(1))
                && (types.get(0).equals(types.get(1))
                        || Lists.all(
                                types, type -> type.equals(parameters.get(0)) || type.equals(TypeCatalog.UNKNOWN)));
    }

    private static String symbol(ComparisonOperator operator) {
        return operator.isStrict() ? Expr.Comparison.symbol(operator) : "=";
    }

    private @Nullable Operand nativeComparison(
            ComparisonOperator operator, Operand left, Operand right, SourceLocation location) {
        Operand call = natives.operator("", symbol(operator), List.of(left, right), location);
        return call == null || operator.isStrict() ? call : byEquality(operator.symbol(), call, Type.BOOLEAN);
    }

    /** A form, such as NULLIF, that is defined by the operator {@code =}. */
    private Operand byEquality(String form, Operand equality, Type type) {
        FunctionTraits traits = ((FunctionCall) equality).traits().isVolatile()
                ? FunctionTraits.UNKNOWN
                : FunctionTraits.PURE.asFailing();
        return natives.form(NativeFunction.Syntax.FORM, form, equality.operands(), traits, type, equality.location());
    }

    /** NULLIF of values that only the engine compares, or null if it cannot. */
    public @Nullable Operand nullIf(List<Operand> arguments, SourceLocation location) {
        Overloads.Match match = natives.resolveOperator("", "=", natives.typesOf(arguments));
        return match == null
                ? null
                : byEquality(
                        "NULLIF",
                        operation("", "=", arguments, location),
                        match.parameters().get(0));
    }

    /** {@code value op ANY (array)}, or ALL. */
    public Operand overArray(Expr.OverArray written, Operand value, Operand array, SourceLocation location) {
        Expr.Operation operation = written.operation();
        TypeCatalog catalog = translation.catalog();
        Type type = translation.plainType(array);
        Type element = type.equals(TypeCatalog.UNKNOWN) ? type : catalog.elementOf(type);
        if (element == null) {
            throw new BindingException(
                    written.quantifier() + " takes a subquery or an array, not " + array.type(), array.location());
        }
        Overloads.Match match = natives.resolveOperator(
                operation.schema(), operation.symbol(), List.of(translation.plainType(value), catalog.plain(element)));
        if (match == null) {
            throw unknown(operation.symbol(), List.of(value, array), location);
        }
        Type taken = match.parameters().get(1);
        List<Operand> operands = List.of(
                natives.argument(value, match.parameters().get(0)), natives.argument(array, catalog.arrayOf(taken)));
        FunctionTraits each = natives.traits(
                match,
                List.of(
                        operands.get(0),
                        new LiteralOperand(null, element.equals(TypeCatalog.UNKNOWN) ? taken : element, location)));
        // It is not strict: of no elements, ANY is false and ALL true even for a NULL.
        FunctionTraits traits = each.isVolatile() ? FunctionTraits.PURE.asVolatile() : FunctionTraits.PURE;
        NativeFunction.Syntax syntax =
                written.quantifier() == Quantifier.ANY ? NativeFunction.Syntax.ANY : NativeFunction.Syntax.ALL;
        return new FunctionCall(
                natives.function(syntax, operation.schema(), List.of(), match),
                operands,
                each.isLeakproof() ? traits.asLeakproof() : each.mayFail() ? traits.asFailing() : traits,
                Type.BOOLEAN,
                location);
    }

    /** {@code CASE subject WHEN …} as it is written, which evaluates its subject once. The branches are each value and result in turn. */
    public Operand choice(Operand subject, List<Operand> branches, Operand otherwise, SourceLocation location) {
        List<Operand> results = new ArrayList<>(List.of(otherwise));
        for (int i = 1; i < branches.size(); i += 2) {
            results.add(branches.get(i));
        }
        Type type = translation.coercions.requireCommonType(results, "mix, in the results of a CASE,", location);
        List<Operand> parts = new ArrayList<>(List.of(subject));
        for (int i = 0; i < branches.size(); i += 2) {
            parts.add(natives.argument(branches.get(i), TypeCatalog.ANY));
            parts.add(translation.coercions.to(type, branches.get(i + 1)));
        }
        parts.add(translation.coercions.to(type, otherwise));
        NativeFunction form = NativeFunction.of(
                translation.semantics.name(), NativeFunction.Syntax.FORM, "CASE", FunctionProperty.LAZY);
        return new FunctionCall(form, parts, FunctionTraits.UNKNOWN, type, location);
    }

    /** A row is NULL if all its fields are, and not NULL if none is, so it can be neither. */
    public Operand isNull(Operand value, boolean negated, SourceLocation location) {
        return value.type().isRow() && translation.semantics.has(Convention.NATIVE_FORMS)
                ? natives.form(
                        NativeFunction.Syntax.FORM,
                        negated ? "IS NOT NULL" : "IS NULL",
                        List.of(value),
                        FunctionTraits.PURE,
                        Type.BOOLEAN,
                        location)
                : new NullPredicate(value, negated, location);
    }
}
