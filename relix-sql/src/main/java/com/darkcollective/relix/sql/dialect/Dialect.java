package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the engines have in common, from which each one's class says how it departs. An instance serves one statement.
 */
public abstract class Dialect extends Vocabulary {
    private final Set<Capability> capabilities;

    boolean ownCollation;

    Dialect(String name, Set<Capability> capabilities, Map<Size, Integer> limits) {
        super(name, limits);
        this.capabilities = capabilities;
    }

    public static Dialect of(SqlDialect engine) {
        return switch (engine) {
            case DUCKDB -> new DuckDb();
            case POSTGRESQL -> new PostgreSql();
            case SQLITE -> new Sqlite();
            case SPARK -> new Spark();
        };
    }

    public final boolean can(Capability capability) {
        return capabilities.contains(capability);
    }

    public final void keepOwnCollation() {
        ownCollation = true;
    }

    /** The plan to write in place of one, where the engine needs more than other spellings. */
    public RelNode prepared(RelNode plan) {
        return plan;
    }

    // Clauses.

    /** Whether a sort key of this type is written as more than the bare value. */
    public boolean needsCollation(Type type) {
        return false;
    }

    /** A value, as it is written where its order matters. */
    public Fragment ordered(Fragment value, Type type) {
        return value;
    }

    /** A value, as it is written in a comparison. The blanks that pad a CHAR do not count there. */
    public Fragment compared(Fragment value, Type type) {
        return type.kind() == TypeKind.CHAR ? Fragment.call("RTRIM", value) : value;
    }

    /** What follows a sort key. */
    public final String direction(SortOrder order) {
        String nulls = order.nullsFirst() == sortsNullsFirst(order.isDescending())
                ? ""
                : order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return order.isDescending() ? " DESC" + nulls : nulls;
    }

    abstract boolean sortsNullsFirst(boolean descending);

    /** The LIMIT and OFFSET clauses, or null if they limit nothing. */
    public final @Nullable Fragment limit(LimitNode node, Function<Operand, Fragment> write) {
        Fragment count =
                node.count() instanceof LiteralOperand literal && literal.isNull() ? null : write.apply(node.count());
        Fragment offset =
                node.offset() instanceof LiteralOperand && node.constantOffset().orElse(0) == 0
                        ? null
                        : write.apply(node.offset());
        if (offset == null) {
            return count == null ? null : Fragment.atom("LIMIT ", count);
        }
        return count == null ? offsetAlone(offset) : Fragment.atom("LIMIT ", count, " OFFSET ", offset);
    }

    Fragment offsetAlone(Fragment offset) {
        return Fragment.atom("OFFSET ", offset);
    }

    /** A clause that limits nothing, but past which the engine moves no filter. Null if it has none. */
    public @Nullable Fragment fence() {
        return offsetAlone(Fragment.atom("0"));
    }

    /** For an engine with no {@link #fence}: an item that gives the row back, out of the reach of a filter. */
    public Fragment regenerated(List<Fragment> row) {
        throw new IllegalStateException(name + " has a fence");
    }

    /** A value that the engine must take as having precisely this type, as in the terms of a recursion. */
    public Fragment exactly(Type type, Fragment value) {
        return value;
    }

    // Expressions.

    /** What writes the calls of functions. */
    public abstract CallWriter calls();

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
    public abstract Fragment raise(String message);

    /** The expression to write in place of one, where the engine does part of its work unasked. */
    public Operand implied(Operand expression) {
        return expression;
    }

    /** For an engine whose cast of text to an integer rounds, that cast with no decimal in between. */
    static Operand roundingText(Operand expression) {
        return expression instanceof CastOperand outer
                        && outer.type().isInteger()
                        && outer.value() instanceof CastOperand inner
                        && inner.type().equals(Semantics.ROUNDED_TEXT)
                        && inner.value().type().isText()
                ? CastOperand.of(inner.value(), outer.type(), outer.location())
                : expression;
    }

    public Fragment cast(CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        Type to = cast.type();
        if (to.kind() == TypeKind.CHAR) {
            return calls().call(
                            "RPad",
                            List.of(
                                    from.isText() ? value : castTo(Type.STRING, value, cast),
                                    Fragment.atom(String.valueOf(to.precision()))),
                            cast);
        }
        String text = to.isText() ? textOf(from) : null;
        if (text != null) {
            return collated(
                    calls().evaluatedOnce(List.of(value), given -> fill(text, given, "this cast", cast), cast), to);
        }
        if (to.isText() && from.isText()) {
            return collated(compared(value, from), to);
        }
        return to.equals(Type.NUMBER) && from.isExactNumeric() ? value : collated(castTo(to, value, cast), to);
    }

    /** PostgreSQL takes powers, roots and logarithms of decimals in decimal, which a plan records as such a cast. */
    final void requireNoDecimalFunction(CastOperand cast) {
        if (cast.type().equals(Type.NUMBER)
                && cast.value() instanceof FunctionCall call
                && Lists.any(call.operands(), operand -> operand.type().kind() == TypeKind.DECIMAL)) {
            approximate(
                    call.name() + " of a decimal",
                    "it computes that in floating point, as a cast to DOUBLE asks for",
                    cast);
        }
    }

    /** Whether this is text in some other order than that of its code points. */
    static boolean isCollated(Type type) {
        return type.isText()
                && !List.of("", "C", "POSIX", "ucs_basic", "default").contains(type.label());
    }

    final Fragment collated(Fragment text, Type type) {
        return !isCollated(type)
                ? text
                : Fragment.atom(
                        "(", text.atLeast(Precedence.ATOM), " COLLATE ", identifier(Name.quoted(type.label())), ")");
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

    /** What the engine's {@link #division} gives for a zero divisor. */
    abstract ZeroDivisor onZero(ArithmeticOperand division);

    /** A division, a quotient or a remainder by a divisor that is not zero. */
    abstract Fragment division(ArithmeticOperand division, Fragment left, Fragment right);

    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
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
        return Fragment.atom("CASE WHEN ", test, " THEN ", raise(message), " ELSE ", value, " END");
    }

    final Fragment fill(String template, List<Fragment> arguments, String what, AstNode node) {
        Fragment filled = Templates.fill(template, arguments);
        if (filled == null) {
            throw unsupported(what, "that takes repeating an argument, which here is volatile or very large", node);
        }
        return filled;
    }

    /** The frame clause, or null for the default. */
    public @Nullable Fragment frame(WindowCall call) {
        WindowFrame frame = call.frame();
        if (frame.equals(WindowFrame.DEFAULT)) {
            return null;
        }
        String exclusion =
                frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion());
        return Fragment.atom(
                frame.unit() + " BETWEEN ",
                bound(frame.start(), frame.startOffset()),
                " AND ",
                bound(frame.end(), frame.endOffset()),
                exclusion);
    }

    private Fragment bound(WindowFrame.Bound bound, @Nullable LiteralOperand offset) {
        return offset == null ? Fragment.atom(words(bound)) : Fragment.atom(literal(offset), " ", words(bound));
    }
}
