package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the γ of a grouped query. An expression is <em>lifted</em> above it by putting a column of γ in the place of
 * each key and aggregate. γ lists its columns in the order of their first use, so that it often needs no π.
 */
final class GroupTranslator {
    private final Translation translation;
    private final Set<Operand> keys;

    /** Subtrees of one size never overlap, so looking up only those of a key's size keeps lifting linear. */
    private final BitSet keySizes = new BitSet();

    private final Map<Operand, Column> computed = new LinkedHashMap<>();

    GroupTranslator(Translation translation, List<Operand> keys) {
        this.translation = translation;
        this.keys = new LinkedHashSet<>(keys);
        keys.forEach(key -> keySizes.set(key.size()));
    }

    /** An output that is a whole key or aggregate gives its name to the column of γ. */
    Output lift(Output output) {
        Operand value = output.value();
        return new Output(isComputed(value) ? reference(value, output.name()) : lift(value), output.name());
    }

    Operand lift(Operand operand) {
        return DeepStack.over(operand, () -> replace(operand));
    }

    /** The γ that computes all that has been lifted. */
    RelNode over(RelNode input, SourceLocation location) {
        keys.forEach(key -> column(key, null));
        return new AggregationNode(
                List.copyOf(computed.keySet()), List.copyOf(computed.values()), List.of(), input, location);
    }

    private Operand replace(Operand operand) {
        if (isComputed(operand)) {
            return reference(operand, null);
        }
        if (operand instanceof AttributeOperand attribute) {
            throw new BindingException(
                    attribute.column() + " must be in GROUP BY, or inside an aggregate", operand.location());
        }
        return operand.mapOperands(this::replace);
    }

    private boolean isComputed(Operand operand) {
        return operand.kind() == Kind.AGGREGATE_CALL
                || (operand.kind() != Kind.VALUE_PREDICATE && keySizes.get(operand.size()) && keys.contains(operand));
    }

    private Operand reference(Operand value, @Nullable Name name) {
        return new AttributeOperand(column(value, name), value.location());
    }

    private Column column(Operand value, @Nullable Name name) {
        return computed.computeIfAbsent(
                value,
                fresh -> fresh instanceof AttributeOperand attribute
                        ? attribute.column()
                        : translation.columns.create(
                                null, name == null ? Name.of(fresh.toString()) : name, fresh.type()));
    }
}
