package com.darkcollective.relix.sql.decimal;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each decimal of a plan a representation that holds it exactly: fixed point where its scale is known, and
 * otherwise what the {@link DecimalTarget} has. The result has the same columns, by position and name, in other types.
 */
public final class DecimalLowering {
    private final RelNode plan;
    private final Representations representations;
    private final DecimalExpressions expressions;
    private final DecimalAggregates aggregates;
    private final DecimalSets sets;
    private final Map<Column, Column> replacements = new HashMap<>();
    private final Map<String, List<Column>> withs = new HashMap<>();
    private @Nullable ColumnReads reads;
    private final SchemaAnnotations annotations;

    private DecimalLowering(RelNode plan, DecimalTarget target) {
        this.plan = plan;
        this.annotations = BoundPlan.of(plan).annotations();
        this.representations = new Representations(target);
        this.expressions = new DecimalExpressions(this, representations);
        this.aggregates = new DecimalAggregates(this, expressions, representations);
        this.sets = new DecimalSets(this, representations);
    }

    /** With an extended target, a stored column of more than 38 digits is taken to be stored as text. */
    public static RelNode lower(RelNode plan, DecimalTarget target) {
        return new DecimalLowering(plan, target).lower(plan);
    }

    /** Whether the target would call none of its functions, so that any engine with its fixed point is as exact. */
    public static boolean needsOnlyFixedPoint(RelNode plan, DecimalTarget.Extended target) {
        DecimalLowering lowering = new DecimalLowering(plan, target);
        lowering.lower(plan);
        return !lowering.representations.usesText();
    }

    /** A value that is written as it is, and taken to be a decimal of whatever scale the engine finds for it. */
    public static Operand ofAnyScale(Operand value) {
        return new FunctionCall(
                ConditionalFunctions.COALESCE, List.of(value), FunctionTraits.PURE, Type.NUMBER, value.location());
    }

    RelNode lower(RelNode node) {
        return switch (RelOperator.of(node)) {
            case RELATION -> scan((RelationNode) node);
            case VALUES -> values((ValuesNode) node);
            case VIEW -> view((ViewNode) node);
            case RELATION_FUNCTION_CALL -> call((RelationFunctionCall) node);
            case WITH -> with((WithNode) node);
            case WITH_REFERENCE -> reference((WithReferenceNode) node);
            case RECURSION -> sets.recursion((RecursionNode) node);
            case DISTINCT -> sets.distinct((DistinctNode) node);
            case NATURAL_JOIN, COMPOSITION, DIVISION -> sets.byName((NameJoinNode) node);
            case AGGREGATION, WINDOW -> aggregates.lower((ComputingNode) node);
            case PROJECTION, RENAME -> {
                RelNode input = lower(((ComputingNode) node).input());
                yield define((ComputingNode) node, Lists.map(node.expressions(), expressions::lower), input);
            }
            case FUNCTION_SCAN, PROJECT_SET -> sets(node);
            case SORT, DISTINCT_ON, LIMIT_WITH_TIES ->
                node.mapChildren(this::lower).mapExpressions(expressions::key);
            case UNION_ALL,
                    UNION,
                    OUTER_UNION,
                    SYMMETRIC_DIFFERENCE,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    DIFFERENCE,
                    DIFFERENCE_ALL -> sets.setOperation((SetOperationNode) node);
            case SELECTION,
                    LIMIT,
                    LOCK,
                    SAMPLE,
                    BARRIER,
                    PRODUCT,
                    THETA_JOIN,
                    LEFT_OUTER_JOIN,
                    RIGHT_OUTER_JOIN,
                    FULL_OUTER_JOIN,
                    SEMI_JOIN,
                    ANTI_JOIN,
                    LATERAL_JOIN -> node.mapChildren(this::lower).mapExpressions(expressions::lower);
        };
    }

    private RelNode scan(RelationNode scan) {
        List<Column> columns = Lists.rewrite(scan.declaredColumns(), column -> {
            if (column.type().kind() != TypeKind.DECIMAL) {
                return column;
            }
            Type stored = scan.table()
                    .columns()
                    .get(scan.table().positionOf(column.name()))
                    .type();
            Type unbounded = representations.hasFunctions() && !Representations.isFixed(stored)
                    ? representations.beyondFixedPoint("the column " + column, scan)
                    : Type.NUMBER;
            return define(column, Representations.isFixed(stored) ? stored : unbounded, false);
        });
        return columns == scan.declaredColumns() ? scan : scan.with(scan.expressions(), columns);
    }

