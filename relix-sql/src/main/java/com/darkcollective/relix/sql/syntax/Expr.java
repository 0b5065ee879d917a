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

    /** NULL, or a Boolean, String, Long, BigDecimal or Double. */
    record Constant(@Nullable Object value, int at) implements Expr {}

    /** A prefix {@code +} or {@code -}. */
    record Signed(boolean negative, Expr value, int at) implements Expr {}

    /** The operator is the one that has the written symbol: what {@code /} does depends on the dialect and the types. */
    record Binary(ArithmeticOperator operator, Expr left, Expr right, int at) implements Expr {}

    record Comparison(ComparisonOperator operator, Expr left, Expr right, int at) implements Expr {}

    /** AND, or OR. */
    record Connective(boolean isAnd, List<Expr> parts, int at) implements Expr {}

    record Not(Expr value, int at) implements Expr {}

    record IsNull(Expr value, boolean negated, int at) implements Expr {}

    record Between(Expr value, Expr low, Expr high, boolean negated, int at) implements Expr {}

    record InList(Expr value, List<Expr> members, boolean negated, int at) implements Expr {}

    /** LIKE or ILIKE. The escape is null when none was written, and empty when it was switched off. */
    record PatternMatch(Expr value, Expr pattern, @Nullable String escape, boolean ignoresCase, boolean negated, int at)
            implements Expr {}

    /** {@code f(arguments)} or {@code f(*)}, with whatever an aggregate or a window function adds. */
    record Call(
            Name name,
            List<Expr> arguments,
            boolean star,
            boolean distinct,
            List<OrderKey> order,
            @Nullable Expr filter,
            @Nullable WindowSpec window,
            int at)
            implements Expr {
        public static Call plain(Name name, List<Expr> arguments, int at) {
            return new Call(name, arguments, false, false, List.of(), null, null, at);
        }
    }

    record IsTruth(Expr value, Truth truth, boolean negated, int at) implements Expr {}

    /** The operands of a run of {@code ||}. */
    record Concatenation(List<Expr> parts, int at) implements Expr {}

    /** CASE, whose branches are each condition and result in turn. */
    record Conditional(@Nullable Expr subject, List<Expr> branches, Expr otherwise, int at) implements Expr {}

    /** CAST, {@code ::}, or a constant after the name of its type. */
    record Cast(Expr value, TypeName type, int at) implements Expr {}

    /** {@code INTERVAL amount unit}. */
    record IntervalOf(Expr amount, String unit, int at) implements Expr {}

    record Collated(Expr value, Name collation, int at) implements Expr {}

    record Parameter(int number, int at) implements Expr {}

    /** {@code ARRAY[…]}, which is read only after ANY or ALL. */
    record ArrayOf(List<Expr> members, int at) implements Expr {}

    record Row(List<Expr> fields, int at) implements Expr {}

    record Scalar(QueryExpr query, int at) implements Expr {}

    record Exists(QueryExpr query, int at) implements Expr {}

    /** IN, ANY or ALL over a subquery. */
    record Quantified(Expr value, ComparisonOperator operator, Quantifier quantifier, QueryExpr query, int at)
            implements Expr {}
}
