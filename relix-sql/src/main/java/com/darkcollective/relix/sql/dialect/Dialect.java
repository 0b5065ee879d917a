package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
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
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the engines have in common, from which each one's class says how it departs. An instance serves one statement.
 * A function with no template is written under its own name.
 */
public abstract class Dialect extends Vocabulary {
    private final Set<Capability> capabilities;
    private final Templates functions;
    boolean ownCollation;

    Dialect(String name, Set<Capability> capabilities, Map<Size, Integer> limits, Templates functions) {
        super(name, limits);
        this.capabilities = capabilities;
        this.functions = functions;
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
            return call(
                    "RPad",
                    List.of(
                            from.isText() ? value : castTo(Type.STRING, value, cast),
                            Fragment.atom(String.valueOf(to.precision()))),
                    cast);
        }
        if (to.isText() && functions.find("Text." + from.kind(), 1) != null) {
            return collated(drawnOnce(List.of(value), given -> call("Text." + from.kind(), given, cast), cast), to);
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
        if (arithmetic.type().equals(Type.INTERVAL)
                && arithmetic.left().type().equals(Type.TIMESTAMPTZ)
                && functions.find("Elapsed", 2) != null) {
            return call("Elapsed", List.of(left, right), arithmetic);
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

    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        String function = call.name().folded();
        List<Operand> operands = call.operands();
        if (function.equals("concat")) {
            return Fragment.joined(
                    Precedence.CONCATENATION,
                    " || ",
                    Lists.map(arguments, argument -> argument.atLeast(Precedence.ATOM)));
        }
        if (function.equals("nullif")) {
            return Fragment.call("NULLIF", Lists.map(arguments, argument -> compared(argument, call.type())));
        }
        if (function.equals("concatws")) {
            return Fragment.call("CONCAT_WS", arguments);
        }
        if (arguments.size() == 1
                && (List.of("coalesce", "greatest", "least").contains(function)
                        || (List.of("floor", "ceil", "round", "trunc").contains(function)
                                && call.type().isInteger()))) {
            return arguments.get(0);
        }
        if (function.equals("substring")
                && operands.get(1) instanceof LiteralOperand start
                && start.value() instanceof Long position
                && position > 0) {
            return guarded(call, arguments, Fragment.call("SUBSTR", arguments));
        }
        if (function.equals("greatest") || function.equals("least")) {
            return extreme(call, Lists.map(arguments, argument -> ordered(argument, call.type())));
        }
        String spelling = spelling(call);
        String template = functions.find(spelling, arguments.size());
        boolean repeats = call.isVolatile()
                && ((template != null && Templates.fill(template, arguments) == null)
                        || functions.find(call.name().text() + ".fails", arguments.size()) != null);
        Function<List<Fragment>, Fragment> body = given -> guarded(call, given, call(spelling, given, call));
        return repeats ? drawnOnce(arguments, body, call) : body.apply(arguments);
    }

    /** Where the engine has lambdas, one lets a body repeat a volatile first argument, if the others are constants. */
    private Fragment drawnOnce(List<Fragment> arguments, Function<List<Fragment>, Fragment> body, AstNode node) {
        List<Fragment> others = arguments.subList(1, arguments.size());
        if (functions.find("Let", 2) == null
                || !arguments.get(0).has(Fragment.Trait.VOLATILE)
                || Lists.any(
                        others,
                        other -> other.level() >= 0
                                || !other.canBeRepeated()
                                || other.has(Fragment.Trait.AGGREGATE)
                                || other.has(Fragment.Trait.WINDOW))) {
            return body.apply(arguments);
        }
        return call(
                "Let",
                List.of(arguments.get(0), body.apply(Lists.concat(List.of(Fragment.atom("drawn")), others))),
                node);
    }

    /** The name of a call's template. Exact and floating-point numbers are rounded by different ones. */
    private String spelling(FunctionCall call) {
        boolean floating = call.type().isFloatingPoint();
        return switch (call.name().folded()) {
            case "round" -> floating ? "RoundEven" : "Round";
            case "roundaway" -> floating ? "RoundAway" : "Round";
            case "trunc", "floor", "ceil" ->
                floating ? variant(call, "float") : call.name().text();
            case "lpad", "rpad" ->
                mayBeEmpty(call, 2) ? variant(call, "empty") : call.name().text();
            case "splitpart" ->
                mayBeEmpty(call, 1) ? variant(call, "empty") : call.name().text();
            default -> call.name().text();
        };
    }

    /** The template for a special case of a function, if the engine needs one. */
    private String variant(FunctionCall call, String when) {
        String special = call.name().text() + "." + when;
        return functions.find(special, call.operands().size()) == null
                ? call.name().text()
                : special;
    }

    private static boolean mayBeEmpty(FunctionCall call, int position) {
        return position < call.operands().size()
                && !(call.operands().get(position) instanceof LiteralOperand literal && !"".equals(literal.value()));
    }

    /** Raises the error that the engine's own function would not. The template {@code Name.fails} says when. */
    private Fragment guarded(FunctionCall call, List<Fragment> arguments, Fragment written) {
        String condition =
                call.traits().mayFail() ? functions.find(call.name().text() + ".fails", arguments.size()) : null;
        return condition == null || condition.equals("-")
                ? written
                : failing(condition, arguments, "an argument of " + call.name() + " is out of range", written, call);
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

    /** The greatest or the least of the values that are not NULL. */
    Fragment extreme(FunctionCall call, List<Fragment> arguments) {
        return Fragment.call(call.name().text().toUpperCase(Locale.ROOT), arguments);
    }

    final Fragment call(String function, List<Fragment> arguments, AstNode node) {
        String template = functions.find(function, arguments.size());
        if (template == null) {
            return Fragment.call(functionName(function), arguments);
        }
        if (template.equals("-")) {
            throw unsupported(function, "it has no such function", node);
        }
        return fill(template, arguments, function, node);
    }

    final Fragment fill(String template, List<Fragment> arguments, String what, AstNode node) {
        Fragment filled = Templates.fill(template, arguments);
        if (filled == null) {
            throw unsupported(what, "that takes repeating an argument, which here is volatile or very large", node);
        }
        return filled;
    }

    final String functionName(String function) {
        return Identifiers.isWord(function) ? function.toUpperCase(Locale.ROOT) : quoted(function);
    }

    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        if (call.name().folded().equals("string_agg")
                && !FreeColumns.of(call.arguments().get(1)).isEmpty()) {
            throw unsupported("this " + call.name(), "it takes only a constant separator", call);
        }
        return call.name().folded().equals("real_sum")
                ? castTo(Type.REAL, aggregate.as("SUM", aggregate.arguments()), call)
                : aggregate.as(functionName(call.name().text()), aggregate.arguments());
    }

    /** The bits that say which of these keys a grouping set omits, the last key's being the lowest. */
    public Fragment grouping(List<Fragment> keys) {
        return Fragment.call("GROUPING", keys);
    }

    /** The ORDER BY of a window that has none, where the engine insists on one. */
    public @Nullable Fragment noWindowOrder(WindowCall call) {
        return null;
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
