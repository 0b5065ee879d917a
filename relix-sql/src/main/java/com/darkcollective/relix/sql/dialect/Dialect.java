package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.LiteralText;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Lexicon;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.LinkedHashSet;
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
public abstract class Dialect implements Lexicon {
    /** Spellings that suit most engines. */
    static final String COMMON_FUNCTIONS = """
            Rand         0 RANDOM()
            Now          0 CURRENT_TIMESTAMP
            CurrentUser  0 CURRENT_USER
            Nz           2 COALESCE({0}, {1})
            IIf          3 CASE {0} WHEN TRUE THEN {1} WHEN FALSE THEN {2} END
            Between      3 ({0} BETWEEN {1} AND {2})
            Position     2 STRPOS({0}, {1})
            StartsWith   2 STARTS_WITH({0}, {1})
            SplitPart    3 SPLIT_PART({0}, {1}, {2})
            LPad         2 LPAD({0}, {1}, ' ')
            RPad         2 RPAD({0}, {1}, ' ')
            DateTrunc    2 DATE_TRUNC({0}, {1})
            RoundAway    1 ROUND({0})
            RoundAway    2 ROUND({0}, {1})
            Substring    2 SUBSTR({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END)
            Substring    3 SUBSTR({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END, CASE WHEN {1} >= 1 THEN {2} WHEN {1} + {2} < 1 THEN 0 ELSE {1} + {2} - 1 END)
            Substr       2 SUBSTR({0}, CASE WHEN {1} > 0 THEN {1} WHEN {1} = 0 OR LENGTH({0}) + {1} < 0 THEN 1 ELSE LENGTH({0}) + {1} + 1 END)
            """;

    private final String name;
    private final Set<Capability> capabilities;
    private final Map<Size, Integer> limits;
    private final Templates functions;
    private final Set<String> warnings = new LinkedHashSet<>();
    boolean ownCollation;

    Dialect(String name, Set<Capability> capabilities, Map<Size, Integer> limits, Templates functions) {
        this.name = name;
        this.capabilities = capabilities;
        this.limits = limits;
        this.functions = functions;
    }

    public final boolean can(Capability capability) {
        return capabilities.contains(capability);
    }

    public final void keepOwnCollation() {
        ownCollation = true;
    }

    public final Set<String> warnings() {
        return warnings;
    }

    public final UnsupportedSqlException unsupported(String what, String why, AstNode node) {
        return new UnsupportedSqlException("cannot write " + what + " for " + name + ": " + why, node.location());
    }

    @Override
    public final void reached(Size what, int amount) {
        Integer limit = limits.get(what);
        if (limit != null && amount > limit) {
            warnings.add("the statement passes " + name + "'s limit on "
                    + words(what).toLowerCase(Locale.ROOT) + ", which is " + limit);
        }
    }

    // Names and constants.

    @Override
    public String identifier(Name identifier) {
        return Identifiers.isPlain(identifier) ? identifier.text() : quoted(identifier.text());
    }

    String quoted(String identifier) {
        if (identifier.isEmpty() || identifier.indexOf(0) >= 0) {
            throw unsupported(
                    "the name " + LiteralText.excerpt(identifier),
                    "a name cannot be empty or hold a NUL",
                    Predicates.TRUE);
        }
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public String parameter(int number) {
        return "$" + number;
    }

    @Override
    public boolean namesValues() {
        return true;
    }

    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        return (parameter.type().kind() == TypeKind.NULL || parameter.type().isText())
                ? placeholder
                : castTo(parameter.type(), placeholder, parameter);
    }

