package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.function.builtin.DateFields;
import com.darkcollective.relix.analysis.function.builtin.NumericFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Derives the {@link Digits} of the exact numbers in a plan, for an engine that computes with only so many. */
final class DigitDeriver {
    /** What a sum can gain, as over ten thousand million rows. */
    static final int GAINED_BY_A_SUM = 10;

    private final Map<Column, Digits> columns = new HashMap<>();
    private final Map<String, List<Column>> withs = new HashMap<>();
    private final IdentityHashMap<Operand, Digits> known = new IdentityHashMap<>();

    private java.util.function.Predicate<Operand> presumed = value -> false;

    /** Learns the digits of each column that a plan computes. */
    void learn(RelNode plan) {
        presumed = InferredParameters.presumedIn(plan);
        survey(plan);
    }

    /** Whether an integer is computed from a parameter, which may be given a fraction or a longer integer. */
    boolean isPresumed(Operand value) {
        return presumed.test(value);
    }

    private void survey(RelNode node) {
        if (node instanceof WithNode with) {
            survey(with.definition());
            surveyUnder(with.name(), with.definition().heading(), with.body());
        } else if (node instanceof RecursionNode recursion) {
            survey(recursion.seed());
            surveyUnder(recursion.name(), recursion.declaredColumns(), recursion.step());
        } else {
            Parts.all(node).forEach(this::survey);
        }
        List<Column> declared = node.declaredColumns();
        for (int i = 0; i < declared.size(); i++) {
            if (declared.get(i).type().isExactNumeric()) {
                columns.put(declared.get(i), ofColumn(node, i));
            }
        }
    }

    private void surveyUnder(Name name, List<Column> heading, RelNode reader) {
        List<Column> hidden = withs.put(name.folded(), heading);
        survey(reader);
        withs.compute(name.folded(), (key, inner) -> hidden);
    }

    private Digits ofColumn(RelNode node, int position) {
        if (node instanceof ComputingNode) {
            return of(node.expressions().get(position));
        }
        if (node instanceof ValuesNode values) {
            return ofAny(IntStream.range(0, values.rowCount())
                    .mapToObj(row -> values.row(row).get(position))
                    .toList());
        }
        if (node instanceof SetOperationNode set && node.kind() != Kind.OUTER_UNION) {
            return of(set.left().heading().get(position))
                    .or(of(set.right().heading().get(position)));
        }
        List<Column> copied = node instanceof ViewNode view
                ? view.body().heading()
                : node instanceof WithReferenceNode reference
                        ? withs.get(reference.name().folded())
                        : null;
        return copied == null ? Digits.of(node.declaredColumns().get(position).type()) : of(copied.get(position));
    }

    Digits of(Column column) {
        return columns.getOrDefault(column, Digits.of(column.type()));
    }

    Digits of(Operand value) {
        if (!value.type().isExactNumeric() || isPresumed(value)) {
            return Digits.UNBOUNDED;
        }
        Digits digits = known.get(value);
        if (digits == null) {
            Digits derived = unchecked(value);
            Digits held = Digits.of(value.type());
            digits = new Digits(
                    Math.min(derived.whole(), held.whole()),
                    value.type().equals(Type.NUMBER) ? derived.scale() : held.scale());
            known.put(value, digits);
        }
        return digits;
    }

    /** Whether an operation could give a value that its type does not hold. */
    boolean mayOverflow(Operand value) {
        return unchecked(value).whole() + (value.type().isInteger() ? 1 : 0)
                > value.type().integerDigits();
    }

    /** The digits of a result, before it is checked against its type. */
    private Digits unchecked(Operand value) {
        List<Operand> operands = value.operands();
        return switch (value.kind()) {
            case ATTRIBUTE -> of(((AttributeOperand) value).column());
            case LITERAL -> {
                Object constant = ((LiteralOperand) value).value();
                yield Digits.of(constant == null ? BigDecimal.ZERO : new BigDecimal(constant.toString()));
            }
            case NEGATION -> of(operands.get(0));
            case CAST -> {
                Digits source = of(operands.get(0));
                boolean rounds = !value.type().equals(Type.NUMBER)
                        && source.scale() > value.type().scale();
                yield source.wider(rounds ? 1 : 0);
            }
            case ARITHMETIC ->
                operands.get(0).type().equals(Type.DATE)
                        ? Digits.of(value.type())
                        : of(operands.get(0)).after(((ArithmeticOperand) value).operator(), of(operands.get(1)));
            case CASE -> ofAny(operands);
            case FUNCTION_CALL -> ofCall(value, operands);
            case AGGREGATE_CALL -> ofCall(value, ((AggregateCall) value).arguments());
            case WINDOW_CALL -> of(((WindowCall) value).function());
            case SCALAR_SUBQUERY ->
                of(((ScalarSubquery) value).relation().heading().get(0));
            default -> Digits.UNBOUNDED;
        };
    }

    private Digits ofCall(Operand call, List<Operand> arguments) {
        FunctionDefinition<?> function = FunctionDefinition.calledBy(call);
        Type range = function.range();
        if (range != null) {
            return Digits.of(range);
        }
        if (function == Aggregates.SUM) {
            return of(arguments.get(0)).wider(GAINED_BY_A_SUM);
        }
        if (function.has(FunctionProperty.GIVES_AN_ARGUMENT)) {
            return ofAny(arguments);
        }
        if (function.has(FunctionProperty.GIVES_THE_FIRST) || function == NumericFunctions.ABS) {
            return of(arguments.get(0));
        }
        if (function.has(FunctionProperty.ROUNDS)) {
            return rounded(arguments);
        }
        return call instanceof FunctionCall scalar && call.type().equals(Type.NUMBER) && DateFields.isEpoch(scalar)
                ? new Digits(15, arguments.get(0).type().equals(Type.DATE) ? 0 : 6)
                : Digits.UNBOUNDED;
    }

    private Digits rounded(List<Operand> arguments) {
        Digits value = of(arguments.get(0));
        long places = arguments.size() == 1
                ? 0
                : arguments.get(1) instanceof LiteralOperand literal && literal.value() instanceof Long constant
                        ? constant
                        : Long.MAX_VALUE;
        // PostgreSQL shows as many places as were asked for.
        return new Digits(value.whole() + 1, (int) Math.max(0, Math.min(places, Digits.UNBOUNDED.scale())));
    }

    private Digits ofAny(List<Operand> values) {
        Digits any = new Digits(0, 0);
        for (Operand value : values) {
            any = value.type().isExactNumeric() ? any.or(of(value)) : any;
        }
        return any;
    }
}
