package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The implicit conversions that PostgreSQL adds itself. Written out, they can fail or hide an index. */
final class PostgreSqlCoercions {
    private PostgreSqlCoercions() {}

    /** An expression without those conversions of its operands, which is fit only to be written. */
    static Operand leftToTheEngine(Operand expression) {
        if (expression.kind() == Kind.COMPARISON || expression.kind() == Kind.IN) {
            return compared(expression);
        }
        if (expression instanceof FunctionCall call
                && call.is(ConditionalFunctions.COALESCE)
                && Lists.any(call.operands(), LiteralOperand.class::isInstance)) {
            // Beside a constant, a NUMERIC loses its size anyway.
            expression = call.mapOperands(part -> part instanceof CastOperand cast
                            && cast.isImplicit()
                            && cast.type().equals(Type.NUMBER)
                            && cast.value().type().kind() == TypeKind.DECIMAL
                    ? cast.value()
                    : part);
        }
        return expression.type().isText() && expression.type().collation().isEmpty() ? chosen(expression) : expression;
    }

    private static Operand compared(Operand test) {
        List<Operand> sides = test.operands();
        if (test.kind() == Kind.COMPARISON) {
            for (int i = 0; i < 2; i++) {
                if (sides.get(i) instanceof CastOperand cast && isAddedBeside(cast, sides.get(1 - i))) {
                    return test.withOperands(
                            i == 0 ? List.of(cast.value(), sides.get(1)) : List.of(sides.get(0), cast.value()));
                }
            }
        }
        return sides.get(0).type().isText() && hasItsType(sides.get(0))
                ? test.mapOperands(PostgreSqlCoercions::untyped)
                : test;
    }

    /** It compares dates, timestamps and instants with each other whatever their range, a REAL with a DOUBLE, and a VARCHAR with a TEXT or a CHAR as one. */
    private static boolean isAddedBeside(CastOperand cast, Operand other) {
        Type from = cast.value().type();
        if (!cast.isImplicit() || cast.value() instanceof LiteralOperand) {
            return false;
        }
        if (cast.isRelabeling()) {
            return true;
        }
        if (from.equals(Type.REAL)) {
            return cast.type().equals(Type.DOUBLE) && other.kind() != Kind.PARAMETER;
        }
        return from.equals(Type.VARCHAR)
                ? cast.type().equals(Type.BPCHAR) && other.kind() != Kind.PARAMETER
                : (from.equals(Type.DATE) || from.equals(Type.TIMESTAMP))
                        && (cast.type().equals(Type.TIMESTAMP) || cast.type().equals(Type.TIMESTAMPTZ));
    }

    /** A choice among texts has the type of the first that has one, and the ELSE of a CASE comes first. */
    private static Operand chosen(Operand choice) {
        List<Operand> results;
        if (choice instanceof CaseOperand branches) {
            results = new ArrayList<>();
            results.add(branches.otherwise());
            IntStream.range(0, branches.branches()).mapToObj(branches::result).forEach(results::add);
        } else if (choice instanceof FunctionCall call && call.is(ConditionalFunctions.COALESCE)) {
            results = choice.operands();
        } else {
            return choice;
        }
        Operand leader = results.stream()
                .filter(result -> result.kind() != Kind.LITERAL)
                .findFirst()
                .orElse(null);
        if (leader == null || !hasItsType(leader) || choice.type().equals(Type.STRING)) {
            return choice;
        }
        return choice.mapOperands(part -> part != leader
                        && part instanceof CastOperand cast
                        && cast.isImplicit()
                        && cast.value().type().isText()
                ? cast.value()
                : untyped(part));
    }

    /** Whether a value is sure to be written so that the engine knows its type. */
    private static boolean hasItsType(Operand value) {
        return value.kind() != Kind.LITERAL && value.kind() != Kind.PARAMETER;
    }

    /** A bare string takes the type of the text that it meets. */
    private static Operand untyped(Operand value) {
        return value instanceof LiteralOperand literal
                        && !literal.isNull()
                        && (value.type().kind() == TypeKind.CHAR
                                || value.type().equals(Type.VARCHAR)
                                || !value.type().collation().isEmpty())
                ? new LiteralOperand(literal.value(), Type.STRING, value.location())
                : value;
    }
}
