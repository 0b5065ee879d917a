package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.FilterValues;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A condition on every use of a table. A scan that has been given it reads {@code mark}, a private twin of the table,
 * so binding that plan again does not add the condition twice. No text can name the twin.
 *
 * @param reads the names of the tables, views and table functions that the condition reaches
 * @param parameters the uses of named parameters in the condition
 * @param values those that they have been given, by name
 */
public record RowFilter(
        Table mark,
        Predicate condition,
        List<RelationName> reads,
        List<ParameterOperand> parameters,
        Map<String, @Nullable Object> values) {
    /** A barrier would replace a twin that had statistics of its columns. */
    public RowFilter {
        mark = mark.withoutColumnStatistics();
    }

    public RowFilter(Table mark, Predicate condition) {
        this(mark, condition, FixedList.of(), FixedList.of(), Map.of());
    }

    public RowFilter withMark(Table other) {
        return new RowFilter(other, condition, reads, parameters, values);
    }

    /** This filter, with those of the values that are for its parameters. Each must fit. */
    public RowFilter withValues(Map<String, ? extends @Nullable Object> given) {
        Map<String, @Nullable Object> all = new HashMap<>(values);
        for (ParameterOperand parameter : parameters) {
            if (given.containsKey(parameter.name())) {
                FilterValues.of(parameter, given);
                all.put(parameter.name(), given.get(parameter.name()));
            }
        }
        return new RowFilter(mark, condition, reads, parameters, all);
    }

    public RowFilter withoutValues() {
        return new RowFilter(mark, condition, reads, parameters, Map.of());
    }

    /** The value of a named parameter, if it has been given one, and otherwise the parameter. */
    static Operand filled(ParameterOperand parameter, List<RowFilter> filters) {
        for (RowFilter filter : filters) {
            if (parameter.name() != null && filter.values.containsKey(parameter.name())) {
                return FilterValues.of(parameter, filter.values);
            }
        }
        return parameter;
    }

    /** This filter, with what it reads in a scan of its table as bound, and with the types that its parameters took there. */
    public RowFilter reading(RelNode guarded) {
        List<RelationName> names = new ArrayList<>();
        for (RelNode node : Trees.operators(guarded)) {
            if (node instanceof RelationNode scan && scan.table() != mark) {
                names.add(scan.table().name());
            } else if (node instanceof ViewNode view) {
                names.add(view.name());
            } else if (node instanceof RelationFunctionCall call) {
                names.add(new RelationName(null, call.name()));
            }
        }
        List<ParameterOperand> bound = FilterValues.usesIn(guarded);
        RelNode test =
                new SelectionNode(condition, new RelationNode(mark.name(), null, mark.location()), mark.location());
        Predicate typed = ((SelectionNode) FilterValues.replace(
                        test,
                        written -> bound.stream()
                                .filter(use -> Objects.equals(use.name(), written.name())
                                        && written.type().kind() == TypeKind.NULL)
                                .min(Comparator.comparing(use -> !use.location().equals(written.location())))
                                .orElse(written)))
                .predicate();
        return new RowFilter(mark, typed, List.copyOf(names), FilterValues.usesIn(typed), values);
    }

    /** Whoever could declare anew what the condition reads could choose the rows that it lets through. */
    public void refuseRedirection(Declaration added, List<Declaration> namesakes) {
        // A table made from another by its with-methods has the very same name, and is that table still.
        boolean isSameTable = added instanceof Table
                && Lists.any(
                        Lists.concat(reads, Lists.map(namesakes, Declaration::name)), name -> name == added.name());
        if (!isSameTable
                && Lists.any(reads, read -> read.name().matches(added.name().name()))) {
            throw new BindingException(
                    added.name() + " cannot be declared, since a row filter reads that name", added.location());
        }
    }

    /** A function of the engine's own may read a table unfiltered. Only the filters themselves may call one that does. */
    static void refuseBypass(Operand expression, List<RowFilter> filters) {
        NativeFunction function = NativeFunction.calledBy(expression);
        if (function != null
                && function.has(FunctionProperty.READS_TABLES)
                && !Lists.any(filters, filter -> calls(filter.condition, function))) {
            throw new BindingException(
                    function.name()
                            + " cannot be called under a row filter, since it may read tables itself; only a function that is IMMUTABLE is known not to",
                    expression.location());
        }
    }

    /** By identity, which no query can copy. */
    private static boolean calls(Operand expression, NativeFunction function) {
        return NativeFunction.calledBy(expression) == function
                || Lists.any(expression.operands(), part -> calls(part, function));
    }

    /** The twin, if it is still one of this table. Otherwise the table, whose scan a later binding filters again. */
    Table marked(Table table) {
        boolean alike = mark.name().equals(table.name())
                && mark.columns().equals(table.columns())
                && mark.uniqueKeys().equals(table.uniqueKeys())
                && mark.foreignKeys().equals(table.foreignKeys())
                && mark.rows().equals(table.rows());
        return alike ? mark : table;
    }

    /** By name, so that declaring the table anew does not shed its filter. */
    public boolean guards(Table table) {
        return guards(table.name());
    }

    boolean guards(RelationName table) {
        Name schema = mark.name().schema();
        return mark.name().name().matches(table.name())
                && (schema == null || table.schema() == null || schema.matches(table.schema()));
    }
}
