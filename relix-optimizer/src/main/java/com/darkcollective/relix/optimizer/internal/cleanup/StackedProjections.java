package com.darkcollective.relix.optimizer.internal.cleanup;

import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.RENAME_001;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.driver.LocalRule;
import com.darkcollective.relix.optimizer.internal.driver.Site;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges a π or a ρ with the one beneath it.
 *
 * <ul>
 *   <li>A volatile value or a subquery is only handed on, once, so that it is still evaluated once for each row.
 *   <li>The merged π is not much larger than the two were, or a stack of {@code a * a} would double at each level.
 * </ul>
 */
public final class StackedProjections extends LocalRule<StackedProjections.Stack> {
    private static final int MOST_GROWTH = 32;

    /** The upper of the two, and what it becomes. */
    protected record Stack(ComputingNode upper, ComputingNode merged) {}

    /** With RENAME-001 it takes the pairs that hold a ρ, and with PROJ-002 the others. */
    public StackedProjections(OptimizationCode code) {
        super(code, Kind.PROJECTION, Kind.RENAME);
    }

    @Override
    protected @Nullable Stack match(RelNode node, Site site) {
        ComputingNode upper = (ComputingNode) node;
        if (!Projections.isProjection(upper.input())) {
            return null;
        }
        ComputingNode lower = (ComputingNode) upper.input();
        if (code() != (upper instanceof RenameNode || lower instanceof RenameNode ? RENAME_001 : PROJ_002)) {
            return null;
        }
        return canInline(upper, lower) ? new Stack(upper, merged(upper, lower)) : null;
    }

    @Override
    protected @Nullable Reason gate(Stack stack, Site site) {
        return stack.merged().size() > stack.upper().size() + MOST_GROWTH ? Budget.SPENT : null;
    }

    @Override
    protected RelNode rewrite(Stack stack, Site site) {
        return stack.merged();
    }

    @Override
    protected String fired(Stack stack, RelNode merged) {
        return "merged " + Brief.of(stack.upper()) + " with the "
                + Brief.of(stack.upper().input()) + " beneath it";
    }

    private static ComputingNode merged(ComputingNode upper, ComputingNode lower) {
        Substitution substitution = Substitution.of(lower.declaredColumns(), lower.expressions());
        List<Operand> values = Lists.rewrite(upper.expressions(), value -> Constants.bare(substitution.in(value)));
        return upper instanceof RenameNode outer && lower instanceof RenameNode inner
                ? new RenameNode(
                        outer.qualifier() == null ? inner.qualifier() : outer.qualifier(),
                        values,
                        upper.declaredColumns(),
                        lower.input(),
                        upper.location())
                : new ProjectionNode(values, upper.declaredColumns(), lower.input(), upper.location());
    }

    private static boolean canInline(ComputingNode upper, ComputingNode lower) {
        if (!upper.contains(Kind.BARRIER) && !Lists.any(lower.expressions(), StackedProjections::runsOnce)) {
            return true;
        }
        Map<Column, Operand> definitions = new HashMap<>();
        for (int i = 0; i < lower.declaredColumns().size(); i++) {
            definitions.put(lower.declaredColumns().get(i), lower.expressions().get(i));
        }
        Set<Column> handedOn = new HashSet<>();
        for (Operand value : upper.expressions()) {
            for (Column column : FreeColumns.of(value)) {
                Operand definition = definitions.get(column);
                if (definition == null || definition instanceof AttributeOperand) {
                    continue;
                }
                // Inside a barrier in a subquery, the value would be computed for hidden rows.
                if (value.contains(Kind.BARRIER)
                        || (runsOnce(definition) && !(value instanceof AttributeOperand && handedOn.add(column)))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean runsOnce(Operand definition) {
        return definition.isVolatile() || definition.containsAny(KindSet.SUBQUERIES);
    }
}
