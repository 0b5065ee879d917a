package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.sql.decimal.DecimalFunction;
import com.darkcollective.relix.sql.decimal.DecimalLowering;
import com.darkcollective.relix.sql.decimal.DecimalTarget;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The restatements that DuckDB needs. */
final class DuckDb extends Dialect {
    private static final int LONGEST_OR = 100;

    /** PostgreSQL's types that it can hold only as JSON or as text, whose equality and order are not theirs. */
    private static final Set<String> COMPARED_AS_TEXT = Set.of("jsonb", "citext", "hstore", "ltree", "tsvector");

    private final DuckDbCalls calls = new DuckDbCalls(this);
    private final FloatingOverflow overflow = new FloatingOverflow(this, "ISFINITE({0})");

    DuckDb(BuiltInProfile profile) {
        super(profile);
    }

    @Override
    public SetFunctions setFunctions() {
        return new DuckDbSetFunctions(this);
    }

    @Override
    public CallWriter calls() {
        return calls;
    }

    @Override
    public RelNode prepared(RelNode plan) {
        RelNode restated = DuckDbCounterparts.in(plan, array -> false);
        ForeignTypes.requireOnlyCarried(
                this,
                restated,
                type -> type.isOpaque() ? COMPARED_AS_TEXT.contains(type.resolvedName()) : lacksCollation(type),
                value -> NativeFunction.calledBy(value) != null);
        return DecimalLowering.lower(
                InferredParameters.inFixedPoint(restated), new DecimalTarget.Plain(approximates(), this::approximate));
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        // As a DOUBLE, this NULL would make every decimal that it meets inexact.
        return literal.isNull() && literal.type().equals(Type.NUMBER)
                ? Fragment.atom("CAST(NULL AS DECIMAL(18,0))")
                : super.literal(literal);
    }

    /** It drops an outer join that is not read from under a DISTINCT, even where a limit or a window lies between. */
    @Override
    public boolean keepsJoinsUnderDistinct() {
        return false;
    }

    @Override
    String codePointCollation() {
        return "C";
    }

