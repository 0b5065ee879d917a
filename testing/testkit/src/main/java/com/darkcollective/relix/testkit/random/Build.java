package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Short spellings of unbound expressions. */
final class Build {
    private Build() {}

    static Predicate compare(Operand left, ComparisonOperator operator, Operand right) {
        return new ComparisonPredicate(operator, left, right, NONE);
    }

    static Predicate equal(Operand left, Operand right) {
        return compare(left, ComparisonOperator.EQUAL, right);
    }

    static Operand compute(Operand left, ArithmeticOperator operator, Operand right) {
        return new ArithmeticOperand(operator, left, right, NONE);
    }

    static Operand call(String name, Operand... arguments) {
        return new FunctionCall(Name.of(name), List.of(arguments), NONE);
    }

    static AggregateCall aggregate(String name, Operand... arguments) {
        return new AggregateCall(Name.of(name), List.of(arguments), false, List.of(), null, NONE);
    }

    static Operand cast(Operand value, Type type) {
        return new CastOperand(value, type, NONE);
    }

    static LiteralOperand constant(@Nullable Object value) {
        return LiteralOperand.of(value);
    }
}
