package com.darkcollective.relix.sql.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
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

    /** {@code f(arguments)}, or {@code f(*)}. */
    record Call(Name name, List<Expr> arguments, boolean star, boolean distinct, int at) implements Expr {}
}
