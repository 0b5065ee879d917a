package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.function.builtin.TextEditingFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.RowComparison;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.lower.PaddingLowering;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes expressions. What engines agree on is here; the rest is asked of the dialect. */
final class ExpressionWriter {

    final SubqueryWriter subqueries;

    private final QueryWriter writer;
    private final Dialect dialect;
    private final AggregateCallWriter aggregates;

    ExpressionWriter(QueryWriter writer) {
        this.writer = writer;
        this.dialect = writer.dialect;
        this.aggregates = new AggregateCallWriter(this, dialect);
        this.subqueries = new SubqueryWriter(writer, this);
    }

    static Fragment keys(List<Query.Order> order) {
        return Fragment.list(Lists.map(order, key -> Fragment.atom(key.lead(), key.value(), key.suffix())));
    }

    Query.Order order(SortKey key) {
        if (!dialect.placesNullsUnasked(key.order()) && !dialect.placesNullsByATest(key.order())) {
            dialect.require(
                    Capability.NULL_ORDERING, key.order().nullsFirst() ? "NULLS FIRST" : "NULLS LAST", key.value());
        }
        return dialect.sortKey(
                dialect.ordered(
                        write(PaddingLowering.key(dialect, key.value())),
                        key.value().type()),
                key.order());
    }

    /** A key over the rows of a relation. Where it is never NULL, words on NULLs would only keep an index from giving the order. */
    SortKey plainest(SortKey key, RelNode input) {
        SortOrder other = SortOrder.of(key.order().isDescending(), !key.order().nullsFirst());
        boolean either = !dialect.placesNullsUnasked(key.order())
                && dialect.placesNullsUnasked(other)
                && key.value() instanceof AttributeOperand read
                && writer.survey.isStoredAndNotNull(read, input);
        return either ? new SortKey(key.value(), other) : key;
    }

    WindowCall plainest(WindowCall call, RelNode input) {
        List<SortKey> order = Lists.map(call.orderBy(), key -> plainest(key, input));
        return order.equals(call.orderBy()) ? call : Terms.orderedBy(order, call);
    }

    /** Whether a value is the same for all rows of the present FROM. */
    boolean isConstant(Fragment value) {
        return value.level() < writer.bindings.level
                && !value.has(Fragment.Trait.VOLATILE)
                && !value.has(Fragment.Trait.SUBQUERY)
                && !value.readsSeveralRows();
    }

    Fragment write(Operand operand) {
        return write(operand, false);
    }

    /** An item of a select list, where a column is only handed on. */
    Fragment item(Operand operand) {
        return operand instanceof AttributeOperand attribute ? column(attribute) : write(operand);
    }

    /** Columns that the engine compares, or brings to one type with others. */
    List<Fragment> examined(List<Column> columns) {
        return Lists.map(columns, column -> dialect.examined(writer.bindings.of(column), column.type()));
    }

    /** A predicate that only decides which rows pass, so that unknown is as good as false. */
    Fragment condition(Predicate predicate) {
        return write(predicate, true);
    }

    private Fragment write(Operand operand, boolean filters) {
        Fragment written = spell(dialect.implied(operand), filters);
        written = operand.isVolatile() ? written.with(Fragment.Trait.VOLATILE) : written;
        return operand.mayFail() ? written.with(Fragment.Trait.MAY_FAIL) : written;
    }

