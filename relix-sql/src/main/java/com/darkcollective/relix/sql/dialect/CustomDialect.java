package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.DialectProfile;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.sql.text.Fragment;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes for a user's profile, with nothing but what it lists. */
final class CustomDialect extends Dialect {
    private final CallWriter calls = new CustomCalls(this);

    CustomDialect(DialectProfile profile) {
        super(profile);
    }

    @Override
    public CallWriter calls() {
        return calls;
    }

    @Override
    public RelNode prepared(RelNode plan) {
        ForeignTypes.requireOnlyCarried(this, plan, type -> !compares(type), test -> false);
        return plan;
    }

    /** The engine behind a profile may be one that does not. */
    @Override
    public boolean keepsJoinsUnderDistinct() {
        return false;
    }

    /** An engine with exact decimals can compare a sum, though no one type of its own holds every NUMBER. */
    private boolean compares(Type type) {
        return type.kind() == TypeKind.NULL
                || (type.equals(Type.NUMBER) && can(Capability.EXACT_DECIMALS))
                || (!isCollated(type) && profile.typeName(type) != null);
    }

    @Override
    boolean spells(Operand expression) {
        Fragment any = Fragment.atom("NULL");
        try {
            switch (expression.kind()) {
                case LITERAL -> literal((LiteralOperand) expression);
                case CAST -> cast((CastOperand) expression, any);
                case ARITHMETIC -> arithmetic((ArithmeticOperand) expression, any, any);
                case LIKE -> like((LikePredicate) expression, any, any);
                case FUNCTION_CALL ->
                    calls.call(
                            (FunctionCall) expression,
                            Collections.nCopies(expression.operands().size(), any));
                default -> {}
            }
            return true;
        } catch (UnsupportedSqlException unlisted) {
            return false;
        }
    }

    @Override
    public Fragment compared(Fragment value, Type type) {
        return value;
    }

    @Override
    public Fragment exactly(Type type, Fragment value) {
        return type.kind() == TypeKind.NULL ? value : castTo(type, value, Predicates.TRUE);
    }

    @Override
    public Fragment literal(LiteralOperand literal) {
        Type type = literal.type();
        if (literal.isNull()) {
            return super.literal(new LiteralOperand(null, anyScale(type), literal.location()));
        }
        if (type.kind() == TypeKind.DECIMAL) {
            require(Capability.EXACT_DECIMALS, "an exact decimal", literal);
        } else if (!type.equals(Type.BOOLEAN)) {
            type(type, literal);
        }
        return super.literal(literal);
    }

    /** A type for a NULL. Where no one type holds every NUMBER, the narrowest decimal gives way to any that it meets. */
    private Type anyScale(Type type) {
        return type.equals(Type.NUMBER) && profile.typeName(type) == null ? Type.decimal(1, 0) : type;
    }

    @Override
    Fragment string(String text) {
        return Fragment.atom(profile.string(text));
    }

    /** Digits alone would be an integer, which overflows sooner and divides differently. */
    @Override
    Fragment widenedDigits(Fragment digits, LiteralOperand literal) {
        return castTo(
                literal.type().equals(Type.NUMBER) && literal.value() instanceof BigDecimal number
                        ? Type.decimal(Digits.of(number).precision() + 1, 0)
                        : literal.type(),
                digits,
                literal);
    }

    /** To some engines an exponent is part of an exact number. */
    @Override
    Fragment floating(double value, LiteralOperand literal) {
        return typedText(LiteralText.format(literal.type(), value), literal);
    }

    @Override
    Fragment typedText(String text, LiteralOperand literal) {
        return converted(string(text), Type.STRING, literal.type(), literal);
    }

    @Override
    public Fragment typedParameter(Fragment placeholder, ParameterOperand parameter) {
        return profile.typeName(parameter.type()) == null && compares(parameter.type())
                ? placeholder
                : super.typedParameter(placeholder, parameter);
    }

    @Override
    public Fragment cast(CastOperand cast, Fragment value) {
        Type from = cast.value().type();
        if (from.kind() == TypeKind.NULL) {
            return castTo(anyScale(cast.type()), value, cast);
        }
        return from.equals(cast.type()) ? value : converted(value, from, cast.type(), cast);
    }

    private Fragment converted(Fragment value, Type from, Type to, AstNode node) {
        String what = "a cast of " + from + " to " + to;
        return fill(listed(profile.cast(from, to), what, node), List.of(value), what, node);
    }

    @Override
    public Fragment arithmetic(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        return arithmetic.operator().divides()
                ? ZeroDivisors.divide(this, arithmetic, left, right)
                : operation(arithmetic, left, right);
    }

    @Override
    @Nullable
    ZeroDivisor onZero(ArithmeticOperand division) {
        return null;
    }

    @Override
    Fragment division(ArithmeticOperand division, Fragment left, Fragment right) {
        return operation(division, left, right);
    }

    private Fragment operation(ArithmeticOperand arithmetic, Fragment left, Fragment right) {
        Type first = arithmetic.left().type();
        Type second = arithmetic.right().type();
        String what = first + " " + arithmetic.operator().symbol() + " " + second;
        String template = listed(profile.arithmetic(arithmetic.operator(), first, second), what, arithmetic);
        return fill(template, List.of(left, right), what, arithmetic);
    }
}
