package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.analysis.function.FunctionDefinition;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the functions that a user's profile lists, and those that the user declared. */
final class CustomCalls extends CallWriter {
    CustomCalls(Dialect dialect) {
        super(dialect);
    }

    @Override
    public Fragment call(FunctionCall call, List<Fragment> arguments) {
        if (call.is(ConditionalFunctions.NULL_IF) && call.type().kind() == TypeKind.CHAR) {
            dialect.require(Capability.PADDED_CHAR, "NULLIF of a CHAR", call);
        }
        return super.call(call, arguments);
    }

    @Override
    @Nullable
    String template(Operand call, int arguments) {
        String listed = listed(call, arguments);
        return listed != null ? listed : super.template(call, arguments);
    }

    /** DISTINCT and ORDER BY go inside the parentheses of the template, around whatever it has there. */
    @Override
    public Fragment aggregate(WrittenAggregate aggregate) {
        AggregateCall call = aggregate.call();
        String template = listed(call, call.arguments().size());
        if (template == null) {
            return super.aggregate(aggregate);
        }
        int open = template.indexOf('(');
        if (open <= 0) {
            throw new IllegalArgumentException("the profile " + dialect.name + " spells " + call.name() + " as "
                    + template + ", which is not one call");
        }
        String inside = template.substring(open + 1, template.length() - 1);
        return aggregate.as(
                template.substring(0, open),
                inside.isEmpty()
                        ? List.of()
                        : List.of(dialect.fill(
                                inside, aggregate.arguments(), call.name().text(), call)));
    }

    private @Nullable String listed(Operand call, int arguments) {
        FunctionDefinition<?> function = FunctionDefinition.calledBy(call);
        return function.engine() != null
                ? null
                : dialect.profile()
                        .function(
                                function.name().folded(),
                                Lists.map(call.operands().subList(0, arguments), Operand::type));
    }
}