    private Fragment spell(Operand operand, boolean filters) {
        return switch (operand.kind()) {
            case ATTRIBUTE -> dialect.examined(column((AttributeOperand) operand), operand.type());
            case LITERAL -> dialect.literal((LiteralOperand) operand);
            case PARAMETER -> parameter((ParameterOperand) operand);
            case VALUE_PREDICATE -> first(operand);
            case ARITHMETIC ->
                dialect.arithmetic(
                        (ArithmeticOperand) operand,
                        first(operand),
                        write(operand.operands().get(1)));
            case NEGATION -> Fragment.of(Precedence.SIGN, "-", first(operand).atLeast(Precedence.ATOM));
            case CAST -> dialect.cast((CastOperand) operand, first(operand));
            case CASE -> conditional((CaseOperand) operand);
            case FUNCTION_CALL -> dialect.calls().call((FunctionCall) operand, arguments(operand));
            case AGGREGATE_CALL -> aggregates.aggregate((AggregateCall) operand);
            case WINDOW_CALL -> aggregates.window((WindowCall) operand);
            case COMPARISON -> comparison((ComparisonPredicate) operand);
            case AND -> connective(operand, Precedence.AND, " AND ", filters);
            case OR -> {
                RowComparison rows = asRows(operand);
                yield rows == null ? connective(operand, Precedence.OR, " OR ", filters) : rowComparison(rows);
            }
            case NOT -> Fragment.of(Precedence.NOT, "NOT ", first(operand).atLeast(Precedence.ATOM));
            case NULL_TEST ->
                Fragment.of(
                        Precedence.COMPARISON,
                        first(operand).above(Precedence.COMPARISON),
                        dialect.nullTest(operand.operands().get(0).type(), ((NullPredicate) operand).isNegated()));
            case TRUTH_TEST -> truthTest((TruthPredicate) operand);
            case IN -> membership((InPredicate) operand);
            case LIKE ->
                dialect.like(
                        (LikePredicate) operand,
                        padded(operand.operands().get(0)),
                        write(operand.operands().get(1)));
            case EXISTS -> subqueries.exists(((ExistsPredicate) operand).relation());
            case QUANTIFIED -> subqueries.quantified((QuantifiedPredicate) operand, filters);
            case SCALAR_SUBQUERY -> subqueries.scalar((ScalarSubquery) operand);
            default -> throw new IllegalArgumentException(operand.kind() + " is not an expression");
        };
    }

    private List<Fragment> arguments(Operand call) {
        NativeFunction function = NativeFunction.calledBy(call);
        Fragment searched = function != null && function.syntax() == NativeFunction.Syntax.ANY
                ? subqueries.unorderedArray(call.operands().get(1))
                : null;
        return searched == null ? all(call.operands()) : List.of(first(call), searched);
    }

    private Fragment parameter(ParameterOperand parameter) {
        Fragment placeholder = Fragment.parameter(parameter.number());
        return InferredParameters.isOpen(parameter) ? placeholder : dialect.typedParameter(placeholder, parameter);
    }

    private Fragment column(AttributeOperand attribute) {
        Fragment column = writer.bindings.of(attribute.column());
        if (column.source() != null
                && column.level() < writer.bindings.level - 1
                && !dialect.can(Capability.DEEP_CORRELATION)) {
            throw dialect.unsupported(
                    "this correlated column", "a subquery there sees only the query right around it", attribute);
        }
        return column;
    }

    /** A pattern sees the blanks that pad a CHAR. */
    private Fragment padded(Operand value) {
        if (value.type().kind() != TypeKind.CHAR
                || value.type().precision() == 0
                || dialect.can(Capability.PADDED_CHAR)) {
            return write(value);
        }
        List<Operand> arguments = List.of(
                new CastOperand(value, Type.STRING, value.location()),
                LiteralOperand.of(value.type().precision(), value.location()));
        return write(new FunctionCall(
                TextEditingFunctions.RPAD, arguments, FunctionTraits.PURE, Type.STRING, value.location()));
    }

    Fragment first(Operand operand) {
        return write(operand.operands().get(0));
    }

    List<Fragment> all(List<Operand> operands) {
        return Lists.map(operands, this::write);
    }

    private Fragment connective(Operand operand, Precedence precedence, String word, boolean filters) {
        return Fragment.joined(
                precedence,
                word,
                Lists.map(
                        operand.operands(),
                        part -> write(part, filters)
                                .atLeast(precedence == Precedence.OR ? Precedence.NOT : precedence)));
    }

