package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.internal.RowComparison;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import java.util.List;
import java.util.function.Consumer;

/** Writes an expression whose columns are names. */
final class ExpressionPrinter {
    /** How tightly an expression binds, loosest first. */
    private static final int OR = 0, AND = 1, NOT = 2, COMPARISON = 3, SUM = 4, PRODUCT = 5, SIGN = 6, TERM = 7;

    private final StringBuilder out;
    private final Consumer<RelNode> subquery;
    private final CallPrinter calls;

    ExpressionPrinter(StringBuilder out, Consumer<RelNode> subquery) {
        this.out = out;
        this.subquery = subquery;
        this.calls = new CallPrinter(out, this);
    }

    void write(Operand operand) {
        switch (operand.kind()) {
            case ATTRIBUTE -> attribute((AttributeOperand) operand);
            case LITERAL -> out.append(ConstantText.literal((LiteralOperand) operand));
            case PARAMETER -> out.append(ConstantText.parameter((ParameterOperand) operand));
            case ARITHMETIC -> arithmetic((ArithmeticOperand) operand);
            case NEGATION -> negation(((NegationOperand) operand).value());
            case CAST ->
                list(
                        "CAST(",
                        operand.operands(),
                        this::write,
                        ConstantText.target(operand.type(), ((CastOperand) operand).isImplicit()));
            case CASE -> branches((CaseOperand) operand);
            case FUNCTION_CALL -> calls.function((FunctionCall) operand);
            case AGGREGATE_CALL -> calls.aggregate((AggregateCall) operand);
            case WINDOW_CALL -> calls.window((WindowCall) operand);
            case SCALAR_SUBQUERY -> subquery("SCALAR ", (Subquery) operand);
            case EXISTS -> subquery("EXISTS ", (Subquery) operand);
            case QUANTIFIED -> quantified((QuantifiedPredicate) operand);
            case COMPARISON ->
                joined(operand, " " + ((ComparisonPredicate) operand).operator().symbol() + " ", SUM);
            case AND -> joined(operand, " ∧ ", NOT);
            case OR -> disjunction(operand);
            case NOT -> write("¬", ((NotPredicate) operand).operand(), TERM);
            case NULL_TEST -> test(operand, ((NullPredicate) operand).isNegated(), "NULL");
            case TRUTH_TEST ->
                test(
                        operand,
                        ((TruthPredicate) operand).isNegated(),
                        ((TruthPredicate) operand).truth().name());
            case IN -> in((InPredicate) operand);
            case LIKE -> like((LikePredicate) operand);
            case VALUE_PREDICATE -> write(((ValuePredicate) operand).value());
            default -> throw new IllegalArgumentException(operand.kind() + " has no spelling");
        }
    }

    void conjunct(Operand part) {
        write("", part, NOT);
    }

    void column(Column column) {
        Name qualifier = column.qualifier();
        out.append(qualifier == null ? "" : Words.column(qualifier) + ".").append(Words.column(column.name()));
    }

    void sortKey(SortKey key) {
        write(key.value());
        out.append(key.order().isDescending() ? " DESC" : "").append(key.order().nullsFirst() ? " NULLS FIRST" : "");
    }

    <T> void list(String open, List<T> items, Consumer<T> item, String close) {
        out.append(open);
        for (int i = 0; i < items.size(); i++) {
            out.append(i == 0 ? "" : ", ");
            item.accept(items.get(i));
        }
        out.append(close);
    }

    /** Writes an operand, in parentheses if it binds less tightly than its place needs. */
    private void write(String before, Operand operand, int needed) {
        boolean parenthesized = level(operand) < needed;
        out.append(before).append(parenthesized ? "(" : "");
        write(operand);
        out.append(parenthesized ? ")" : "");
    }

    private static int level(Operand operand) {
        return switch (operand.kind()) {
            case OR -> RowComparison.of(operand) == null ? OR : COMPARISON;
            case AND -> AND;
            case NOT -> NOT;
            case COMPARISON, QUANTIFIED, NULL_TEST, TRUTH_TEST, IN, LIKE -> COMPARISON;
            case ARITHMETIC ->
                switch (((ArithmeticOperand) operand).operator()) {
                    case ADD, SUBTRACT -> SUM;
                    default -> PRODUCT;
                };
            case NEGATION -> SIGN;
            case VALUE_PREDICATE -> level(((ValuePredicate) operand).value());
            default -> TERM;
        };
    }

    private void joined(Operand operand, String separator, int needed) {
        for (int i = 0; i < operand.operands().size(); i++) {
            write(i == 0 ? "" : separator, operand.operands().get(i), needed);
        }
    }

    private void disjunction(Operand or) {
        RowComparison comparison = RowComparison.of(or);
        if (comparison == null) {
            joined(or, " ∨ ", AND);
            return;
        }
        list("(", RowComparison.side(comparison.rows().get(0), 0), this::write, ") ");
        boolean in = comparison.operator() == ComparisonOperator.EQUAL;
        list(
                in ? "∈ {" : comparison.operator().symbol() + " ",
                comparison.rows(),
                row -> list("(", RowComparison.side(row, 1), this::write, ")"),
                in ? "}" : "");
    }

    private void attribute(AttributeOperand attribute) {
        column(attribute.column());
        out.append(attribute.occurrence() == 0 ? "" : "#" + attribute.occurrence());
    }

    private void arithmetic(ArithmeticOperand operation) {
        String onZero = switch (operation.onZero()) {
            case FAILS -> "";
            case NULL -> "?";
            case IEEE -> "~";
        };
        write("", operation.left(), level(operation));
        write(" " + operation.operator().symbol() + onZero + " ", operation.right(), level(operation) + 1);
    }

    /** Without parentheses, the sign would become part of a constant, or two signs a comment. */
    private void negation(Operand value) {
        boolean constant = value.kind() == Kind.LITERAL || value.kind() == Kind.VALUE_PREDICATE;
        write("-", value, constant ? TERM + 1 : TERM);
    }

    private void branches(CaseOperand choice) {
        out.append("CASE");
        for (int i = 0; i < choice.branches(); i++) {
            write(" WHEN ", choice.condition(i), OR);
            write(" THEN ", choice.result(i), OR);
        }
        write(" ELSE ", choice.otherwise(), OR);
        out.append(" END");
    }

    private void subquery(String keyword, Subquery operand) {
        out.append(keyword);
        subquery.accept(operand.relation());
    }

    private void quantified(QuantifiedPredicate predicate) {
        if (predicate.operands().size() == 1) {
            joined(predicate, "", SUM);
        } else {
            list("(", predicate.operands(), this::write, ")");
        }
        subquery(" " + predicate.operator().symbol() + " " + predicate.quantifier() + " ", predicate);
    }

    private void test(Operand test, boolean negated, String outcome) {
        joined(test, "", SUM);
        out.append(negated ? " IS NOT " : " IS ").append(outcome);
    }

    private void in(InPredicate in) {
        write("", in.value(), SUM);
        list(in.isNegated() ? " ∉ {" : " ∈ {", in.members(), this::write, "}");
    }

    private void like(LikePredicate like) {
        joined(like, (like.isNegated() ? " NOT" : "") + (like.ignoresCase() ? " ILIKE " : " LIKE "), SUM);
        out.append(like.escape().isEmpty() ? "" : " ESCAPE " + Quoting.quote(like.escape(), '\''));
    }
}
