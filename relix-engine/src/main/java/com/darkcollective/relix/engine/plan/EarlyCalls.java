package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.NullRejection;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.placement.Placement;
import com.darkcollective.relix.engine.placement.TableLocations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes what only a source can in the fragment that holds its arguments, beneath the joins with other sources. What may
 * fail moves only from an operator that is right above the fragment, and that evaluates it for every row.
 */
final class EarlyCalls {
    private final TableLocations tables;
    private final Placement placement;
    private final ColumnFactory columns;

    private EarlyCalls(RelNode plan, SourceCatalog catalog) {
        SchemaAnnotations annotations = BoundPlan.of(plan).annotations();
        this.tables = new TableLocations(catalog);
        this.placement = new Placement(plan, tables, annotations.properties());
        this.columns = annotations.columns();
    }

    static RelNode in(RelNode plan, SourceCatalog catalog) {
        return catalog.extensible().isEmpty() ? plan : Parts.rewrite(plan, new EarlyCalls(plan, catalog)::moved);
    }

    static boolean holdsANativeCall(Operand value) {
        return NativeFunction.calledBy(value) != null || Lists.any(value.operands(), EarlyCalls::holdsANativeCall);
    }

    private RelNode moved(RelNode node) {
        if (!(passesRows(node) || node instanceof ComputingNode) || placement.databaseOf(node) != null) {
            return node;
        }
        Operator operator = new Operator(node);
        RelNode reading = node.mapExpressions(expression -> operator.reading(expression, true));
        if (operator.computed.isEmpty()) {
            return node;
        }
        RelNode moved = withInputs(reading, operator.inputs);
        return moved.heading().equals(node.heading()) ? moved : ProjectionNode.keeping(node.heading(), moved);
    }

    /** One operator, whose inputs gain columns. */
    private final class Operator {
        final List<RelNode> inputs;
        final Map<Operand, Column> computed = new HashMap<>();

        Operator(RelNode node) {
            this.inputs = new ArrayList<>(node.children());
        }

        Operand reading(Operand value, boolean forEveryRow) {
            Column column = needsItsSource(value) ? compute(value, forEveryRow) : null;
            if (column != null) {
                Operand read = new AttributeOperand(column, value.location());
                return value instanceof Predicate ? Predicates.of(read) : read;
            }
            return value.mapOperands(part -> reading(part, forEveryRow && alwaysEvaluates(value, part)));
        }

        private @Nullable Column compute(Operand value, boolean forEveryRow) {
            for (int i = 0; i < inputs.size() && !computed.containsKey(value); i++) {
                RelNode input = inputs.get(i);
                if (!value.mayFail() || (forEveryRow && placement.databaseOf(input) != null)) {
                    Column column = columns.create(null, Name.of("computed"), value.type());
                    RelNode wider = with(column, value, input);
                    if (wider != null) {
                        inputs.set(i, wider);
                        computed.put(value, column);
                    }
                }
            }
            return computed.get(value);
        }
    }

    private boolean needsItsSource(Operand value) {
        boolean examines = value.kind() != Kind.NULL_TEST
                && !(value.kind() == Kind.CAST && value.type().isText())
                && Lists.any(value.operands(), part -> part.type().isOpaque() && tables.localType(part.type()) == null);
        NativeFunction function = NativeFunction.calledBy(value);
        return (function == null ? examines : !function.has(FunctionProperty.RETURNS_SET))
                && !value.isVolatile()
                && !value.contains(Kind.AGGREGATE_CALL)
                && !value.contains(Kind.WINDOW_CALL)
                && !value.containsAny(KindSet.SUBQUERIES);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean alwaysEvaluates(Operand whole, Operand part) {
        return switch (whole.kind()) {
            case COMPARISON, ARITHMETIC -> true;
            case AGGREGATE_CALL -> ((AggregateCall) whole).filter() == null;
            case WINDOW_CALL -> false;
            default -> part == whole.operands().get(0);
        };
    }

    /** A relation with one more column, which a source computes. Null if none can. */
    private @Nullable RelNode with(Column column, Operand value, RelNode node) {
        List<Column> heading = node.heading();
        if (!heading.containsAll(FreeColumns.of(value))) {
            return null;
        }
        Database database = node.kind() == Kind.PRODUCT ? null : placement.databaseOf(node);
        if (database != null) {
            return placement.evaluates(database, value) ? extended(node, column, value) : null;
        }
        if (node instanceof ProjectionNode projection) {
            Operand below = through(projection, value);
            RelNode input = below.isPure() && !below.containsAny(KindSet.SUBQUERIES)
                    ? with(column, below, projection.input())
                    : null;
            return input == null
                    ? null
                    : new ProjectionNode(
                            Lists.concat(
                                    projection.expressions(), List.of(new AttributeOperand(column, value.location()))),
                            Lists.concat(heading, List.of(column)),
                            input,
                            node.location());
        }
        List<RelNode> inputs = new ArrayList<>(node.children());
        for (int i = 0; passesRows(node) && !value.mayFail() && i < inputs.size(); i++) {
            RelNode input = inputs.get(i);
            // On a padded row the value must be NULL anyway.
            boolean passes = RelOperator.on(node, input, InputFact.KEEPS_COLUMNS)
                    && (!Lineage.pads(node, input)
                            || Lists.any(NullRejection.nullingSets(value), input.heading()::containsAll));
            RelNode wider = passes ? with(column, value, input) : null;
            if (wider != null) {
                inputs.set(i, wider);
                return withInputs(node, inputs);
            }
        }
        return null;
    }

    private static RelNode extended(RelNode input, Column column, Operand value) {
        List<Operand> kept = Lists.map(input.heading(), each -> new AttributeOperand(each, value.location()));
        return new ProjectionNode(
                Lists.concat(kept, List.of(value)),
                Lists.concat(input.heading(), List.of(column)),
                input,
                value.location());
    }

    /** A value in terms of a projection's input. */
    private static Operand through(ProjectionNode projection, Operand value) {
        return value instanceof AttributeOperand attribute
                ? projection.expressions().get(projection.heading().indexOf(attribute.column()))
                : value.mapOperands(part -> through(projection, part));
    }

    /** A security barrier is not among these. */
    private static boolean passesRows(RelNode node) {
        return node instanceof SelectionNode
                || node instanceof ConditionalJoinNode
                || node instanceof ProductNode
                || node instanceof SortNode
                || node instanceof LimitNode;
    }

    private static RelNode withInputs(RelNode node, List<RelNode> inputs) {
        Iterator<RelNode> next = inputs.iterator();
        return node.mapChildren(input -> next.next());
    }
}
