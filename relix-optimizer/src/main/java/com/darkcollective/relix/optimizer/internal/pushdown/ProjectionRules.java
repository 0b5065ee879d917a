package com.darkcollective.relix.optimizer.internal.pushdown;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.Budget;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * SEL-003 and SEL-004: a filter p passes a π or a ρ, with the expression e in place of each column that it computes.
 *
 * <ul>
 *   <li>e is not volatile: the filter must see the value that the π computed.
 *   <li>e holds no subquery, which would be run twice.
 *   <li>Inside a security barrier e is leakproof, since p may go on to meet hidden rows.
 *   <li>p stays small, or stacked projections would double it at each level.
 * </ul>
 */
final class ProjectionRules {
    /** The most nodes, literals aside, that substitution may grow a conjunct to. */
    private static final int GROWTH_BUDGET = 64;

    private ProjectionRules() {}

    static RelNode push(ComputingNode node, OptimizationCode code, PendingFilters pending, FilterDescent descent) {
        if (pending.isEmpty() || !descent.trace.isOn(code)) {
            return descent.stop(node, pending);
        }
        if (onlyRenames(node, descent)) {
            return below(node, code, FixedList.of(), pending, descent);
        }
        List<Conjunct> readers = new ArrayList<>();
        Map<Column, Operand> definitions = new HashMap<>();
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (inputColumn(node, i, descent) == null) {
                pending.takeReading(node.declaredColumns().get(i), readers);
                definitions.put(
                        node.declaredColumns().get(i), node.expressions().get(i));
            }
        }
        descent.settle(readers);
        List<Conjunct> staying = new ArrayList<>();
        List<Conjunct> inlined = new ArrayList<>();
        for (Conjunct reader : readers) {
            Reason closed = descent.budget.revisit(reader.predicate) != null
                    ? Budget.SPENT
                    : Reason.either(
                            inlinable(reader.predicate, definitions, descent),
                            reader.overtakesNothing(!staying.isEmpty()));
            if (descent.passes(reader, code, closed, staying)) {
                Predicate below = Substitution.of(definitions).in(reader.predicate);
                if (descent.passes(reader, code, staysSmall(reader.predicate, below, descent.budget), staying)) {
                    inlined.add(reader.as(below));
                }
            }
        }
        descent.holdBack(staying, pending, code);
        inlined.forEach(conjunct -> descent.carry(conjunct, pending));
        return below(node, code, staying, pending, descent);
    }

    /** Sends the pending conjuncts, which read only plain columns of the node, into its input. */
    static RelNode below(
            ComputingNode node,
            OptimizationCode code,
            List<Conjunct> staying,
            PendingFilters pending,
            FilterDescent descent) {
        for (int i = 0; i < node.declaredColumns().size() && !pending.isEmpty(); i++) {
            Column source = inputColumn(node, i, descent);
            if (source != null && source != node.declaredColumns().get(i)) {
                descent.aliases.add(node.declaredColumns().get(i), source);
                pending.rename(node.declaredColumns().get(i), source);
            }
        }
        pending.passed(code, node, descent);
        RelNode input = descent.descend(node.input(), pending);
        descent.aliases.remove(node.declaredColumns());
        return descent.putDown(staying, node.withInput(input));
    }

    private static boolean onlyRenames(ComputingNode node, FilterDescent descent) {
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (inputColumn(node, i, descent) == null) {
                return false;
            }
        }
        return true;
    }

    /** The column of the input that the node has at a position, or null if it computes one there. */
    static @Nullable Column inputColumn(ComputingNode node, int position, FilterDescent descent) {
        return node.expressions().get(position) instanceof AttributeOperand source
                        && !descent.outer().contains(source.column())
                ? source.column()
                : null;
    }

    private static @Nullable Reason inlinable(
            Predicate predicate, Map<Column, Operand> definitions, FilterDescent descent) {
        boolean meetsHiddenRows = descent.barriers > 0 || predicate.contains(Kind.BARRIER);
        for (Column column : FreeColumns.of(predicate)) {
            Operand definition = definitions.get(column);
            if (definition == null) {
                continue;
            }
            Reason closed = definition.containsAny(KindSet.SUBQUERIES) && !definition.isVolatile()
                    ? () -> column + " comes from a subquery, which would run twice"
                    : Reason.either(
                            Gates.deterministic(definition), meetsHiddenRows ? descent.leakproof(definition) : null);
            if (closed != null) {
                return closed;
            }
        }
        return null;
    }

    private static @Nullable Reason staysSmall(Predicate written, Predicate inlined, Budget budget) {
        return inlined.size() > written.size() && spend(inlined, GROWTH_BUDGET) < 0
                ? () -> "spelling out what it reads would make it too large"
                : budget.grow(inlined.size() - written.size());
    }

    /** What is left of a budget after one for each node that is not a literal. Counting stops once it is spent. */
    private static int spend(Operand operand, int budget) {
        int left = operand instanceof LiteralOperand ? budget : budget - 1;
        if (operand instanceof Subquery subquery) {
            left -= subquery.relation().size();
        }
        for (int i = 0; i < operand.operands().size() && left >= 0; i++) {
            left = spend(operand.operands().get(i), left);
        }
        return left;
    }
}
