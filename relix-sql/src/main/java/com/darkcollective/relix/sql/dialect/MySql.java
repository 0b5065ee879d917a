package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import com.darkcollective.relix.sql.text.Query;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** The restatements that MySQL and MariaDB need. */
final class MySql extends Dialect {
    private static final Pattern ENDS_IN_WHITE_SPACE = Pattern.compile("\\s\\z");
    private static final Pattern TRIMMED_FROM_AN_ALIAS = Pattern.compile("[ \\p{Cntrl}]");

    private final MySqlText text = new MySqlText(this);
    private final MySqlNumbers numbers = new MySqlNumbers(this);
    private final MySqlCasts casts = new MySqlCasts(this, numbers);
    private final MySqlCalls calls = new MySqlCalls(this, text);
    private final MySqlSettings settings = new MySqlSettings();
    private final boolean inUtc;

    MySql(BuiltInProfile profile, boolean inUtc) {
        super(profile);
        this.inUtc = inUtc;
    }

    @Override
    public CallWriter calls() {
        return calls;
    }

    @Override
    public RelNode prepared(RelNode plan) {
        ForeignTypes.requireOnlyCarried(
                this,
                plan,
                type -> ForeignTypes.isUnknown(type)
                        || isCollated(type)
                        || type.equals(Type.INTERVAL)
                        || (type.equals(Type.TIMESTAMPTZ) && !inUtc),
                test -> false);
        numbers.survey(plan);
        settings.survey(plan);
        return plan;
    }

    // Names.

    @Override
    public String identifier(Name name) {
        if (ENDS_IN_WHITE_SPACE.matcher(name.text()).find()) {
            throw unwritable(name, "no table or column there has a name that ends in white space");
        }
        return super.identifier(withoutSurrogates(name));
    }

    @Override
    public String alias(Name name) {
        if (TRIMMED_FROM_AN_ALIAS.matcher(name.text()).lookingAt()) {
            throw unwritable(name, "it drops the blanks and control characters at the start of an alias");
        }
        return super.identifier(withoutSurrogates(name));
    }

    private Name withoutSurrogates(Name name) {
        if (name.text().codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
            throw unwritable(name, "its names hold no character beyond U+FFFF");
        }
        return name;
    }

    // Clauses.

    @Override
    public String preamble() {
        return settings.preamble();
    }

    @Override
    public String hint() {
        return settings.hint();
    }

    @Override
    public void correlatedByText() {
        settings.forgoSubqueryCache();
    }

    @Override
    public void readInDerivedTable(Name column) {
        throw unsupported(
                "this correlated subquery",
                "it takes a derived table that reads the outer column " + column + ", which MariaDB does not allow",
                Predicates.TRUE);
    }

    @Override
    public boolean recomputesVolatile() {
        return true;
    }

    @Override
    public boolean computesWhileGrouping() {
        return true;
    }

    @Override
    public boolean windowsSeeOutputs() {
        return true;
    }

    @Override
    public boolean allowsLimitInQuantified() {
        return false;
    }

    /**
     * HAVING sees no column inside a key, and under ONLY_FULL_GROUP_BY nor does any other expression. It also misses a
     * key that a derived table computes, and one of two that share a name.
     */
    @Override
    public Fragment groupedBy(Fragment key, List<Fragment> keys) {
        Name name = key.columnName();
        boolean hasNamesake = name != null
                && Lists.any(
                        keys,
                        other -> other.source() != key.source()
                                && other.columnName() != null
                                && name.folded().equals(other.columnName().folded()));
        return key.source() != null && !key.has(Fragment.Trait.INLINED) && !hasNamesake
                ? key
                : Fragment.call("MIN", key).with(Fragment.Trait.AGGREGATE);
    }

    @Override
    public boolean placesNullsByATest(SortOrder order) {
        return !placesNullsUnasked(order);
    }

    @Override
    public Query.Order sortKey(Fragment value, SortOrder order) {
        return new Query.Order(
                value,
                order.isDescending() ? " DESC" : "",
                placesNullsByATest(order) ? nullTest(Type.NULL, order.nullsFirst()) : "");
    }