    /** Digits alone would be an integer, which overflows sooner. */
    @Override
    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return castTo(literal.type(), digits, literal);
    }

    /** It takes no plus sign in an interval, and knows an enum by its values. */
    @Override
    Fragment typedText(String text, LiteralOperand literal) {
        if (literal.type().name().matches("ENUM\\((?:'[^']*+'(?:, )?)++\\)")) {
            return Fragment.atom("CAST(", string(text), " AS " + literal.type().name() + ")");
        }
        if (literal.type().isOpaque()) {
            return super.typedText(text, literal);
        }
        // It ignores an era that is not right after the date.
        return super.typedText(
                literal.type().equals(Type.INTERVAL)
                        ? text.replace("+", "")
                        : text.replaceFirst("^(\\S+)(.*) BC$", "$1 (BC)$2"),
                literal);
    }

    /** Its {@code /} converts exact numbers to DOUBLE. */
    @Override
    public Operand implied(Operand original) {
        Operand expression = super.implied(original);
        if (expression.kind() == Kind.OR && expression.operands().size() > LONGEST_OR) {
            return inGroups(expression);
        }
        boolean converts = expression instanceof ArithmeticOperand division
                && division.operator() == ArithmeticOperator.DIVIDE
                && division.type().equals(Type.DOUBLE);
        if (!converts
                || expression.operands().stream()
                        .anyMatch(operand -> operand instanceof CastOperand cast
                                && !cast.value().type().isExactNumeric())) {
            return integerCast(expression);
        }
        return expression.mapOperands(
                operand -> operand instanceof CastOperand cast && cast.isImplicit() ? cast.value() : operand);
    }

    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        boolean parses = cast.type().isExactNumeric()
                && cast.type().precision() > 0
                && cast.value().type().isText()
                && !(cast.value() instanceof FunctionCall call && DecimalFunction.isOne(call));
        Fragment written = super.cast(cast, parses ? DuckDbDecimals.withoutUnderflow(value, cast.type()) : value);
        // PostgreSQL shows an address without the mask of a single host, but its cast to text has that.
        return cast.type().isText() && cast.value().type().equals(Type.named("inet"))
                ? fill(
                        "REGEXP_REPLACE(REGEXP_REPLACE({0}, '^[^/:]+$', '\\0/32'), '^[^/]+$', '\\0/128')",
                        List.of(written), "this cast", cast)
                : written;
    }

    /** It takes minutes to plan a long OR as a filter, or overflows its stack. It does not look into a cast. */
    private static Operand inGroups(Operand or) {
        List<Operand> terms = or.operands();
        int size = Math.max(LONGEST_OR, terms.size() / LONGEST_OR + 1);
        List<Predicate> groups = new ArrayList<>();
        for (int i = 0; i < terms.size(); i += size) {
            Operand group =
                    Predicates.or(Lists.map(terms.subList(i, Math.min(terms.size(), i + size)), Predicates::of));
            groups.add(Predicates.of(
                    new CastOperand(new CastOperand(group, Type.INTEGER, or.location()), Type.BOOLEAN, or.location())));
        }
        return Predicates.or(groups);
    }

    /** Its cast of text to an integer rounds a fraction and reads an exponent, which is an error unless the plan asks. */
    private static Operand integerCast(Operand expression) {
        if (!(expression instanceof CastOperand cast
                && cast.type().isInteger()
                && cast.value().type().isText())) {
            return CommonCasts.roundingText(expression);
        }
        return cast.withOperands(List.of(DuckDbCalls.integerText(cast.value())));
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        return overflow.checked(arithmetic, left, right, (first, second) -> operation(arithmetic, first, second));
    }

    private Fragment operation(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        if (arithmetic.left().type().equals(Type.DATE) && arithmetic.type().equals(Type.INTEGER)) {
            // A difference of dates is BIGINT here.
            return castTo(Type.INTEGER, super.arithmetic(arithmetic, left, right), arithmetic);
        }
        // A BIGINT, such as a COUNT, cannot be added to a date.
        boolean addsDays = arithmetic.type().equals(Type.DATE)
                && !(arithmetic.right() instanceof LiteralOperand
                        && arithmetic.right().type().equals(Type.INTEGER));
        return super.arithmetic(
                arithmetic,
                asGrouped(
                        arithmetic.left(),
                        widened(arithmetic.left(), left, arithmetic),
                        arithmetic.right(),
                        arithmetic),
                addsDays
                        ? castTo(Type.INTEGER, right, arithmetic)
                        : asGrouped(
                                arithmetic.right(),
                                widened(arithmetic.right(), right, arithmetic),
                                arithmetic.left(),
                                arithmetic));
    }

    /** It gathers the constants of a sum or a product of integers, which may then overflow. A plus sign stops that. */
    private static Fragment asGrouped(Operand operand, Fragment written, Operand other, ArithmeticOperand arithmetic) {
        ArithmeticOperator operator = arithmetic.operator();
        boolean chained = operand instanceof ArithmeticOperand inner
                ? inner.operator() == operator && inner.contains(Kind.LITERAL)
                : operand instanceof AttributeOperand && written.atLeast(Precedence.ATOM) != written;
        boolean regroups = chained
                && arithmetic.type().isInteger()
                && arithmetic.mayFail()
                && (operator == ArithmeticOperator.ADD || operator == ArithmeticOperator.MULTIPLY)
                && other.contains(Kind.LITERAL);
        return regroups ? Fragment.of(Precedence.SIGN, "+(", written, ")") : written;
    }

    /** A constant takes the type of a SMALLINT beside it, and the result would overflow as one. */
    private Fragment widened(Operand operand, Fragment written, ArithmeticOperand arithmetic) {
        boolean narrows = operand.type().equals(Type.SMALLINT)
                && arithmetic.type().equals(Type.INTEGER)
                && arithmetic.contains(Kind.LITERAL);
        return narrows ? castTo(Type.INTEGER, written, arithmetic) : written;
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        if (isExactDivision(division)) {
            return division.onZero();
        }
        boolean floating = division.operator() == ArithmeticOperator.DIVIDE
                || division.type().isFloatingPoint();
        return floating && division.type().isNumeric() ? ZeroDivisor.IEEE : ZeroDivisor.NULL;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        if (isExactDivision(division)) {
            return DuckDbDecimals.divide(division, left, right);
        }
        if (division.operator() == ArithmeticOperator.QUOTIENT
                && division.type().kind() == TypeKind.DECIMAL) {
            Type common = division.left().type();
            return castTo(
                    division.type(),
                    Fragment.binary(
                            Precedence.PRODUCT,
                            DuckDbDecimals.digits(left, common),
                            "//",
                            DuckDbDecimals.digits(right, common)),
                    division);
        }
        return Fragment.binary(Precedence.PRODUCT, left, division.operator().symbol(), right);
    }

    private static boolean isExactDivision(ArithmeticOperand division) {
        return division.operator() == ArithmeticOperator.DIVIDE
                && division.type().kind() == TypeKind.DECIMAL;
    }

    @Override
    public Fragment exactly(Type type, Fragment value) {
        return type.kind() == TypeKind.DECIMAL || type.isInteger() ? castTo(type, value, Predicates.TRUE) : value;
    }

    @Override
    String elapsed() {
        return "(TIMEZONE('UTC', {0}) - TIMEZONE('UTC', {1}))";
    }

    @Override
    @Nullable
    String textOf(Type type) {
        return switch (type.kind()) {
            case DOUBLE -> floatingText(15);
            case REAL -> floatingText(6);
            case DATE, TIMESTAMP, TIMESTAMPTZ -> "REGEXP_REPLACE(CAST({0} AS VARCHAR), ' [(]BC[)](.*)', '\\1 BC')";
            case INTERVAL ->
                "REGEXP_REPLACE(REGEXP_REPLACE(REPLACE(CAST({0} AS VARCHAR), 'month', 'mon'), '(-1 [a-z]+?)s?( |$)', '\\1s\\2', 'g'), '(-[0-9]+ [a-z]+ )([0-9])', '\\1+\\2', 'g')";
            default -> null;
        };
    }

    /** PostgreSQL's text of a number, which has an exponent from this power of ten. DuckDB's has none below 10¹⁶. */
    private static String floatingText(int exponent) {
        return "CASE WHEN ABS({0}) >= 1E" + exponent
                + " AND STRPOS(CAST(ABS({0}) AS VARCHAR), 'e') = 0 AND ISFINITE({0})"
                + " THEN REGEXP_REPLACE(RTRIM(REPLACE(CAST({0} AS VARCHAR), '.', ''), '0'), '([0-9])([0-9])', '\\1.\\2')"
                + " || PRINTF('e+%02d', STRPOS(CAST(ABS({0}) AS VARCHAR), '.') - 2)"
                + " ELSE REPLACE(REPLACE(REGEXP_REPLACE(CAST({0} AS VARCHAR), '[.]0$|^-(nan)', '\\1'), 'inf', 'Infinity'), 'nan', 'NaN') END";
    }

    /** It has a few of its own and one for each language, which a dot combines. */
    private static boolean lacksCollation(Type type) {
        return isCollated(type)
                && !Arrays.stream(type.collation().toLowerCase(Locale.ROOT).split("\\.", -1))
                        .allMatch(part -> part.matches("nocase|noaccent|nfc|binary")
                                || List.of(Locale.getISOLanguages()).contains(part.replaceFirst("_[a-z]{2}$", "")));
    }
}
