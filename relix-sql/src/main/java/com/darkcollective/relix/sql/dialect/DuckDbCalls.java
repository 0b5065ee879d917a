package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;

/** Where DuckDB needs more than the template of a function. */
final class DuckDbCalls extends CallWriter {

    DuckDbCalls(Dialect dialect) {
        super(dialect, DuckDbFunctions.TEMPLATES);
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        String function = call.name().folded();
        Fragment written = super.call(call, arguments);
        // Its SIGN is a TINYINT, which overflows at 128.
        return function.equals("sign") ? dialect.castTo(call.type(), written, call) : written;
    }

    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        if (aggregate.call().name().folded().equals("sum")
                && aggregate.call().type().equals(Type.INTERVAL)) {
            throw dialect.unsupported("a SUM of intervals", "it has none", aggregate.call());
        }
        return super.aggregate(aggregate);
    }

    @Override
    String let() {
        return "LIST_TRANSFORM([{0}], lambda drawn: {1})[1]";
    }

    /** Text, made unreadable as a number if it has a fraction or an exponent. */
    static Operand integerText(Operand text) {
        return new FunctionCall(
                Name.of("IntegerText"), List.of(text), FunctionTraits.PURE, Type.STRING, text.location());
    }
}
