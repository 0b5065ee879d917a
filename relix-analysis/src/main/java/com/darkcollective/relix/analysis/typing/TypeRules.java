package com.darkcollective.relix.analysis.typing;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.function.FunctionLibrary;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.OrPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;

/** Checks one level of an expression, gives it its type, and makes its implicit conversions explicit. */
public final class TypeRules {
    private final Coercions coercions;
    private final CallTypes calls;

    public TypeRules(FunctionLibrary functions, Coercions coercions) {
        this.coercions = coercions;
        this.calls = new CallTypes(functions, coercions);
    }

    /** Types an expression whose operands, and relation if it has one, are bound. */
    public Operand check(Operand node) {
        return check(node, node.operands());
    }

    /** Types an expression over these bound operands, which take the place of its own. */
    public Operand check(Operand node, List<Operand> operands) {
        SourceLocation location = node.location();
        return switch (node.kind()) {
            case COMPARISON, IN -> node.withOperands(coercions.comparable(operands, location));
            case OR -> disjunction((OrPredicate) node, operands);
            case AND, NOT, TRUTH_TEST, VALUE_PREDICATE -> node.withOperands(conditions(operands));
            case LIKE -> node.withOperands(Lists.rewrite(operands, this::text));
            case ARITHMETIC ->
                ArithmeticTypes.check((ArithmeticOperand) node, operands.get(0), operands.get(1), coercions);
            case NEGATION -> negation(operands.get(0), location);
            case CAST -> cast((CastOperand) node, operands.get(0));
            case CASE -> conditional(operands, location);
            case FUNCTION_CALL -> calls.scalar((FunctionCall) node, operands);
            case AGGREGATE_CALL -> calls.aggregate((AggregateCall) node.withOperands(operands));
            case WINDOW_CALL -> WindowFrames.check((WindowCall) node.withOperands(operands));
            case SCALAR_SUBQUERY -> scalar(((Subquery) node).relation(), location);
            case QUANTIFIED -> quantified((QuantifiedPredicate) node, operands);
            default -> node.withOperands(operands);
        };
    }

    private Operand disjunction(OrPredicate or, List<Operand> parts) {
        Operand typed = or.withOperands(conditions(parts));
        if (or.comparesRows() && typed.isVolatile()) {
            throw new BindingException(
                    "a comparison of rows cannot hold a volatile value; compute it in a π", or.location());
        }
        return typed;
    }

    private List<Operand> conditions(List<Operand> parts) {
        for (Operand part : parts) {
            if (!(part instanceof Predicate)) {
                return Lists.rewrite(parts, coercions::condition);
            }
        }
        return parts;
    }

    private Operand text(Operand operand) {
        if (!operand.type().isText() && operand.type().kind() != TypeKind.NULL) {
            throw new BindingException("LIKE takes STRING, not " + operand.type(), operand.location());
        }
        return operand.type().isText() ? operand : coercions.to(Type.STRING, operand);
    }

    private Operand negation(Operand value, SourceLocation location) {
        if (value.type().kind() == TypeKind.NULL) {
            return new NegationOperand(coercions.to(Type.INTEGER, value), location);
        }
        if (!value.type().isNumeric() && !value.type().equals(Type.INTERVAL)) {
            throw new BindingException("cannot negate " + value.type(), location);
        }
        return new NegationOperand(value, location);
    }

    private static Operand cast(CastOperand cast, Operand value) {
        Type target = cast.type();
        SourceLocation location = cast.location();
        Type source = value.type();
        boolean possible = source.alwaysCastsTo(target)
                || source.isText()
                || source.isOpaque()
                || target.isOpaque()
                || (source.isNumeric() && target.isNumeric())
                || (source.isInteger() && target.equals(Type.BOOLEAN))
                || (target.equals(Type.TIME) && (source.equals(Type.TIMESTAMP) || source.equals(Type.TIMESTAMPTZ)));
        if (!possible || target.kind() == TypeKind.NULL) {
            throw new BindingException("cannot cast " + source + " to " + target, location);
        }
        return source.kind() == TypeKind.NULL && value instanceof ParameterOperand parameter && !cast.isImplicit()
                ? parameter.withType(target, false, location)
                : CastOperand.of(value, target, cast.origin(), location);
    }

    private Operand conditional(List<Operand> operands, SourceLocation location) {
        List<Operand> results = new ArrayList<>();
        results.add(operands.get(operands.size() - 1)); // The ELSE has the first say in the type.
        for (int i = 1; i < operands.size(); i += 2) {
            results.add(operands.get(i));
        }
        Type type = coercions.requireCommonType(results, "mix, in the results of a CASE,", location);
        List<Operand> typed = new ArrayList<>(operands.size());
        for (int i = 0; i < operands.size(); i++) {
            boolean isCondition = i % 2 == 0 && i < operands.size() - 1;
            typed.add(isCondition ? coercions.condition(operands.get(i)) : coercions.to(type, operands.get(i)));
        }
        return new CaseOperand(typed, type, location);
    }

    private static Operand scalar(RelNode relation, SourceLocation location) {
        return new ScalarSubquery(
                relation, heading(relation, 1, location).get(0).type(), location);
    }

    /** The columns of the relation must already be comparable with the row: see {@link #comparedTypes}. */
    private Operand quantified(QuantifiedPredicate node, List<Operand> row) {
        ComparisonOperator operator = node.operator();
        boolean equality = operator == ComparisonOperator.EQUAL || operator == ComparisonOperator.NOT_EQUAL;
        if (!operator.isStrict() || (row.size() != 1 && !equality)) {
            throw new BindingException(
                    "cannot compare by " + operator.symbol() + " with the rows of this subquery", node.location());
        }
        List<Column> heading = heading(node.relation(), row.size(), node.location());
        List<Operand> typed = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            typed.add(compared(row.get(i), heading.get(i), node.location()).get(0));
        }
        return node.withOperands(typed);
    }

    /** The types that the columns of a relation need, to be compared with a row. */
    public List<Type> comparedTypes(List<Operand> row, RelNode relation, SourceLocation location) {
        List<Column> heading = heading(relation, row.size(), location);
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            types.add(compared(row.get(i), heading.get(i), location).get(1).type());
        }
        return types;
    }

    private List<Operand> compared(Operand value, Column column, SourceLocation location) {
        return coercions.comparable(List.of(value, new AttributeOperand(column, location)), location);
    }

    private static List<Column> heading(RelNode relation, int width, SourceLocation location) {
        List<Column> heading = relation.heading();
        if (heading.size() != width) {
            throw new BindingException(
                    "this subquery must return " + width + (width == 1 ? " column" : " columns") + ", but returns "
                            + heading.size(),
                    location);
        }
        return heading;
    }
}