    /** The seed alone fixes the width of each column. */
    @Override
    public Fragment inRecursion(Type type, Fragment value) {
        if (type.isText()) {
            return MySqlText.exact(
                    Fragment.atom("CAST(", examined(value, type), " AS CHAR(1000000) CHARACTER SET utf8mb4)"));
        }
        if (type.equals(Type.NUMBER)) {
            approximate("a recursive column of type NUMBER", "it has no unbounded decimal", Predicates.TRUE);
        }
        return type.kind() == TypeKind.NULL
                ? value
                : castTo(type, type.isInteger() ? MySqlNumbers.as(new Digits(20, 0), value) : value, Predicates.TRUE);
    }

    // Values.

    @Override
    public Fragment examined(Fragment column, Type type) {
        return type.isText() || type.comparesAsItsText() ? text.column(column, type) : MySqlNumbers.plain(column, type);
    }

    @Override
    public Fragment shown(Fragment column, Type type) {
        if (type.equals(Type.REAL)) {
            return castTo(Type.DOUBLE, column, Predicates.TRUE);
        }
        return type.kind() == TypeKind.CHAR ? examined(column, type) : column;
    }

    @Override
    Fragment string(String constant) {
        return Fragment.atom(profile.string(constant));
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        Type type = literal.type();
        if (literal.isNull()) {
            return type.isText()
                    ? MySqlText.exact(Fragment.atom("NULL"))
                    : type.equals(Type.NUMBER)
                            ? MySqlNumbers.as(new Digits(1, 0), Fragment.atom("NULL"))
                            : super.literal(literal);
        }
        if (literal.value() instanceof BigDecimal decimal && !MySqlNumbers.holds(Digits.of(decimal))) {
            numbers.tooLong("this number", literal);
        }
        return literal.value() instanceof String constant && (type.isText() || type.comparesAsItsText())
                ? text.constant(type.isText() ? LiteralText.format(type, constant) : constant)
                : super.literal(literal);
    }

