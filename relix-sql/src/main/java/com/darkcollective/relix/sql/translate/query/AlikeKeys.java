package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.translate.scope.WithScope;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Before version 18, PostgreSQL gives wrong rows for an expression above grouping sets, if two of their keys are one
 * column once it has merged the subqueries. Its answer can be neither kept nor silently changed, so the query is refused.
 */
final class AlikeKeys {
    /** Two reads of a view or a WITH query share its body, so each is told by its first column. */
    private record Origin(Column column, List<Column> reads) {}

    private final WithScope withs;
    private final Set<RelNode> entered = Collections.newSetFromMap(new IdentityHashMap<>());

    private AlikeKeys(WithScope withs) {
        this.withs = withs;
    }

    /** {@code computedWith} has a place for each key that some larger expression reads. */
    static void refuse(Set<Operand> keys, Map<Operand, SourceLocation> computedWith, RelNode input, WithScope withs) {
        AlikeKeys alike = new AlikeKeys(withs);
        Map<Origin, Operand> byOrigin = new HashMap<>();
        for (Operand key : keys) {
            Operand other = key instanceof AttributeOperand read
                    ? byOrigin.put(DeepStack.over(input, () -> alike.origin(read.column(), input)), key)
                    : null;
            SourceLocation place = other == null ? null : computedWith.getOrDefault(key, computedWith.get(other));
            if (place != null) {
                throw new SyntaxException(
                        "computing with the grouping keys " + other + " and " + key
                                + ", which are one column under two names, is not supported: PostgreSQL before 18"
                                + " mistakes one for the other; end their subquery with OFFSET 0",
                        place);
            }
        }
    }

    /** Where a column of a relation comes from, as far as the engine merges the queries that hand it on. */
    private Origin origin(Column column, RelNode node) {
        int position = node.declaredColumns().indexOf(column);
        if (position < 0) {
            for (RelNode input : merges(node) ? node.children() : List.<RelNode>of()) {
                if (input.heading().contains(column)) {
                    return origin(column, input);
                }
            }
        } else if (merges(node) && node instanceof ComputingNode computing) {
            if (node.expressions().get(position) instanceof AttributeOperand read) {
                return origin(read.column(), computing.input());
            }
        } else {
            RelNode body = node instanceof ViewNode view
                    ? view.body()
                    : node instanceof WithReferenceNode read ? withs.queryOf(read) : null;
            if (body != null && entered.add(body)) {
                Origin inner = origin(body.heading().get(position), body);
                entered.remove(body);
                return new Origin(
                        inner.column(),
                        Lists.concat(
                                inner.reads(), List.of(node.declaredColumns().get(0))));
            }
        }
        return new Origin(column, List.of());
    }

    private static boolean merges(RelNode node) {
        return node instanceof ProjectionNode
                || node instanceof RenameNode
                || node instanceof SelectionNode
                || node instanceof JoinNode;
    }
}