    private Fragment compared(Operand operand) {
        return dialect.compared(write(operand), operand.type());
    }

    /** The comparison of rows that a disjunction can be written as, with its fields as the dialect restates them. */
    private @Nullable RowComparison asRows(Operand disjunction) {
        RowComparison written = dialect.can(Capability.ROW_COMPARISON) ? RowComparison.of(disjunction) : null;
        if (written == null) {
            return null;
        }
        List<List<Operand>> rows = Lists.map(written.rows(), row -> Lists.map(row, dialect::implied));
        List<Operand> left = Lists.all(rows, row -> Lists.all(row, ComparisonPredicate.class::isInstance))
                ? RowComparison.side(rows.get(0), 0)
                : null;
        return left != null && Lists.all(rows, row -> RowComparison.side(row, 0).equals(left))
                ? new RowComparison(written.operator(), rows)
                : null;
    }

    private Fragment rowComparison(RowComparison comparison) {
        List<List<Operand>> rows = comparison.rows();
        boolean orders = orders(comparison.operator());
        Fragment left = row(Lists.map(
                RowComparison.side(rows.get(0), 0),
                field -> orders ? dialect.ordered(compared(field), field.type()) : compared(field)));
        List<Fragment> right = Lists.map(rows, row -> row(Lists.map(RowComparison.side(row, 1), this::compared)));
        return orders
                ? dialect.comparison(left, comparison.operator(), right.get(0))
                : Fragment.binary(Precedence.COMPARISON, left, "IN", row(right));
    }

    private static Fragment row(List<Fragment> fields) {
        return Fragment.atom("(", Fragment.list(fields), ")");
    }

    private Fragment comparison(ComparisonPredicate comparison) {
        if (!comparison.operator().isStrict()) {
            dialect.require(Capability.NULL_SAFE_EQUALITY, comparison.operator().symbol(), comparison);
        }
        return compare(
                first(comparison),
                comparison.operator(),
                compared(comparison.right()),
                comparison.left().type());
    }

    Fragment compare(Fragment left, ComparisonOperator operator, Fragment right, Type type) {
        Fragment value = dialect.compared(left, type);
        return dialect.comparison(orders(operator) ? dialect.ordered(value, type) : value, operator, right);
    }

    private static boolean orders(ComparisonOperator operator) {
        return operator.mirrored() != operator;
    }

    private Fragment truthTest(TruthPredicate test) {
        return Fragment.of(
                Precedence.COMPARISON,
                first(test).above(Precedence.COMPARISON),
                test.isNegated() ? " IS NOT " : " IS ",
                test.truth() == Truth.UNKNOWN ? "NULL" : test.truth().name());
    }

    private Fragment membership(InPredicate in) {
        if (in.members().isEmpty()) {
            return Fragment.atom(in.isNegated() ? "TRUE" : "FALSE");
        }
        if (in.value().type().isRow() && in.value().type().equals(TypeCatalog.RECORD)) {
            // IN would compare rows that are written out field by field.
            Fragment rows =
                    Fragment.atom(in.isNegated() ? "ALL" : "ANY", " (ARRAY[", Fragment.list(all(in.members())), "])");
            return Fragment.binary(Precedence.COMPARISON, compared(in.value()), in.isNegated() ? "<>" : "=", rows);
        }
        return dialect.membership(compared(in.value()), in.isNegated(), Lists.map(in.members(), this::compared));
    }

    private Fragment conditional(CaseOperand conditional) {
        List<Object> parts = new ArrayList<>(List.of("CASE"));
        for (int i = 0; i < conditional.branches(); i++) {
            parts.addAll(List.of(" WHEN ", write(conditional.condition(i)), " THEN ", write(conditional.result(i))));
        }
        if (!(conditional.otherwise() instanceof LiteralOperand fallback && fallback.isNull())) {
            parts.addAll(List.of(" ELSE ", write(conditional.otherwise())));
        }
        parts.add(" END");
        return Fragment.atom(parts.toArray());
    }
}
