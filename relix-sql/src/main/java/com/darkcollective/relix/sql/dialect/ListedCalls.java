package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import org.jspecify.annotations.Nullable;

/** Writes the functions that a user's profile lists, and those that the user declared. */
final class ListedCalls extends CallWriter {
    ListedCalls(Dialect dialect) {
        super(dialect);
    }

    @Override
    @Nullable
    String template(Operand call, int arguments) {
        FunctionDefinition<?> function = FunctionDefinition.calledBy(call);
        String listed = function.engine() != null
                ? null
                : dialect.profile()
                        .function(
                                function.name().folded(),
                                Lists.map(call.operands().subList(0, arguments), Operand::type));
        return listed != null ? listed : super.template(call, arguments);
    }
}
