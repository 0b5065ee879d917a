package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. One with an operator is placed at the operator. */
public sealed interface Expr {
    int at();

    /** A column. */
    record Reference(@Nullable RelationName table, Name name, int at) implements Expr {}

    /** {@code table.*} within an expression. */
    record WholeRow(RelationName table, int at) implements Expr {}

    /** NULL, or a Boolean, String, Long, BigDecimal or Double. */
    record Constant(@Nullable Object value, int at) implements Expr {}

    /** A prefix {@code +} or {@code -}. */
    record Signed(boolean negative, Expr value, int at) implements Expr {}

    /** The operator is the one that has the written symbol: what {@code /} does depends on the dialect and the types. */
    record Binary(ArithmeticOperator operator, Expr left, Expr right, int at) implements Expr {}

    record Comparison(ComparisonOperator operator, Expr left, Expr right, int at) implements Expr {
        /** An operator as SQL spells it. */
        public static String symbol(ComparisonOperator operator) {
            return switch (operator) {
                case NOT_EQUAL -> "<>";
                case LESS_OR_EQUAL -> "<=";
                case GREATER_OR_EQUAL -> ">=";
                case EQUAL, LESS, GREATER, DISTINCT, NOT_DISTINCT -> operator.symbol();
            };
        }
    }

    /** AND, or OR. */
    record Connective(boolean isAnd, List<Expr> parts, int at) implements Expr {}

    record Not(Expr value, int at) implements Expr {}

    record IsNull(Expr value, boolean negated, int at) implements Expr {}

    record Between(Expr value, Expr low, Expr high, boolean negated, boolean symmetric, int at) implements Expr {}

    record InList(Expr value, List<Expr> members, boolean negated, int at) implements Expr {}

    /** LIKE or ILIKE. The escape is null when none was written, and empty when it was switched off. */
    record PatternMatch(Expr value, Expr pattern, @Nullable String escape, boolean ignoresCase, boolean negated, int at)
            implements Expr {
        /** PostgreSQL's operator for such a match. */
        public static String symbol(boolean ignoresCase, boolean negated) {
            return (negated ? "!" : "") + (ignoresCase ? "~~*" : "~~");
        }
    }

    /** {@code f(arguments)} or {@code f(*)}, with whatever an aggregate or a window function adds. */
    record Call(
            @Nullable Name schema,
            Name name,
            List<Expr> arguments,
            boolean star,
            boolean distinct,
            List<OrderKey> order,
            @Nullable Expr filter,
            @Nullable WindowSpec window,
            boolean withinGroup,
            int at)
            implements Expr {
        public static Call plain(Name name, List<Expr> arguments, int at) {
            return new Call(null, name, arguments, false, false, List.of(), null, null, false, at);
        }
    }

    record IsTruth(Expr value, Truth truth, boolean negated, int at) implements Expr {}

    /** The operands of a run of {@code ||}. */
    record Concatenation(List<Expr> parts, int at) implements Expr {}

    /** CASE, whose branches are each condition and result in turn. */
    record Case(@Nullable Expr subject, List<Expr> branches, Expr otherwise, int at) implements Expr {}

    /** CAST, {@code ::}, or a constant after the name of its type. */
    record Cast(Expr value, TypeName type, int at) implements Expr {}

    /** {@code INTERVAL amount unit}. */
    record IntervalOf(Expr amount, String unit, int at) implements Expr {}

    record Collated(Expr value, Name collation, int at) implements Expr {}

    record Parameter(int number, int at) implements Expr {}

    /** A parameter of a row filter. */
    record NamedParameter(String name, int at) implements Expr {}

    /** {@code ARRAY[…]}. */
    record ArrayOf(List<Expr> members, int at) implements Expr {}

    record Row(List<Expr> fields, int at) implements Expr {}

    record Scalar(QueryExpr query, int at) implements Expr {}

    record Exists(QueryExpr query, int at) implements Expr {}

    /** IN, ANY or ALL over a subquery. */
    record Quantified(Expr value, ComparisonOperator operator, Quantifier quantifier, QueryExpr query, int at)
            implements Expr {}

    /** An argument that is given by name, as in {@code days => 3}. */
    record NamedArgument(Name name, Expr value, int at) implements Expr {}

    /** An argument after VARIADIC. */
    record Variadic(Expr array, int at) implements Expr {}

    /** Any other operator, with one operand after it or one on each side. The schema is empty unless one is given. */
    record Operation(String schema, String symbol, List<Expr> operands, int at) implements Expr {}

    /** An operator with ANY or ALL of an array. */
    record OverArray(Operation operation, Quantifier quantifier, int at) implements Expr {}

    /** {@code ARRAY(query)}. */
    record ArrayQuery(QueryExpr query, int at) implements Expr {}

    /** Subscripts or slices in a row. The shape has a {@code ?} for each index, as in {@code [?][:?]}. */
    record Subscript(Expr value, String shape, List<Expr> indexes, int at) implements Expr {}

    /** {@code (value).name}, or with no name {@code (value).*}. */
    record Field(Expr value, @Nullable Name name, int at) implements Expr {}

    /** {@code B'01'} or {@code X'1F'}, whose text is {@code b01} or {@code x1F}. */
    record Bits(String text, int at) implements Expr {}

    /** A key word that stands for a value, such as SESSION_USER or {@code CURRENT_TIME(2)}. */
    record SessionValue(String word, @Nullable Integer precision, int at) implements Expr {}
}