    /** A string. Its control characters are written by number, so that the statement is safe to show. */
    Fragment string(String text) {
        List<Fragment> pieces = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int point = text.codePointAt(i);
            if (Quoting.isHidden(point)) {
                pieces.add(Fragment.atom(plainString(text.substring(start, i))));
                pieces.add(character(point));
                start = i + Character.charCount(point);
            }
        }
        pieces.add(Fragment.atom(plainString(text.substring(start))));
        return Fragment.joined(Precedence.CONCATENATION, " || ", pieces).atLeast(Precedence.ATOM);
    }

    String plainString(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    Fragment character(int codePoint) {
        return Fragment.atom("CHR(" + codePoint + ")");
    }

    /** The name of a type, which {@code node} needs. */
    abstract String type(Type type, AstNode node);

    final Fragment castTo(Type type, Fragment value, AstNode node) {
        return Fragment.atom("CAST(", value, " AS ", type(type, node), ")");
    }

    public Fragment literal(LiteralOperand literal) {
        Object value = literal.value();
        Type type = literal.type();
        if (value == null) {
            return type.kind() == TypeKind.NULL ? Fragment.atom("NULL") : castTo(type, Fragment.atom("NULL"), literal);
        }
        if (value instanceof Boolean truth) {
            return Fragment.atom(truth ? "TRUE" : "FALSE");
        }
        String text = LiteralText.format(type, value);
        if (type.isExactNumeric()) {
            Fragment number = Fragment.of(text.startsWith("-") ? Precedence.SIGN : Precedence.ATOM, text);
            // Digits alone would be a narrower integer, which overflows sooner and divides differently.
            boolean looksNarrower = !type.equals(LiteralOperand.of(value).type()) || type.kind() == TypeKind.DECIMAL;
            return looksNarrower && text.indexOf('.') < 0 && type.kind() != TypeKind.SMALLINT
                    ? widenedDigits(number, literal)
                    : number;
        }
        if (value instanceof Double floating) {
            return floating(floating, literal);
        }
        return type.isText() ? string(text) : typedText(text, literal);
    }

    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return literal.type().isInteger() ? castTo(literal.type(), digits, literal) : digits;
    }

    Fragment floating(double value, LiteralOperand literal) {
        if (!Double.isFinite(value) || literal.type().equals(Type.REAL) || Double.compare(value, -0.0) == 0) {
            return castTo(literal.type(), string(LiteralText.format(literal.type(), value)), literal);
        }
        String text = Double.toString(value);
        return Fragment.of(value < 0 ? Precedence.SIGN : Precedence.ATOM, text.contains("E") ? text : text + "E0");
    }

    /** A date, a time, an interval, or a value of a type that relix does not know. */
    Fragment typedText(String text, LiteralOperand literal) {
        return literal.type().kind() == TypeKind.OTHER
                ? castTo(literal.type(), string(text), literal)
                : Fragment.atom(type(literal.type(), literal), " ", string(text));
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
        if (to.isText() && from.isText()) {
            return collated(compared(value, from), to);
        }
        return to.equals(Type.NUMBER) && from.isExactNumeric() ? value : collated(castTo(to, value, cast), to);
    }

    final Fragment collated(Fragment text, Type type) {
        boolean byCodePoint = List.of("", "C", "POSIX", "ucs_basic", "default").contains(type.label());
        return (!type.isText() || byCodePoint)
                ? text
                : Fragment.atom(
                        "(", text.atLeast(Precedence.ATOM), " COLLATE ", identifier(Name.quoted(type.label())), ")");
    }

    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        ArithmeticOperator operator = arithmetic.operator();
        if (!operator.divides()) {
            return Fragment.binary(
                    operator == ArithmeticOperator.MULTIPLY ? Precedence.PRODUCT : Precedence.SUM,
                    left,
                    operator.symbol(),
                    right);
        }
        boolean nonZero = arithmetic.right() instanceof LiteralOperand literal
                && literal.value() instanceof Number number
                && number.doubleValue() != 0;
        if (nonZero || arithmetic.onZero() == onZero(arithmetic)) {
            return division(arithmetic, left, right);
        }
        if (arithmetic.onZero() == ZeroDivisor.NULL) {
            return division(arithmetic, left, Fragment.call("NULLIF", right, Fragment.atom("0")));
        }
        if (left.has(Fragment.Trait.VOLATILE)
                || right.has(Fragment.Trait.VOLATILE)
                || left.size() + right.size() > 2_000) {
            warnings.add("a division by zero at " + arithmetic.location() + " gives what " + name
                    + " gives, since testing for it would repeat its operands");
            return division(arithmetic, left, right);
        }
        Fragment isZero = Fragment.binary(Precedence.COMPARISON, right, "=", Fragment.atom("0"));
        if (arithmetic.onZero() == ZeroDivisor.FAILS) {
            Fragment fails = arithmetic.left() instanceof LiteralOperand literal && !literal.isNull()
                    ? isZero
                    : Fragment.and(
                            isZero,
                            Fragment.of(Precedence.COMPARISON, left.above(Precedence.COMPARISON), " IS NOT NULL"));
            return Fragment.atom(
                    "CASE WHEN ",
                    fails,
                    " THEN ",
                    raise("division by zero"),
                    " ELSE ",
                    division(arithmetic, left, right),
                    " END");
        }
        Fragment factor = literal(LiteralOperand.of(
                operator == ArithmeticOperator.DIVIDE ? Double.POSITIVE_INFINITY : Double.NaN, arithmetic.location()));
        return Fragment.atom(
                "CASE WHEN ",
                isZero,
                " THEN ",
                Fragment.binary(Precedence.PRODUCT, left, "*", factor),
                " ELSE ",
                division(arithmetic, left, right),
                " END");
    }

    /** What the engine's {@link #division} gives for a zero divisor. */
    abstract ZeroDivisor onZero(ArithmeticOperand division);

    /** A division, a quotient or a remainder by a divisor that is not zero. */
    abstract Fragment division(ArithmeticOperand division, Fragment left, Fragment right);

    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        Fragment test = match(like, value, like.ignoresCase() ? "ILIKE" : "LIKE", pattern);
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
            return Fragment.call("SUBSTR", arguments);
        }
        if (function.equals("greatest") || function.equals("least")) {
            return extreme(call, Lists.map(arguments, argument -> ordered(argument, call.type())));
        }
        boolean toEven = function.equals("round") && call.type().isFloatingPoint();
        return call(toEven ? "RoundEven" : call.name().text(), arguments, call);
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
        return aggregate.as(functionName(aggregate.call().name().text()), aggregate.arguments());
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

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    /** The name of a type that relix does not know. It is written as it was read, so it must be nothing but a name. */
    final String otherType(Type type, AstNode node) {
        if (!type.label().matches("(\\w+|\"([^\"\\\\]|\"\")+\")([. ](\\w+|\"([^\"\\\\]|\"\")+\")){0,4}(\\[])?")) {
            throw unsupported("the type " + type, "that is not the name of a type", node);
        }
        return type.label();
    }
}
