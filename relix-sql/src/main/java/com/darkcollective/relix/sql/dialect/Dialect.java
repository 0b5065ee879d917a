package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.Construct;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Query;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A profile at work on one statement: it spells what the profile lists, and keeps the statement's options and warnings.
 * A built-in engine's subclass adds the restatements that it needs.
 */
public abstract class Dialect extends Vocabulary {
    private final @Nullable Fragment fence;
    private boolean ownCollation;

    Dialect(DialectProfile profile) {
        super(profile);
        String clause = profile.spelling(Construct.FENCE);
        this.fence = clause == null ? null : Fragment.atom(clause);
    }

    public static Dialect of(DialectProfile profile) {
        return profile instanceof BuiltInProfile builtIn ? builtIn.start() : new CustomDialect(profile);
    }

    public final void keepOwnCollation() {
        ownCollation = true;
    }

    /** The plan to write in place of one, where the engine needs more than other spellings. */
    public RelNode prepared(RelNode plan) {
        return plan;
    }

    /** Whether a client is told the size that each column of a result was declared with. */
    public boolean showsSizes() {
        return false;
    }

    // Clauses.

    /** Whether DISTINCT is safe over an outer join whose duplicates something between them counts. If not, it is GROUP BY. */
    public boolean keepsJoinsUnderDistinct() {
        return true;
    }

    /** The words for a product that leave its order to the engine. */
    public String crossJoin() {
        return "CROSS JOIN";
    }

    /** The most tables that the engine orders at a time, where they are joined by JOIN. */
    public int joinCollapseLimit() {
        return Integer.MAX_VALUE;
    }

    /** Whether a sort key of this type is written as more than the bare value. */
    public final boolean needsCollation(Type type) {
        return type.isText()
                && !can(Capability.CODE_POINT_ORDER)
                && (type.collation().isEmpty()
                        ? !ownCollation
                        : type.collation().equals("C"));
    }

    /** A value, as it is written where its order matters. */
    public final Fragment ordered(Fragment value, Type type) {
        if (!needsCollation(type)) {
            return value;
        }
        String collation = listed(
                profile.spelling(Construct.CODE_POINT_COLLATION), "an order of text by code points", Predicates.TRUE);
        return Fragment.of(Precedence.SIGN, value.atLeast(Precedence.ATOM), " COLLATE ", collation);
    }

    /** A value, as it is written in a comparison. The blanks that pad a CHAR do not count there. */
    public Fragment compared(Fragment value, Type type) {
        return type.kind() == TypeKind.CHAR ? Fragment.call("RTRIM", value) : value;
    }

    /** What follows a value, to test whether it is NULL. */
    public String nullTest(Type type, boolean negated) {
        return negated ? " IS NOT NULL" : " IS NULL";
    }

    /** A column, as it is read wherever the engine does more than hand it on. */
    public Fragment examined(Fragment column, Type type) {
        return column;
    }

    /** A column of the statement's result. */
    public Fragment shown(Fragment column, Type type) {
        return column;
    }

    /** One of the keys of a GROUP BY, as the other clauses of its query read it. */
    public Fragment groupedBy(Fragment key, List<Fragment> keys) {
        return key;
    }

    public Query.Order sortKey(Fragment value, SortOrder order) {
        String nulls = placesNullsUnasked(order) ? "" : order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return new Query.Order(value, order.isDescending() ? " DESC" + nulls : nulls);
    }

    /** Whether NULLs are given this place by a key of their own, which repeats the value. */
    public boolean placesNullsByATest(SortOrder order) {
        return false;
    }

    /**
     * Whether the engine works on a SELECT's expressions and its DISTINCT while it still gathers groups or windows. It
     * may then compute what a CASE guards, or read an aggregate that is not yet whole.
     */
    public boolean computesWhileGrouping() {
        return false;
    }

    /** Whether the engine computes what is volatile in a derived table, or in a WITH query, anew for each read. */
    public boolean recomputesVolatile() {
        return false;
    }

