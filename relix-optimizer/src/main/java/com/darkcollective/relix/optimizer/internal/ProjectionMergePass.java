package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_001;
import static com.darkcollective.relix.optimizer.OptimizationCode.PROJ_002;
import static com.darkcollective.relix.optimizer.OptimizationCode.RENAME_001;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.precondition.Constants;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Trace;
import com.darkcollective.relix.optimizer.internal.traversal.BottomUpRewrite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * PROJ-001 drops a π that lists its input's heading as it is. PROJ-002 merges {@code π f (π e (R))} into
 * {@code π f[e] (R)}. RENAME-001 does both for ρ, which merges with a π too.
 *
 * <ul>
 *   <li>A volatile value or a subquery is only handed on, once, so that it is still evaluated once for each row.
 *   <li>The merged π is not much larger than the two were, or a stack of {@code a * a} would double at each level.
 * </ul>
 */
final class ProjectionMergePass {
    private static final KindSet PROJECTIONS = KindSet.of(Kind.PROJECTION, Kind.RENAME);
    private static final int GROWTH_BUDGET = 32;

    private ProjectionMergePass() {}

    static RelNode apply(RelNode plan, String phase, SchemaAnnotations schemas, OptimizationContext context) {
        Trace trace = context.trace(phase);
        return new BottomUpRewrite(PROJECTIONS) {
            @Override
            protected RelNode visit(RelNode node) {
                if (!isProjection(node)) {
                    return node;
                }
                ComputingNode upper = merged((ComputingNode) node, trace);
                OptimizationCode code = upper instanceof RenameNode ? RENAME_001 : PROJ_001;
                if (!trace.isOn(code) || !changesNothing(upper)) {
                    return upper;
                }
                trace.fired(code, upper, () -> "dropped a " + Brief.of(upper) + " that changes nothing");
                replaceColumns(upper.declaredColumns(), upper.input().heading());
                return upper.input();
            }
        }.rewrite(plan);
    }

    private static boolean isProjection(RelNode node) {
        return node.kind() == Kind.PROJECTION || node.kind() == Kind.RENAME;
    }

    private static boolean changesNothing(ComputingNode node) {
        List<Column> columns = node.declaredColumns();
        for (int i = 0; i < columns.size(); i++) {
            if (!(node.expressions().get(i) instanceof AttributeOperand source
                    && source.column().name().equals(columns.get(i).name())
                    && Objects.equals(
                            source.column().qualifier(), columns.get(i).qualifier()))) {
                return false;
            }
        }
        return node.input()
                .heading()
                .equals(Lists.map(node.expressions(), source -> ((AttributeOperand) source).column()));
    }

    private static ComputingNode merged(ComputingNode upper, Trace trace) {
        if (!isProjection(upper.input())) {
            return upper;
        }
        ComputingNode lower = (ComputingNode) upper.input();
        OptimizationCode code = (upper instanceof RenameNode || lower instanceof RenameNode) ? RENAME_001 : PROJ_002;
        Map<Column, Operand> definitions = new HashMap<>();
        for (int i = 0; i < lower.declaredColumns().size(); i++) {
            definitions.put(lower.declaredColumns().get(i), lower.expressions().get(i));
        }
        if (!trace.isOn(code) || !canInline(upper, definitions)) {
            return upper;
        }
        List<Operand> values = Lists.map(
                upper.expressions(),
                value -> Constants.bare(Substitution.of(definitions).in(value)));
        ComputingNode merged = upper instanceof RenameNode outer && lower instanceof RenameNode inner
                ? new RenameNode(
                        outer.qualifier() == null ? inner.qualifier() : outer.qualifier(),
                        values,
                        upper.declaredColumns(),
                        lower.input(),
                        upper.location())
                : new ProjectionNode(values, upper.declaredColumns(), lower.input(), upper.location());
        if (merged.size() > upper.size() + GROWTH_BUDGET) {
            return upper;
        }
        trace.fired(code, upper, () -> "merged " + Brief.of(upper) + " with the " + Brief.of(lower) + " beneath it");
        return merged(merged, trace);
    }

    private static boolean canInline(ComputingNode upper, Map<Column, Operand> definitions) {
        Set<Column> handedOn = new HashSet<>();
        for (Operand value : upper.expressions()) {
            for (Column column :
                    value instanceof AttributeOperand plain ? Set.of(plain.column()) : FreeColumns.of(value)) {
                Operand definition = definitions.get(column);
                if (definition == null || definition instanceof AttributeOperand) {
                    continue;
                }
                boolean once = definition.isVolatile() || definition.containsAny(KindSet.SUBQUERIES);
                // Inside a barrier in a subquery, the value would be computed for hidden rows.
                if (value.contains(Kind.BARRIER)
                        || (once && !(value instanceof AttributeOperand && handedOn.add(column)))) {
                    return false;
                }
            }
        }
        return true;
    }
}
