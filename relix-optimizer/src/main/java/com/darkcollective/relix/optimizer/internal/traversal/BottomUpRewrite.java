package com.darkcollective.relix.optimizer.internal.traversal;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Offers each node to a rule after its inputs and subqueries. A rule may return a relation with other columns, of the
 * same names and types, if it says so through {@link #replaceColumns}: the rest of the plan then follows suit.
 */
public abstract class BottomUpRewrite extends ScopedRewrite {
    private Map<Column, Column> originals = Map.of();
    private @Nullable ColumnMap<Column> replacements;

    /** A subtree with none of {@code matches} is left alone. */
    protected BottomUpRewrite(KindSet matches) {
        super(matches);
    }

    /** What the node becomes; the node itself, if nothing. */
    protected abstract RelNode visit(RelNode node);

    @Override
    public final RelNode rewrite(RelNode node) {
        if (!canMatch(node) && (replacements == null || !node.contains(Kind.ATTRIBUTE))) {
            return node;
        }
        RelNode current = inChildren(node);
        return visit(inSubqueries(replacements == null ? current : replaceIn(current, replacements)));
    }

    /** Has everything above read each of {@code columns} from the column at its position in {@code others}. */
    public final void replaceColumns(List<Column> columns, List<Column> others) {
        // A column may itself be a replacement, and what is above still reads the one that it replaced.
        List<Column> read = Lists.map(columns, column -> originals.getOrDefault(column, column));
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i) != others.get(i)) {
                if (replacements == null) {
                    replacements = new ColumnMap<>(0);
                    originals = new HashMap<>();
                }
                replacements.put(read.get(i), others.get(i));
                originals.put(others.get(i), read.get(i));
            }
        }
    }

    private static RelNode replaceIn(RelNode node, ColumnMap<Column> replacements) {
        Substitution substitution = reference -> {
            Column other = replacements.get(reference.column());
            return other == null ? reference : new AttributeOperand(other, reference.location());
        };
        List<Operand> expressions = Lists.rewrite(node.expressions(), substitution::in);
        if (expressions == node.expressions()) {
            return node;
        }
        // Only a column that the node passes through can have been replaced already.
        return node.with(
                expressions,
                Lists.rewrite(
                        node.declaredColumns(),
                        column -> Objects.requireNonNullElse(replacements.get(column), column)));
    }
}