    /** Whether the subquery of an IN, an ANY or an ALL may have a LIMIT or a window function of its own. */
    public boolean allowsLimitInQuantified() {
        return true;
    }

    public final boolean placesNullsUnasked(SortOrder order) {
        return can(order.nullsFirst() == order.isDescending() ? Capability.NULL_SORTS_HIGH : Capability.NULL_SORTS_LOW)
                || (!order.nullsFirst() && can(Capability.NULL_SORTS_LAST));
    }

    /** The LIMIT and OFFSET clauses, or null if they limit nothing. */
    public final @Nullable Fragment limit(LimitNode node, Function<Operand, Fragment> write) {
        Fragment count =
                node.count() instanceof LiteralOperand literal && literal.isNull() ? null : write.apply(node.count());
        Fragment offset =
                node.offset() instanceof LiteralOperand && node.constantOffset().orElse(0) == 0
                        ? null
                        : write.apply(node.offset());
        if (offset == null) {
            return count == null ? null : spelt(Construct.LIMIT, "a LIMIT", node, count);
        }
        return count == null
                ? spelt(Construct.OFFSET, "an OFFSET", node, offset)
                : spelt(Construct.LIMIT_AND_OFFSET, "a LIMIT with an OFFSET", node, count, offset);
    }

    private Fragment spelt(Construct construct, String what, AstNode node, Fragment... operands) {
        return Templates.clause(listed(profile.spelling(construct), what, node), operands);
    }

    /** A clause that limits nothing, but past which the engine moves no filter. Null if it has none. */
    public final @Nullable Fragment fence() {
        return fence;
    }

    /** Whether the engine has a {@link #regenerated} row to stand in for a {@link #fence}. */
    public boolean regenerates() {
        return false;
    }

    /** An item that gives the row back, out of the reach of a filter. */
    public Fragment regenerated(List<Fragment> row) {
        throw unsupported(
                "this query",
                "it has no fence to keep what may fail from the rows that a filter drops",
                Predicates.TRUE);
    }

    /** A value that the engine must take as having precisely this type, as in the terms of a recursion. */
    public Fragment exactly(Type type, Fragment value) {
        return value;
    }

    /** A column of the seed or the step of a recursion, on which the two must agree. */
    public Fragment inRecursion(Type type, Fragment value) {
        return exactly(type, value);
    }

    // Expressions.

    /** False if the profile has no words for an expression, whatever its operands are. */
    boolean spells(Operand expression) {
        return true;
    }

    /** Whether an operator that may fail in the plan is written so that it cannot, whatever its operands do. */
    public boolean neverFails(Operand operator) {
        return false;
    }

    public Fragment comparison(Fragment left, ComparisonOperator operator, Fragment right) {
        String symbol = switch (operator) {
            case NOT_EQUAL -> "<>";
            case LESS_OR_EQUAL -> "<=";
            case GREATER_OR_EQUAL -> ">=";
            default -> operator.symbol();
        };
        return Fragment.binary(Precedence.COMPARISON, left, symbol, right);
    }

    public Fragment membership(Fragment value, boolean negated, List<Fragment> members) {
        return Fragment.of(
                Precedence.COMPARISON,
                value.above(Precedence.COMPARISON),
                negated ? " NOT IN (" : " IN (",
                Fragment.list(members),
                ")");
    }

    /** What writes the calls of functions. */
    public abstract CallWriter calls();

    public SetFunctions setFunctions() {
        return new SetFunctions(this);
    }

    /** The template for a value's text, or null where a cast gives it. */
    @Nullable
    String textOf(Type type) {
        return null;
    }

    /** The template for the time between two instants, or null where subtraction gives it. */
    @Nullable
    String elapsed() {
        return null;
    }

    /** An expression that fails with this message when it is evaluated. */
    public final Fragment raise(String message) {
        return spelt(Construct.RAISE, "the error '" + message + "'", Predicates.TRUE, string(message));
    }

