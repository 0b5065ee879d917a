package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.FunctionLibrary;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.List;

/** Turns a call into the function of the library that has the same meaning. */
final class CallTranslator {
    private final Translation translation;
    private final ExprTranslator expressions;

    CallTranslator(Translation translation, ExprTranslator expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    Operand call(Expr.Call call, SourceLocation location) {
        FunctionLibrary functions = translation.symbols.functions();
        AggregateFunction aggregate = functions.aggregate(call.name());
        if (aggregate == null) {
            throw translation.unsupported("the function " + call.name(), call.at());
        }
        if (aggregate.needsWindow()) {
            throw translation.error(call.name() + " needs OVER", call.at());
        }
        return aggregate(call, location);
    }

    private Operand aggregate(Expr.Call call, SourceLocation location) {
        String name = call.name().folded();
        if (call.star() && !name.equals("count")) {
            throw translation.error(call.name() + " cannot be called with *", call.at());
        }
        List<Operand> arguments = expressions.operands(call.arguments());
        for (Operand argument : arguments) {
            ExprTranslator.withoutAggregates(argument, "another aggregate");
        }
        Operand result = translation.types.check(
                new AggregateCall(call.name(), arguments, call.distinct(), List.of(), null, location));
        boolean inexact =
                name.equals("avg") && result.type().isExactNumeric() && !translation.semantics.hasUnboundedDecimals();
        return inexact ? translation.coercions.to(Type.DOUBLE, result) : result;
    }
}