    private RelNode values(ValuesNode node) {
        List<Operand> cells = Lists.map(node.expressions(), expressions::lower);
        List<Column> columns = new ArrayList<>(node.declaredColumns());
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).type().kind() == TypeKind.DECIMAL) {
                List<Integer> positions = IntStream.iterate(
                                i, cell -> cell < cells.size(), cell -> cell + columns.size())
                        .boxed()
                        .toList();
                Type type = expressions.merge(cells, positions, node);
                boolean padded = Lists.any(positions, cell -> representations.isPadded(cells.get(cell)));
                columns.set(i, define(columns.get(i), type, padded));
            }
        }
        return node.with(cells, columns);
    }

    /** The digits of what a set-returning call gives are not known. */
    private RelNode sets(RelNode node) {
        RelNode lowered = node.mapChildren(this::lower);
        return lowered.with(
                Lists.map(node.expressions(), expressions::lower),
                Lists.map(
                        node.declaredColumns(),
                        column -> column.type().kind() == TypeKind.DECIMAL && !Representations.isFixed(column.type())
                                ? define(column, representations.beyondFixedPoint("the column " + column, node), false)
                                : column));
    }

    private RelNode view(ViewNode view) {
        RelNode body = lower(view.body());
        return new ViewNode(
                view.name(), view.alias(), body, copies(view.declaredColumns(), body.heading()), view.location());
    }

    private RelNode call(RelationFunctionCall call) {
        List<Operand> arguments = Lists.map(call.expressions(), expressions::lower);
        List<Column> parameters = Lists.zip(call.parameters(), arguments, this::define);
        RelNode body = lower(call.body());
        return new RelationFunctionCall(
                call.name(),
                call.alias(),
                arguments,
                parameters,
                body,
                copies(call.declaredColumns(), body.heading()),
                call.location());
    }

    private RelNode with(WithNode node) {
        RelNode definition = lower(node.definition());
        RelNode body = within(node.name(), definition.heading(), node.body());
        return node.mapChildren(child -> child == node.definition() ? definition : body);
    }

    /** Lowers a relation in which a name stands for rows of these columns. */
    RelNode within(Name name, List<Column> columns, RelNode relation) {
        List<Column> hidden = withs.put(name.folded(), columns);
        RelNode lowered = lower(relation);
        withs.compute(name.folded(), (key, closed) -> hidden);
        return lowered;
    }

    private RelNode reference(WithReferenceNode node) {
        return node.with(
                List.of(),
                copies(
                        node.declaredColumns(),
                        Objects.requireNonNull(withs.get(node.name().folded()))));
    }

    private List<Column> copies(List<Column> originals, List<Column> sources) {
        return Lists.zip(originals, sources, (column, source) -> define(column, Decomposition.read(source)));
    }

    // Columns.

    /** The node over lowered items and a lowered input. */
    ComputingNode define(ComputingNode node, List<Operand> items, RelNode input) {
        List<Column> columns = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            Column column = node.declaredColumns().get(i);
            columns.add(node.passesThrough(i) ? lowered(column) : define(column, items.get(i)));
        }
        return (ComputingNode) ((ComputingNode) node.with(items, columns)).withInput(input);
    }

    private Column define(Column original, Operand value) {
        return define(original, value.type(), representations.isPadded(value));
    }

    /** The column that stands for one of the plan from now on. */
    Column define(Column original, Type type, boolean padded) {
        if (original.type().kind() != TypeKind.DECIMAL) {
            return original;
        }
        Column column = type.equals(original.type())
                ? original
                : new Column(original.id(), original.qualifier(), original.name(), type);
        replacements.put(original, column);
        return representations.mark(column, padded);
    }

    Column lowered(Column original) {
        return replacements.getOrDefault(original, original);
    }

    Operand read(AttributeOperand attribute) {
        Column column = lowered(attribute.column());
        return column == attribute.column() ? attribute : new AttributeOperand(column, attribute.location());
    }

    List<Operand> read(List<Column> originals) {
        return Lists.map(originals, column -> Decomposition.read(lowered(column)));
    }

    /** A lowered relation in which these values stand for these columns of the plan from now on. */
    RelNode project(List<Operand> values, List<Column> originals, RelNode input) {
        List<Column> columns = Lists.zip(originals, values, (original, value) -> {
            if (value instanceof AttributeOperand attribute && attribute.column() == lowered(original)) {
                return attribute.column();
            }
            Column column = annotations.columns().create(original.qualifier(), original.name(), value.type());
            replacements.put(original, column);
            return representations.mark(column, representations.isPadded(value));
        });
        return columns.equals(input.heading()) ? input : new ProjectionNode(values, columns, input, input.location());
    }

    RelNode keep(List<Column> originals, RelNode input) {
        return project(read(originals), originals, input);
    }

    Column fresh(Name name, Type type) {
        return annotations.columns().create(null, name, type);
    }

    PropertyDeriver properties() {
        return annotations.properties();
    }

    ColumnReads reads() {
        if (reads == null) {
            reads = new ColumnReads(plan);
        }
        return reads;
    }
}
