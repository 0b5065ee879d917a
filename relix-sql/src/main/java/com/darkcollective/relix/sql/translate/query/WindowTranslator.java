package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the ω of a query, by putting one of its columns in the place of each window call. */
final class WindowTranslator {
    private final Translation translation;
    private final Map<Operand, Column> computed = new LinkedHashMap<>();

    WindowTranslator(Translation translation) {
        this.translation = translation;
    }

    Output lift(Output output) {
        return new Output(
                output.value() instanceof WindowCall call ? reference(call, output.name()) : lift(output.value()),
                output.name());
    }

    Operand lift(Operand operand) {
        if (operand instanceof WindowCall call) {
            return reference(call, Output.nameFor(call));
        }
        return operand.contains(Kind.WINDOW_CALL) ? operand.mapOperands(this::lift) : operand;
    }

    RelNode over(RelNode input, SourceLocation location) {
        return computed.isEmpty()
                ? input
                : new WindowNode(List.copyOf(computed.keySet()), List.copyOf(computed.values()), input, location);
    }

    private Operand reference(WindowCall call, Name name) {
        return new AttributeOperand(
                computed.computeIfAbsent(call, fresh -> translation.columns.create(null, name, fresh.type())),
                call.location());
    }
}
