package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.call;
import static com.darkcollective.relix.testkit.random.Build.cast;
import static com.darkcollective.relix.testkit.random.Build.compute;
import static com.darkcollective.relix.testkit.random.Build.constant;
import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.analysis.check.database.Samples;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.NegationOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Makes expressions of each domain. */
final class ValueMaker {
    private final Generator make;
    private final Dice dice;

    ValueMaker(Generator make, Dice dice) {
        this.make = make;
        this.dice = dice;
    }

    /** The domain of some column in sight, so that there is something to read. */
    Domain domain(Sight sight) {
        return sight.own().isEmpty()
                ? Domain.random(dice)
                : dice.pick(sight.own()).domain();
    }

    /** A column if there is one, and otherwise a constant. */
    Operand column(Domain domain, Sight sight) {
        return column(domain, sight, false);
    }

    private Operand column(Domain domain, Sight sight, boolean firm) {
        List<Field> fits = (sight.own().isEmpty() || dice.chance(15)
                        ? Lists.concat(sight.own(), sight.outer())
                        : sight.own())
                .stream()
                        .filter(field -> field.domain() == domain && (field.firm() || !firm))
                        .toList();
        return fits.isEmpty() ? literal(domain) : dice.pick(fits).read();
    }

    Operand literal(Domain domain) {
        Type type = domain.type(dice);
        if (dice.chance(3)) {
            return new LiteralOperand(null, type, NONE);
        }
        if (domain == Domain.INTEGER && dice.chance(3)) {
            return new ParameterOperand(dice.between(1, 2), Type.INTEGER, NONE);
        }
        Object value = dice.pick(Samples.of(type));
        return dice.chance(85) ? constant(value) : new LiteralOperand(value, type, NONE);
    }

    Operand value(Domain domain, Sight sight, int depth) {
        if (depth <= 0 || dice.chance(35)) {
            return dice.chance(85) ? column(domain, sight) : literal(domain);
        }
        Supplier<Operand> same = () -> value(domain, sight, depth - 1);
        Supplier<Operand> condition = () -> make.conditions.condition(sight, depth - 1);
        return dice.choose(
                weight(20, () -> specific(domain, sight, depth - 1)),
                weight(
                        4,
                        () -> call(
                                dice.oneOf("Coalesce", "Nz"),
                                same.get(),
                                dice.chance(60) ? literal(domain) : same.get())),
                weight(1, () -> call("NullIf", same.get(), same.get())),
                weight(2, () -> call("IIf", condition.get(), same.get(), same.get())),
                weight(
                        2,
                        () -> new CaseOperand(
                                List.of(condition.get(), same.get(), dice.chance(30) ? constant(null) : same.get()),
                                Type.UNRESOLVED,
                                NONE)),
                weight(
                        1,
                        () -> new CaseOperand(
                                List.of(condition.get(), same.get(), condition.get(), same.get(), same.get()),
                                Type.UNRESOLVED,
                                NONE)),
                weight(make.subqueries.fitsIn(sight) ? 2 : 0, () -> make.subqueries.scalar(domain, sight)));
    }

    private Operand specific(Domain domain, Sight sight, int depth) {
        Function<Domain, Operand> of = other -> value(other, sight, depth);
        return switch (domain) {
            case INTEGER -> integer(of);
            case EXACT -> exact(of);
            case DOUBLE -> floating(of, sight);
            case STRING -> text(of, sight);
            case BOOLEAN -> make.conditions.condition(sight, depth);
            case DATE -> date(of);
        };
    }

    private Operand integer(Function<Domain, Operand> of) {
        Supplier<Operand> integer = () -> of.apply(Domain.INTEGER);
        return dice.choose(
                weight(16, () -> ring(integer.get(), dice.chance(50) ? literal(Domain.INTEGER) : integer.get())),
                weight(
                        4,
                        () -> divide(
                                integer.get(),
                                dice.oneOf(ArithmeticOperator.QUOTIENT, ArithmeticOperator.REMAINDER),
                                integer.get())),
                weight(2, () -> new NegationOperand(integer.get(), NONE)),
                weight(2, () -> call("Abs", integer.get())),
                weight(1, () -> call("Length", of.apply(Domain.STRING))),
                weight(1, () -> compute(of.apply(Domain.DATE), ArithmeticOperator.SUBTRACT, of.apply(Domain.DATE))),
                weight(
                        2,
                        () -> cast(
                                of.apply(dice.oneOf(
                                        Domain.INTEGER, Domain.EXACT, Domain.DOUBLE, Domain.STRING, Domain.BOOLEAN)),
                                Domain.INTEGER.type(dice))),
                weight(
                        make.isVolatile ? 4 : 0,
                        () -> cast(compute(call("Rand"), ArithmeticOperator.MULTIPLY, constant(3)), Type.INTEGER)));
    }

