package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.notation.print.Spellings.Entry;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.List;

/** Unbinds the operators that name their own columns, and leaves out each name that binding would supply. */
final class ComputingUnbinder {
    private final Spellings names;

    ComputingUnbinder(Spellings names) {
        this.names = names;
    }

    /** A π, γ or ω with its unbound values and input, whose heading starts at {@code start}. */
    RelNode items(ComputingNode node, List<Operand> unbound, RelNode input, int start) {
        List<Operand> values = Lists.rewrite(
                unbound,
                value -> node.isBound() && Groupings.isGrouping(value)
                        ? byExpression((AggregateCall) value, node.expressions(), unbound)
                        : value);
        List<Entry> heading = new ArrayList<>();
        List<Column> targets = new ArrayList<>();
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            Column column = node.declaredColumns().get(i);
            Entry source = node.expressions().get(i) instanceof AttributeOperand attribute
                    ? names.entry(attribute.column())
                    : null;
            Entry own = new Entry(column, column.qualifier(), column.name());
            if (source != null && (column == ComputingNode.UNNAMED || node.passesThrough(i))) {
                heading.add(source);
                targets.add(ComputingNode.UNNAMED);
            } else if (source != null
                    && column.isResolved()
                    && hasSets(node)
                    && source.name().equals(column.name())) {
                heading.add(new Entry(column, source.qualifier(), source.name()));
                targets.add(ComputingNode.UNNAMED);
            } else {
                heading.add(own);
                targets.add(column.isResolved() ? target(own, values.get(i)) : column);
            }
        }
        if (!RelOperator.onLeft(node, InputFact.KEEPS_COLUMNS)) {
            names.pop(start);
        }
        heading.forEach(names::push);
        return ((UnaryNode) node.with(values, targets)).withInput(input);
    }

    /** A ρ by position, whose own columns are resolved though its input is not bound. */
    RelNode renameByPosition(RenameNode node, RelNode input, int start) {
        names.pop(start);
        node.declaredColumns().forEach(column -> names.push(new Entry(column, node.qualifier(), column.name())));
        List<Column> targets = Lists.map(node.declaredColumns(), column -> Column.named(null, column.name()));
        return new RenameNode(node.qualifier(), List.of(), targets, input, node.location());
    }

    /** A bound ρ: with a qualifier it lists every name, and without one it pairs the names that change. */
    RelNode rename(RenameNode node, RelNode input, Scope.Frame frame) {
        List<Entry> heading = new ArrayList<>();
        List<Operand> changed = new ArrayList<>();
        List<Column> targets = new ArrayList<>();
        Name qualifier = node.qualifier() == null ? null : Spellings.plain(node.qualifier());
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            Column column = node.declaredColumns().get(i);
            Entry source = names.entry(((AttributeOperand) node.expressions().get(i)).column());
            heading.add(new Entry(column, qualifier == null ? source.qualifier() : qualifier, column.name()));
            if (!source.name().equals(column.name())) {
                changed.add(names.reference(source.column(), frame, node.location()));
                targets.add(Column.named(null, Spellings.plain(column.name())));
            }
        }
        names.pop(frame.start());
        heading.forEach(names::push);
        if (qualifier == null || changed.isEmpty()) {
            return new RenameNode(qualifier, changed, targets, input, node.location());
        }
        return new RenameNode(
                qualifier,
                List.of(),
                Lists.map(heading, entry -> Column.named(null, entry.name())),
                input,
                node.location());
    }

    /** GROUPING shows its keys' expressions, unless those would name other keys too. */
    private static Operand byExpression(AggregateCall call, List<Operand> items, List<Operand> unbound) {
        boolean same =
                Lists.all(call.keys(), keys -> keys.equals(Groupings.positionsOf(items.get(keys.get(0)), items)));
        return same
                ? new AggregateCall(
                        call.name(),
                        Lists.map(call.keys(), keys -> unbound.get(keys.get(0))),
                        false,
                        List.of(),
                        null,
                        call.location())
                : call;
    }

    private static boolean hasSets(ComputingNode node) {
        return node instanceof AggregationNode aggregation
                && !aggregation.groupingSets().isEmpty();
    }

    /** A computed column that is named by its own text needs no arrow. */
    private static Column target(Entry column, Operand value) {
        String name = column.name().text();
        boolean implied = column.qualifier() == null
                && value.kind() != Kind.ATTRIBUTE
                && value.kind() != Kind.VALUE_PREDICATE
                && value.size() <= 2 * name.length() // Printing a larger one for nothing would not be linear.
                && Printer.print(value).equals(name);
        return implied ? ComputingNode.UNNAMED : Column.named(column.qualifier(), column.name());
    }
}
