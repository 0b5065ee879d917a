package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.sql.decimal.InferredParameters;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * DuckDB converts a parameter's value when a row first reaches it. Inside a barrier, a value that does not convert would
 * tell whether a hidden row had. So the statement also converts each in a WITH query, which DuckDB evaluates first.
 */
public final class BarrierParameters {
    private BarrierParameters() {}

    public static RelNode convertedFirst(RelNode plan, Lowering lowering) {
        if (!plan.contains(Kind.PARAMETER) || !plan.contains(Kind.BARRIER)) {
            return plan;
        }
        Set<Operand> hidden = new LinkedHashSet<>();
        collect(plan, false, hidden);
        // A statement that was written so, and read again, converts them already.
        if (plan instanceof WithNode with && with.definition() instanceof BarrierNode first && !readsRows(first)) {
            Set<Operand> converted = new HashSet<>();
            collect(first.input(), true, converted);
            hidden.removeAll(converted);
        }
        if (hidden.isEmpty()) {
            return plan;
        }
        List<Operand> values = List.copyOf(hidden);
        List<Column> columns = Lists.map(values, value -> lowering.fresh("value", value.type()));
        RelNode row = new BarrierNode(new ValuesNode(columns, 1, values, plan.location()), plan.location());
        return lowering.shared("parameters", row, read -> Terms.filter(readsAll(read.get()), plan));
    }

    private static void collect(RelNode node, boolean inBarrier, Set<Operand> found) {
        if (!node.contains(Kind.PARAMETER)) {
            return;
        }
        if (inBarrier) {
            node.expressions().forEach(expression -> conversions(expression, found));
        }
        for (RelNode part : Parts.all(node)) {
            collect(part, inBarrier || (node instanceof BarrierNode && readsRows(node)), found);
        }
    }

    private static boolean readsRows(RelNode node) {
        return node.contains(Kind.RELATION) || node.contains(Kind.WITH_REFERENCE);
    }

    private static void conversions(Operand expression, Set<Operand> found) {
        Operand value = expression instanceof CastOperand cast ? cast.value() : expression;
        Type type = expression.type();
        if (!(value instanceof ParameterOperand parameter)) {
            expression.operands().forEach(part -> conversions(part, found));
        } else if (expression instanceof CastOperand) {
            found.add(expression);
        } else if (!InferredParameters.isOpen(parameter)) {
            if (!type.isText() && type.kind() != TypeKind.NULL) {
                found.add(expression);
            }
        } else if (!type.isNumeric()) {
            found.add(new CastOperand(expression, type, expression.location()));
        }
    }

    /** A test that is true, and for which the engine needs every column. */
    private static Predicate readsAll(RelNode row) {
        return Terms.exists(Terms.filter(
                Predicates.and(Lists.map(
                        row.heading(), column -> Terms.compare(column, ComparisonOperator.NOT_DISTINCT, column))),
                row));
    }
}
