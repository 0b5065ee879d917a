package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import java.util.List;
import java.util.Locale;

/**
 * SQLite forgets a column's collation in whatever is computed from it, and its NOCASE knows only ASCII letters, where
 * the plan's knows all. A test against a constant can make up for that.
 */
final class SqliteCollations {
    private SqliteCollations() {}

    /** Whether SQLite has no collation that compares as this type's does. */
    static boolean lacks(Type type) {
        return Dialect.isCollated(type)
                && !List.of("binary", "rtrim").contains(type.collation().toLowerCase(Locale.ROOT));
    }

    /** A computed text that has a collation, as plain text that is given it again. Any other expression stays. */
    static Operand named(Operand expression) {
        Type type = expression.type();
        if (!Dialect.isCollated(type)) {
            return expression;
        }
        Operand plain = expression instanceof FunctionCall call
                ? call.with(call.operands(), Type.STRING)
                : expression instanceof CaseOperand
                        ? new CaseOperand(expression.operands(), Type.STRING, expression.location())
                        : null;
        return plain == null ? expression : new CastOperand(plain, type, expression.location());
    }

    /** Whether this matches text that ignores case with constants. */
    static boolean matchesConstants(Operand test) {
        boolean matches = test instanceof ComparisonPredicate comparison
                ? comparison.operator() == ComparisonOperator.EQUAL
                        || comparison.operator() == ComparisonOperator.NOT_EQUAL
                : test.kind() == Kind.IN || test.kind() == Kind.LIKE;
        return matches
                && ignoresCase(test.operands().get(0))
                && !test.isVolatile()
                && Lists.all(constants(test), each -> each instanceof LiteralOperand literal && !literal.isNull());
    }

    private static boolean ignoresCase(Operand value) {
        return value.type().isText() && value.type().collation().equalsIgnoreCase("nocase");
    }

    private static List<Operand> constants(Operand test) {
        return test.operands().subList(1, test.operands().size());
    }

    /** A test that ignores case as an ILIKE, unless SQLite's own, which can use an index, will do. */
    static Operand matching(Sqlite sqlite, Operand test) {
        if (test instanceof LikePredicate like && ignoresCase(like.operands().get(0))) {
            return new LikePredicate(
                    like.operands().get(0), like.pattern(), like.escape(), true, like.isNegated(), like.location());
        }
        if (sqlite.approximates()
                || !matchesConstants(test)
                || Lists.all(constants(test), constant -> SqliteLike.hasOnlyAsciiCases(text(constant)))) {
            return test;
        }
        Predicate any = Predicates.or(Lists.map(
                constants(test),
                constant -> new LikePredicate(
                        test.operands().get(0),
                        LikePatterns.matchingOnly(text(constant)),
                        "!",
                        true,
                        false,
                        test.location())));
        boolean negated = test instanceof InPredicate in
                ? in.isNegated()
                : ((ComparisonPredicate) test).operator() == ComparisonOperator.NOT_EQUAL;
        return negated ? new NotPredicate(any, test.location()) : any;
    }

    private static String text(Operand constant) {
        return String.valueOf(((LiteralOperand) constant).value());
    }
}
