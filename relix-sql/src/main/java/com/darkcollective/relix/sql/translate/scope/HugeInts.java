package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells DuckDB's HUGEINT, which is a decimal in a plan, from its decimals, by where a value comes from. */
public final class HugeInts {
    private final List<RelNode> relations = new ArrayList<>();
    private final Map<String, List<RelNode>> withs = new HashMap<>();
    private final Map<Column, List<Operand>> origins = new HashMap<>();

    /** Says that expressions may read the columns of a relation. */
    public void note(RelNode relation) {
        relations.add(relation);
    }

    /** Says that a WITH query has been defined. */
    public void note(Name name, RelNode definition) {
        note(definition);
        withs.computeIfAbsent(name.folded(), key -> new ArrayList<>()).add(definition);
    }

    /** Whether an exact number is of an integer type there. That is unknown for a stored HUGEINT or DECIMAL(38,0). */
    public Truth isInteger(Operand value) {
        relations.forEach(relation -> Parts.visit(relation, this::trace));
        relations.clear();
        return judge(value);
    }

    private void trace(RelNode node) {
        List<Column> columns = node.declaredColumns();
        List<RelNode> inputs = node instanceof WithReferenceNode read
                ? withs.getOrDefault(read.name().folded(), List.of())
                : Parts.inputs(node);
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            if (node instanceof ComputingNode computing) {
                if (!computing.passesThrough(i)) {
                    origins.put(columns.get(i), List.of(node.expressions().get(i)));
                }
            } else if (inputs.size() == 1 || (node instanceof SetOperationNode && node.kind() != Kind.OUTER_UNION)) {
                origins.put(
                        columns.get(i),
                        Lists.map(
                                inputs,
                                input -> new AttributeOperand(input.heading().get(position), node.location())));
            }
        }
    }

    private Truth judge(Operand value) {
        Type type = value.type();
        if (type.kind() != TypeKind.DECIMAL || type.scale() > 0) {
            return type.isInteger() || type.kind() == TypeKind.NULL ? Truth.TRUE : Truth.FALSE;
        }
        Truth byType = type.precision() == 38 ? Truth.UNKNOWN : Truth.FALSE;
        if (value instanceof AttributeOperand attribute) {
            List<Operand> from = origins.get(attribute.column());
            return from == null ? byType : all(from);
        }
        if (value instanceof ScalarSubquery subquery) {
            Parts.visit(subquery.relation(), this::trace);
            return judge(new AttributeOperand(subquery.relation().heading().get(0), value.location()));
        }
        if (value instanceof LiteralOperand literal) {
            return literal.value() instanceof BigDecimal number && number.scale() > 0 ? Truth.FALSE : Truth.TRUE;
        }
        if (value instanceof CastOperand && !type.equals(Type.NUMBER)) {
            return byType;
        }
        if (value instanceof WindowCall window) {
            return judge(window.function());
        }
        List<Operand> parts = value instanceof AggregateCall call ? call.arguments() : value.operands();
        List<Operand> numbers =
                parts.stream().filter(part -> part.type().isNumeric()).toList();
        return numbers.isEmpty() ? Truth.FALSE : all(numbers);
    }

    private Truth all(List<Operand> values) {
        List<Truth> verdicts = Lists.map(values, this::judge);
        return verdicts.contains(Truth.FALSE)
                ? Truth.FALSE
                : verdicts.contains(Truth.UNKNOWN) ? Truth.UNKNOWN : Truth.TRUE;
    }
}
