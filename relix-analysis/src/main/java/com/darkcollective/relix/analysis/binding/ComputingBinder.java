package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Binds the operators that list their own columns: π, γ, ω, ρ and rows written out. */
final class ComputingBinder {
    private final BindingEnvironment environment;
    private final ExpressionBinder expressions;

    ComputingBinder(BindingEnvironment environment, ExpressionBinder expressions) {
        this.environment = environment;
        this.expressions = expressions;
    }

    /** Binds a π, a γ or an ω over its bound input, whose heading starts at {@code start}. */
    RelNode items(ComputingNode node, RelNode input, int start) {
        Scope.Frame frame = environment.frameFrom(start);
        List<Operand> values = Lists.rewrite(node.expressions(), item -> item(node, item, frame));
        if (!RelOperator.onLeft(node, InputFact.KEEPS_COLUMNS)) {
            environment.discard(start);
        }
        Column[] columns = new Column[values.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = column(node, i, values.get(i));
        }
        if (node instanceof AggregationNode aggregation) {
            return new AggregationNode(
                    GroupingCalls.resolve(aggregation, values),
                    FixedList.over(columns),
                    aggregation.groupingSets(),
                    input,
                    node.location());
        }
        if (node.kind() == Kind.PROJECT_SET) {
            if (values.isEmpty() || !Lists.all(values, ProjectSetNode::returnsSet)) {
                throw new BindingException("PROJECTSET takes set-returning calls, and nothing else", node.location());
            }
            return new ProjectSetNode(values, FixedList.over(columns), input, node.location());
        }
        return node.kind() == Kind.WINDOW
                ? new WindowNode(values, FixedList.over(columns), input, node.location())
                : new ProjectionNode(values, FixedList.over(columns), input, node.location());
    }

    private Operand item(ComputingNode node, Operand item, Scope.Frame frame) {
        if (node.kind() == Kind.WINDOW) {
            return expressions.window(item, frame);
        }
        if (node.kind() == Kind.PROJECT_SET) {
            return expressions.valueOrSet(item, frame);
        }
        if (node.kind() == Kind.AGGREGATION && expressions.isAggregate(item)) {
            return expressions.aggregate(item, frame);
        }
        Operand value = expressions.bind(item, frame);
        return value instanceof ValuePredicate wrapper ? wrapper.value() : value;
    }

    private Column column(ComputingNode node, int position, Operand value) {
        Column written = node.declaredColumns().get(position);
        boolean unnamed = written == ComputingNode.UNNAMED;
        if (value instanceof AttributeOperand attribute && (unnamed || node.passesThrough(position))) {
            Column source = attribute.column();
            boolean nulledBySets = node instanceof AggregationNode aggregation
                    && !aggregation.groupingSets().isEmpty();
            // A column that is still in scope is an outer one, or was listed already. Either needs its own identity.
            if (nulledBySets || environment.isOnStack(source)) {
                return environment.define(source.qualifier(), source.name(), source.type(), FixedList.of(), 0);
            }
            environment.push(source);
            return source;
        }
        Name name = unnamed ? Name.of(node.expressions().get(position).toString()) : written.name();
        return environment.define(written.qualifier(), name, value.type(), node.declaredColumns(), position);
    }

    RelNode rename(RenameNode node, RelNode input, int start) {
        Column[] targets = targets(node, start);
        List<Column> heading = environment.pop(start);
        List<Column> originals = FixedList.over(targets);
        Operand[] sources = new Operand[targets.length];
        Column[] columns = new Column[targets.length];
        for (int i = 0; i < targets.length; i++) {
            Column source = heading.get(i);
            Name qualifier = node.qualifier() == null ? source.qualifier() : node.qualifier();
            Name name = targets[i] == ComputingNode.UNNAMED ? source.name() : targets[i].name();
            sources[i] = new AttributeOperand(source, node.location());
            columns[i] = environment.define(qualifier, name, source.type(), originals, i);
        }
        return new RenameNode(
                node.qualifier(), FixedList.over(sources), FixedList.over(columns), input, node.location());
    }

    /** What each column of the input is renamed to; UNNAMED where it keeps its name. */
    private Column[] targets(RenameNode node, int start) {
        Column[] targets = new Column[environment.top() - start];
        if (node.expressions().isEmpty() && !node.declaredColumns().isEmpty()) {
            if (node.declaredColumns().size() != targets.length) {
                throw new BindingException(
                        "ρ gives " + node.declaredColumns().size() + " names to " + targets.length + " columns",
                        node.location());
            }
            return node.declaredColumns().toArray(targets);
        }
        Arrays.fill(targets, ComputingNode.UNNAMED);
        Scope.Frame heading = new Scope.Frame(start, environment.top(), null);
        for (int i = 0; i < node.expressions().size(); i++) {
            if (!(node.expressions().get(i) instanceof AttributeOperand source)) {
                throw new BindingException(
                        "ρ renames only columns", node.expressions().get(i).location());
            }
            int position = environment.positionOf(environment.resolve(source, heading)) - start;
            if (targets[position] != ComputingNode.UNNAMED) {
                throw new BindingException(source.column() + " is renamed twice", source.location());
            }
            targets[position] = node.declaredColumns().get(i);
        }
        return targets;
    }

    RelNode functionScan(RelNode node) {
        Scope.Frame frame = environment.frameFrom(environment.top());
        List<Operand> calls = Lists.map(node.expressions(), call -> expressions.valueOrSet(call, frame));
        List<Column> columns = new ArrayList<>();
        for (Column written : node.declaredColumns()) {
            columns.add(environment.define(
                    written.qualifier(), written.name(), written.type(), node.declaredColumns(), columns.size()));
        }
        return node.with(calls, columns);
    }

    RelNode values(ValuesNode node) {
        Scope.Frame frame = environment.frameFrom(environment.top());
        List<Operand> cells = Lists.map(node.expressions(), cell -> expressions.bind(cell, frame));
        int width = node.declaredColumns().size();
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            Column written = node.declaredColumns().get(i);
            List<Operand> column = new ArrayList<>();
            for (int cell = i; cell < cells.size(); cell += width) {
                column.add(cells.get(cell));
            }
            Type type = written.type() == Type.UNRESOLVED
                    ? environment.coercions.requireCommonType(column, "mix, in one column,", node.location())
                    : written.type();
            for (int cell = i; cell < cells.size(); cell += width) {
                cells.set(cell, cell(cells.get(cell), written, type));
            }
            columns.add(environment.define(written.qualifier(), written.name(), type, node.declaredColumns(), i));
        }
        return new ValuesNode(columns, node.rowCount(), cells, node.location());
    }

    private Operand cell(Operand value, Column column, Type type) {
        boolean numbers =
                value instanceof LiteralOperand && value.type().isNumeric() && type.isNumeric() && !type.isInteger();
        if (!numbers && !environment.coercions.fits(type, value)) {
            throw new BindingException("column " + column + " is " + type + ", not " + value.type(), value.location());
        }
        return environment.coercions.to(type, value);
    }
}