    private Operand exact(Function<Domain, Operand> of) {
        Supplier<Operand> number = () -> of.apply(dice.oneOf(Domain.EXACT, Domain.INTEGER));
        return dice.choose(
                weight(8, () -> ring(of.apply(Domain.EXACT), number.get())),
                weight(3, () -> divide(number.get(), ArithmeticOperator.DIVIDE, number.get())),
                weight(2, () -> call(dice.oneOf("Round", "Floor", "Ceil", "Abs"), of.apply(Domain.EXACT))),
                weight(1, () -> call("Round", of.apply(Domain.EXACT), constant(1))),
                weight(2, () -> cast(number.get(), Domain.EXACT.type(dice))));
    }

    private Operand floating(Function<Domain, Operand> of, Sight sight) {
        return dice.choose(
                weight(6, () -> ring(of.apply(Domain.DOUBLE), of.apply(dice.oneOf(Domain.DOUBLE, Domain.INTEGER)))),
                // The sign of a zero divisor shows in the result.
                weight(
                        1,
                        () -> new ArithmeticOperand(
                                ArithmeticOperator.DIVIDE,
                                of.apply(Domain.DOUBLE),
                                column(Domain.DOUBLE, sight, true),
                                ZeroDivisor.IEEE,
                                Type.UNRESOLVED,
                                NONE)),
                weight(2, () -> call("Sqrt", of.apply(dice.oneOf(Domain.DOUBLE, Domain.INTEGER)))),
                weight(2, () -> cast(of.apply(dice.oneOf(Domain.EXACT, Domain.INTEGER)), Type.DOUBLE)),
                weight(make.isVolatile ? 8 : 0, () -> call("Rand")));
    }

    private Operand text(Function<Domain, Operand> of, Sight sight) {
        Supplier<Operand> text = () -> of.apply(Domain.STRING);
        return dice.choose(
                weight(4, () -> call(dice.oneOf("Upper", "Lower", "Trim"), text.get())),
                weight(2, () -> call("Concat", text.get(), text.get())),
                weight(1, () -> call("Substring", text.get(), constant(1), of.apply(Domain.INTEGER))),
                weight(1, () -> cast(of.apply(dice.oneOf(Domain.INTEGER, Domain.BOOLEAN, Domain.DATE)), Type.STRING)),
                weight(3, () -> spelling(sight)));
    }

    /** The text of a number, which tells 1.0 from 1.00 and 0.0 from -0.0. */
    Operand spelling(Sight sight) {
        return cast(column(dice.oneOf(Domain.EXACT, Domain.EXACT, Domain.DOUBLE), sight, true), Type.STRING);
    }

    private Operand date(Function<Domain, Operand> of) {
        ArithmeticOperator operator = dice.oneOf(ArithmeticOperator.ADD, ArithmeticOperator.SUBTRACT);
        if (dice.chance(70)) {
            return compute(of.apply(Domain.DATE), operator, of.apply(Domain.INTEGER));
        }
        return cast(
                compute(of.apply(Domain.DATE), operator, constant(dice.pick(Samples.of(Type.INTERVAL)))), Type.DATE);
    }

    private Operand ring(Operand left, Operand right) {
        return compute(
                left,
                dice.oneOf(ArithmeticOperator.ADD, ArithmeticOperator.SUBTRACT, ArithmeticOperator.MULTIPLY),
                right);
    }

    private Operand divide(Operand dividend, ArithmeticOperator operator, Operand divisor) {
        return dice.choose(
                weight(2, () -> compute(dividend, operator, constant(2))),
                weight(2, () -> compute(dividend, operator, divisor)),
                weight(1, () -> compute(dividend, operator, call("NullIf", divisor, constant(0)))),
                weight(
                        1,
                        () -> new ArithmeticOperand(
                                operator, dividend, divisor, ZeroDivisor.NULL, Type.UNRESOLVED, NONE)));
    }
}
