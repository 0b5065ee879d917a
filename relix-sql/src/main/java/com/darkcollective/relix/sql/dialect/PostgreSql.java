package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.catalog.TypeCatalog;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.time.LocalDateTime;
import java.util.List;

/** The restatements that PostgreSQL needs. */
final class PostgreSql extends Dialect {
    private final PostgreSqlCalls calls = new PostgreSqlCalls(this);

    PostgreSql(BuiltInProfile profile) {
        super(profile);
    }

    @Override
    public SetFunctions setFunctions() {
        return new PostgreSqlSetFunctions(this);
    }

    @Override
    public CallWriter calls() {
        return calls;
    }

    @Override
    public boolean showsSizes() {
        return true;
    }

    @Override
    public RelNode prepared(RelNode plan) {
        return InferredParameters.inAnyPrecision(plan);
    }

    @Override
    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        return InferredParameters.isBesideADecimal(parameter)
                ? placeholder
                : super.typedParameter(placeholder, parameter);
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        Type type = literal.type();
        Fragment written = super.literal(literal);
        if (!type.collation().isEmpty()) {
            return inCollation(type.collation(), written); // It may stand where a column of that collation stood.
        }
        if (literal.isNull()) {
            return written;
        }
        // Bare, these would be an INTEGER or a TEXT.
        boolean needsItsType = type.equals(Type.SMALLINT) || type.equals(Type.VARCHAR) || type.kind() == TypeKind.CHAR;
        return needsItsType ? castTo(type, written, literal) : written;
    }

    /** Escapes keep a string with control characters one literal, which can still take any type. */
    @Override
    Fragment string(String text) {
        if (!Quoting.hidesAny(text)) {
            return Fragment.atom(profile.string(text));
        }
        if (text.indexOf(0) >= 0) {
            return super.string(text);
        }
        StringBuilder escaped = new StringBuilder("E'");
        text.codePoints()
                .forEach(point -> escaped.append(
                        Quoting.isHidden(point)
                                ? (point > 0xFFFF ? "\\U%08X" : "\\u%04X").formatted(point)
                                : Character.toString(point).repeat(point == '\'' || point == '\\' ? 2 : 1)));
        return Fragment.atom(escaped.append('\'').toString());
    }

    /** IS NULL of a row would test its fields. */
    @Override
    public String nullTest(Type type, boolean negated) {
        return !type.isRow()
                ? super.nullTest(type, negated)
                : negated ? " IS DISTINCT FROM NULL" : " IS NOT DISTINCT FROM NULL";
    }

    @Override
    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return castTo(literal.type().isInteger() ? literal.type() : Type.NUMBER, digits, literal);
    }

    @Override
    Fragment floating(double value, LiteralOperand literal) {
        return castTo(literal.type(), string(LiteralText.format(literal.type(), value)), literal);
    }

    @Override
    public Fragment compared(Fragment value, Type type) {
        // Bare, a row that is written out would be compared field by field, to which NULLs are not equal.
        return type.isOpaque() && type.equals(TypeCatalog.RECORD) && value.source() == null
                ? castTo(type, value, Predicates.TRUE)
                : value;
    }

    @Override
    public Fragment exactly(Type type, Fragment value) {
        return (type.isText() || type.kind() == TypeKind.DECIMAL) ? castTo(type, value, Predicates.TRUE) : value;
    }

    @Override
    public Fragment inRecursion(Type type, Fragment value) {
        return calls.inDefaultCollation(exactly(type, value), type);
    }

    /** Leaves out the conversions that it does not need, since they can fail, lose digits or hide an index. */
    @Override
    public Operand implied(Operand expression) {
        return PostgreSqlCoercions.leftToTheEngine(calls.exact(calls.sized(expression)));
    }

    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        if (cast.value() instanceof LiteralOperand literal
                && literal.value() instanceof LocalDateTime local
                && cast.type().equals(Type.TIMESTAMPTZ)) {
            // As a constant, it can prune partitions when the query is planned.
            return Fragment.atom("TIMESTAMPTZ ", string(LiteralText.format(from, local)));
        }
        if (cast.origin() == CastOperand.Origin.RESULT && cast.type().kind() == TypeKind.DECIMAL) {
            // An aggregate's NUMERIC has no size.
            return from.equals(Type.NUMBER) ? value : castTo(Type.NUMBER, value, cast);
        }
        if (cast.type().equals(Type.BPCHAR) && from.kind() == TypeKind.CHAR && cast.isImplicit()) {
            return value;
        }
        if (cast.type().kind() == TypeKind.STRING && from.kind() == TypeKind.STRING && !cast.isRelabeling()) {
            // Even a collation that sorts by code points decides which letters have a case.
            return cast.type().collation().isEmpty()
                    ? value
                    : inCollation(cast.type().collation(), value);
        }
        if (from.isText() && cast.value() instanceof AttributeOperand && value.level() < 0) {
            // The column is a constant. Bare, it would be converted as the statement is parsed, even in a dead branch.
            return collated(castTo(cast.type(), castTo(from, value, cast), cast), cast.type());
        }
        boolean viaInteger = (from.equals(Type.BOOLEAN) && cast.type().isInteger())
                || (from.isInteger() && cast.type().equals(Type.BOOLEAN));
        Fragment source =
                viaInteger && !from.equals(Type.INTEGER) && !cast.type().equals(Type.INTEGER)
                        ? castTo(Type.INTEGER, value, cast)
                        : value;
        return collated(castTo(cast.type(), source, cast), cast.type());
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        return super.arithmetic(
                arithmetic,
                left,
                arithmetic.type().equals(Type.DATE) ? calls.narrowed(right, arithmetic.right()) : right);
    }

    @Override
    ZeroDivisor onZero(ArithmeticOperand division) {
        return ZeroDivisor.FAILS;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        if (division.operator() == ArithmeticOperator.REMAINDER) {
            return division.type().isFloatingPoint()
                    ? fill(
                            "({0} - TRUNC({0} / {1}) * {1})",
                            List.of(left, right), "a floating-point remainder", division)
                    : Fragment.binary(Precedence.PRODUCT, left, "%", right);
        }
        if (division.operator() == ArithmeticOperator.QUOTIENT
                && !division.type().isInteger()) {
            return Fragment.call("DIV", left, right);
        }
        boolean wouldTruncate = division.operator() == ArithmeticOperator.DIVIDE
                && division.left().type().isInteger()
                && division.right().type().isInteger();
        return Fragment.binary(
                Precedence.PRODUCT, wouldTruncate ? castTo(Type.NUMBER, left, division) : left, "/", right);
    }

    @Override
    public Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        boolean meetsDefaultEscape = like.escape().isEmpty()
                && !(like.pattern() instanceof LiteralOperand literal
                        && literal.value() instanceof String text
                        && !text.contains("\\"));
        Fragment test = like.ignoresCase()
                ? nativeLike(
                        like,
                        calls.cased(value, like.operands().get(0).type()),
                        calls.cased(pattern, like.pattern().type()))
                : nativeLike(like, value, pattern);
        return meetsDefaultEscape ? Fragment.of(Precedence.COMPARISON, test, " ESCAPE ''") : test;
    }

    /** The default of {@code join_collapse_limit}. */
    @Override
    public int joinCollapseLimit() {
        return 8;
    }
}
