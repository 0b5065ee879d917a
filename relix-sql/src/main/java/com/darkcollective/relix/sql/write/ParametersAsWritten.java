package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.function.builtin.TextFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import com.darkcollective.relix.sql.dialect.Dialect;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The engine types a placeholder by the value that is bound, or else by its place. So one that is still in the place
 * where the query had it is written back bare: any type that relix named there would convert some value. The same goes
 * for an expression that has no type but that of its placeholders, such as {@code coalesce(?, ?)}.
 */
public final class ParametersAsWritten {
    /** Where the query has a value, and its number if it is a parameter, since a tree that was built has no text. */
    private record Mention(int number, SourceLocation location) {
        static Mention of(Operand value) {
            Operand bare = untyped(value);
            return new Mention(bare instanceof ParameterOperand parameter ? parameter.number() : 0, bare.location());
        }
    }

    /** An open value of the query, with all by which the engine resolves the operation that takes it. */
    private record Place(Mention value, Object operation, Set<TypeKind> neighbours) {}

    private final Set<Place> places = new HashSet<>();

    /** The numbers that had no neighbour to give them a type, as in {@code abs(?)}. */
    private final Set<Mention> guessed = new HashSet<>();

    private final Predicate<Operand> restsOnAGuess;
    private final Dialect dialect;

    private ParametersAsWritten(RelNode prepared, RelNode plan, RelNode original, Dialect dialect) {
        this.dialect = dialect;
        Set<List<?>> guessing = new HashSet<>();
        forEachOpenValue(original, (parent, value) -> {
            Place place = place(parent, value);
            if (place != null) {
                places.add(place);
                if (value.type().isNumeric() && Lists.all(parent.operands(), ParametersAsWritten::isOpen)) {
                    guessed.add(place.value());
                    guessing.add(List.of(place.operation(), parent.location()));
                }
            }
        });
        // Where such an operation read a column, it may now have the parameter that the column stood for.
        forEachOpenValue(plan, (parent, value) -> {
            Place place = place(parent, value);
            if (place != null && guessing.contains(List.of(place.operation(), parent.location()))) {
                places.add(place);
                guessed.add(place.value());
            }
        });
        restsOnAGuess = InferredParameters.presumedDecimals(
                prepared, value -> untyped(value) != value && guessed.contains(Mention.of(value)));
    }

    /** {@code prepared}, which is {@code plan} as the dialect restates it, without the types that the query left open. */
    public static RelNode in(RelNode prepared, RelNode plan, @Nullable RelNode original, Dialect dialect) {
        if (original == null || !plan.contains(Kind.PARAMETER) || !dialect.can(Capability.PARAMETERS_BY_USE)) {
            return prepared;
        }
        ParametersAsWritten written = new ParametersAsWritten(prepared, plan, original, dialect);
        forEachOpenValue(plan, (parent, value) -> {
            if (written.guessed.contains(Mention.of(value)) && !written.isInPlace(parent, value)) {
                throw written.refusal(value);
            }
        });
        Parts.visit(prepared, written::requireNoGuessAmongBranches);
        return Parts.rewrite(prepared, node -> node.mapExpressions(written::bare));
    }

    /** The other branches of a set operation have been converted to the type that was guessed. */
    private void requireNoGuessAmongBranches(RelNode node) {
        if (!(node instanceof ComputingNode) && Parts.inputs(node).size() > 1) {
            for (Column column : node.declaredColumns()) {
                Operand read = new AttributeOperand(column, node.location());
                if (restsOnAGuess.test(read)) {
                    throw refusal(read);
                }
            }
        }
    }

    private RuntimeException refusal(Operand value) {
        return dialect.unsupported(
                "this use of a parameter", "its type would be a guess; cast it to the type that you mean", value);
    }

    private Operand bare(Operand value) {
        if (value instanceof CastOperand cast
                && cast.isImplicit()
                && cast.type().equals(cast.value().type())
                && restsOnAGuess.test(cast)) {
            // It is there to make a decimal of a double, and would make one of an integer.
            return bare(cast.value());
        }
        boolean meetsAGuess = (value.kind() == Kind.CASE || value.kind() == Kind.FUNCTION_CALL)
                && untyped(value) == value
                && Lists.any(value.operands(), restsOnAGuess);
        Operand given = meetsAGuess ? value.mapOperands(this::unconverted) : value;
        return given.mapOperands(part -> bare(isInPlace(value, part) ? untyped(part) : part));
    }

    private boolean isInPlace(Operand parent, Operand value) {
        // Text keeps its type, which says how it is compared, unless it is only to be shown.
        boolean shown = parent instanceof FunctionCall call && call.is(TextFunctions.CONCAT_WS);
        return untyped(value) != value && (shown || !value.type().isText()) && places.contains(place(parent, value));
    }

    /** The engine widens an integer itself, if it must. Of a constant, the plan no longer says whether it was one. */
    private Operand unconverted(Operand value) {
        if (!value.type().equals(Type.NUMBER)) {
            return value;
        }
        if (value instanceof LiteralOperand literal
                && literal.value() instanceof BigDecimal number
                && number.scale() <= 0) {
            throw refusal(value);
        }
        return value instanceof CastOperand cast
                        && cast.isImplicit()
                        && cast.value().type().isInteger()
                ? cast.value()
                : value;
    }

    /** A value without the type that it was given: its own, that of an implicit cast, or that of a NULL beside it. */
    private static Operand untyped(Operand value) {
        if (value instanceof ParameterOperand parameter && !value.type().equals(Type.NULL)) {
            return parameter.withType(Type.NULL, false, value.location());
        }
        if (value instanceof CastOperand cast && isOpen(cast)) {
            return cast.value();
        }
        return value instanceof FunctionCall call
                        && call.is(ConditionalFunctions.COALESCE)
                        && call.operands().size() == 2
                        && call.operands().get(1) instanceof LiteralOperand typed
                        && typed.isNull()
                        && typed.location().equals(call.operands().get(0).location())
                ? untyped(call.operands().get(0))
                : value;
    }

    /** Null where the writer may spell the parent so that it gives no type, as it drops an ELSE NULL. */
    private static @Nullable Place place(Operand parent, Operand value) {
        Object operation = switch (parent.kind()) {
            case FUNCTION_CALL -> ((FunctionCall) parent).function();
            case AGGREGATE_CALL -> ((AggregateCall) parent).function();
            case ARITHMETIC -> ((ArithmeticOperand) parent).operator();
            case NEGATION, COMPARISON, IN -> parent.kind();
            default -> null;
        };
        if (operation == null) {
            return null;
        }
        Set<TypeKind> neighbours = EnumSet.noneOf(TypeKind.class);
        parent.operands()
                .forEach(operand -> neighbours.add(untyped(operand).type().kind()));
        return new Place(Mention.of(value), operation, neighbours);
    }

    /** Whether a value only took the type in which it is used. */
    private static boolean isOpen(Operand value) {
        return value instanceof CastOperand cast
                ? cast.isImplicit() && cast.value().type().equals(Type.NULL)
                : value instanceof ParameterOperand parameter && parameter.isInferred();
    }

    /** Each comes with what takes it: itself, if it stands alone. */
    private static void forEachOpenValue(RelNode plan, BiConsumer<Operand, Operand> action) {
        Parts.visit(plan, node -> node.expressions().forEach(value -> forEachOpenValue(value, value, action)));
    }

    private static void forEachOpenValue(Operand parent, Operand value, BiConsumer<Operand, Operand> action) {
        if (isOpen(value)) {
            action.accept(parent, value);
        }
        value.operands().forEach(part -> forEachOpenValue(value, part, action));
    }
}
