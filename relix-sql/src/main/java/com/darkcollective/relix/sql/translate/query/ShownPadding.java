package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.WithNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Where a CHAR meets other text, PostgreSQL compares the value without its padding, but shows it with. */
final class ShownPadding {
    private ShownPadding() {}

    /** A statement whose select list pads such values again. */
    static RelNode restore(RelNode result) {
        if (result instanceof LimitNode || result instanceof SortNode) {
            return result.mapChildren(ShownPadding::restore);
        }
        if (result instanceof WithNode with) {
            return with.mapChildren(child -> child == with.body() ? restore(child) : child);
        }
        return result instanceof ProjectionNode ? result.mapExpressions(ShownPadding::padded) : result;
    }

    private static Operand padded(Operand value) {
        if (!value.type().isSpeltAs(Type.BPCHAR)) {
            return value;
        }
        if (value instanceof CastOperand cast && cast.value().type().kind() == TypeKind.CHAR) {
            List<Operand> arguments =
                    List.of(cast, LiteralOperand.of(cast.value().type().precision()));
            return new FunctionCall(
                    Name.of("RPad"), arguments, FunctionTraits.PURE.asStrict(), Type.BPCHAR, cast.location());
        }
        boolean chooses = value instanceof CaseOperand
                || (value instanceof FunctionCall call && call.name().folded().equals("coalesce"));
        return chooses && isLedByAChar(value) ? value.mapOperands(ShownPadding::padded) : value;
    }

    /** The first result that has a type gives it to all, and the ELSE of a CASE comes first. */
    private static boolean isLedByAChar(Operand choice) {
        List<Operand> parts = new ArrayList<>(choice.operands());
        if (choice instanceof CaseOperand) {
            Collections.rotate(parts, 1);
        }
        return parts.stream()
                .filter(part -> part.type().isText() && !(part instanceof LiteralOperand))
                .findFirst()
                .filter(first -> first.type().isSpeltAs(Type.BPCHAR))
                .isPresent();
    }
}