    @Override
    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return digits;
    }

    @Override
    Fragment floating(double value, LiteralOperand literal) {
        if (!Double.isFinite(value)) {
            approximate("this expression", "it has no infinity and no NaN, which can be the value here", literal);
            return Fragment.atom("CAST(NULL AS DOUBLE)");
        }
        String digits = Double.toString(value);
        return Fragment.of(
                digits.startsWith("-") ? Precedence.SIGN : Precedence.ATOM,
                digits.contains("E") ? digits : digits + "E0");
    }

    @Override
    Fragment typedText(String constant, LiteralOperand literal) {
        return MySqlTimes.literal(this, constant, literal);
    }

    /** A LIMIT takes only a bare placeholder, and a cast to a decimal would clip. */
    @Override
    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        Type type = parameter.type();
        return type.isText()
                ? MySqlText.exact(placeholder)
                : type.isInteger() || type.equals(Type.NUMBER)
                        ? placeholder
                        : super.typedParameter(placeholder, parameter);
    }

    // Expressions.

    @Override
    public Operand implied(Operand expression) {
        if (!inUtc) {
            MySqlTimes.requireNoInstant(this, expression);
        }
        return switch (expression.kind()) {
            case COMPARISON -> expression.mapOperands(MySql::unwidened);
            case WINDOW_CALL -> withOneKey((WindowCall) expression);
            case NEGATION -> // It negates whole numbers in 64 bits, and a BIGINT UNSIGNED is a decimal here.
                expression.type().isInteger() || expression.type().equals(Type.decimal(20, 0))
                        ? fromZero(expression.operands().get(0), expression.type())
                        : expression;
            default -> MySqlTimes.shifted(this, expression);
        };
    }

    /** It compares a date with a timestamp as the plan does, and a cast would hide the column from its index. */
    private static Operand unwidened(Operand value) {
        return value instanceof CastOperand cast
                        && cast.type().equals(Type.TIMESTAMP)
                        && cast.value().type().equals(Type.DATE)
                ? cast.value()
                : value;
    }

    private static Operand fromZero(Operand value, Type type) {
        Operand zero = new CastOperand(LiteralOperand.of(0), type, value.location());
        return new ArithmeticOperand(
                ArithmeticOperator.SUBTRACT, zero, value, ZeroDivisor.FAILS, type, value.location());
    }

    /** A RANGE with an offset allows no second key for the NULLs. They change ends if the key and its direction do. */
    private Operand withOneKey(WindowCall call) {
        WindowFrame frame = call.frame();
        if (frame.unit() != WindowFrame.Unit.RANGE || (frame.startOffset() == null && frame.endOffset() == null)) {
            return call;
        }
        SortKey key = call.orderBy().get(0);
        Type type = key.value().type();
        if (!type.isNumeric()) {
            throw unsupported("this frame", "it has no intervals", call);
        }
        if (frame.start() == WindowFrame.Bound.FOLLOWING || frame.end() == WindowFrame.Bound.PRECEDING) {
            throw unsupported(
                    "this frame", "over a single row, it takes a RANGE to hold the row that it leaves out", call);
        }
        if (placesNullsUnasked(key.order())
                && !(key.value() instanceof LiteralOperand)) { // A bare number is a position.
            return call;
        }
        SortKey negated = new SortKey(
                fromZero(key.value(), type.isExactNumeric() ? Type.NUMBER : type),
                SortOrder.of(!key.order().isDescending(), key.order().isDescending()));
        return new WindowCall(
                call.function(), call.partitionBy(), List.of(negated), frame, call.computedOffsets(), call.location());
    }

    @Override
    public Fragment comparison(Fragment left, ComparisonOperator operator, Fragment right) {
        return switch (operator) {
            case EQUAL -> text.equality(left, "=", right);
            case NOT_DISTINCT -> text.equality(left, "<=>", right);
            case DISTINCT ->
                Fragment.of(
                        Precedence.NOT,
                        "NOT (",
                        left.above(Precedence.COMPARISON),
                        " <=> ",
                        text.beside(right).above(Precedence.COMPARISON),
                        ")");
            default -> super.comparison(left, operator, text.beside(right));
        };
    }

    @Override
    public Fragment membership(Fragment value, boolean negated, List<Fragment> members) {
        return negated
                ? super.membership(value, true, Lists.map(members, text::beside))
                : text.sought(value, members, (tested, listed) -> super.membership(tested, false, listed));
    }

    @Override
    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        return text.like(like, value, pattern);
    }

    @Override
    public Fragment castTo(Type type, Fragment value, AstNode node) {
        return type.isText() ? MySqlText.exact(value) : super.castTo(type, value, node);
    }

    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        CommonCasts.requireNoInfiniteDate(this, cast);
        Type from = cast.value().type();
        Type to = cast.type();
        if (from.equals(to)) {
            return value;
        }
        if (from.kind() == TypeKind.NULL) {
            return literal(new LiteralOperand(null, to, cast.location()));
        }
        if (!to.isText()) {
            return casts.write(cast, value);
        }
        if (isCollated(to)) {
            throw unsupported("the collation " + to.collation(), "it has none of that name", cast);
        }
        return from.isText()
                ? super.cast(cast, value)
                : super.cast(
                        new CastOperand(
                                new CastOperand(cast.value(), Type.STRING, cast.location()), to, cast.location()),
                        from.comparesAsItsText() ? value : casts.text(cast, value));
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        return arithmetic.left().type().equals(Type.DATE)
                ? Fragment.call("DATEDIFF", left, right)
                : numbers.arithmetic(
                        arithmetic, left, right, (first, second) -> super.arithmetic(arithmetic, first, second));
    }

    /** MariaDB computes a constant before any row is read, if it has to convert it to the character set beside it. */
    @Override
    Fragment raiseInPlaceOf(AstNode node, String message) {
        return node instanceof Operand value && value.type().isText()
                ? MySqlText.exact(raise(message))
                : raise(message);
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        return ZeroDivisor.NULL;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        return numbers.division(division, left, right);
    }
}