    /** The expression to write in place of one, where the engine does part of its work unasked. */
    public Operand implied(Operand expression) {
        return expression;
    }

    public Fragment cast(CastOperand cast, Fragment value) {
        return CommonCasts.write(this, cast, value);
    }

    /** Whether this is text in some other order than that of its code points. */
    static boolean isCollated(Type type) {
        return type.isText()
                && !List.of("", "C", "POSIX", "ucs_basic", "default").contains(type.collation());
    }

    final Fragment collated(Fragment text, Type type) {
        return isCollated(type) ? inCollation(type.collation(), text) : text;
    }

    final Fragment inCollation(String collation, Fragment text) {
        return Fragment.atom("(", text.atLeast(Precedence.ATOM), " COLLATE ", quoted(collation), ")");
    }

    /** The collation that takes another off a value, or null if the engine's columns have none. */
    @Nullable
    String codePointCollation() {
        return null;
    }

    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        ArithmeticOperator operator = arithmetic.operator();
        String elapsed = elapsed();
        if (arithmetic.type().equals(Type.INTERVAL)
                && arithmetic.left().type().equals(Type.TIMESTAMPTZ)
                && elapsed != null) {
            return fill(elapsed, List.of(left, right), "this difference", arithmetic);
        }
        if (!operator.divides()) {
            return Fragment.binary(
                    operator == ArithmeticOperator.MULTIPLY ? Precedence.PRODUCT : Precedence.SUM,
                    left,
                    operator.symbol(),
                    right);
        }
        return ZeroDivisors.divide(this, arithmetic, left, right);
    }

    /** What the engine's {@link #division} gives for a zero divisor, or null if that is not known. */
    abstract @Nullable ZeroDivisor onZero(ArithmeticOperand division);

    /** A division, a quotient or a remainder by a divisor that is not zero. */
    abstract Fragment division(ArithmeticOperand division, Fragment left, Fragment right);

    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        require(like.ignoresCase() ? Capability.ILIKE : Capability.LIKE, like.ignoresCase() ? "ILIKE" : "LIKE", like);
        return nativeLike(like, value, pattern);
    }

    final Fragment nativeLike(LikePredicate like, Fragment value, Fragment pattern) {
        return escaped(match(like, value, like.ignoresCase() ? "ILIKE" : "LIKE", pattern), like);
    }

    final Fragment escaped(Fragment test, LikePredicate like) {
        return like.escape().isEmpty()
                ? test
                : Fragment.of(Precedence.COMPARISON, test, " ESCAPE ", string(like.escape()));
    }

    static Fragment match(LikePredicate like, Fragment value, String operator, Fragment pattern) {
        return Fragment.binary(Precedence.COMPARISON, value, like.isNegated() ? "NOT " + operator : operator, pattern);
    }

    /** A value that fails with a message where a condition, which is a template, holds. */
    final Fragment failing(String condition, List<Fragment> arguments, String message, Fragment value, AstNode node) {
        Fragment test = Templates.fill(condition, arguments);
        if (test == null || value.has(Fragment.Trait.VOLATILE) || value.size() > Templates.REPEATABLE_SIZE) {
            approximate(
                    "this expression",
                    "it does not fail where " + message + ", and a test would repeat what is volatile or very large",
                    node);
            return value;
        }
        return Fragment.atom("CASE WHEN ", test, " THEN ", raiseInPlaceOf(node, message), " ELSE ", value, " END");
    }

    Fragment raiseInPlaceOf(AstNode node, String message) {
        return raise(message);
    }

    final Fragment fill(String template, List<Fragment> arguments, String what, AstNode node) {
        Fragment filled = Templates.fill(template, arguments);
        if (filled == null) {
            throw unsupported(what, "that takes repeating an argument, which here is volatile or very large", node);
        }
        return filled;
    }

    /** The frame clause, or null for the default. */
    public @Nullable Fragment frame(WindowCall call, Function<Operand, Fragment> write) {
        return Frames.write(this, call, write);
    }
}
