package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.analysis.value.Numbers;
import com.darkcollective.relix.analysis.value.UndecidedException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.literal.SpecialValues;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Evaluates relations: the leaves and the simple unary operators here, and the rest in a file for each family. */
final class Relations {
    private static final Set<Kind> ORDERED = EnumSet.of(
            Kind.SORT,
            Kind.SELECTION,
            Kind.PROJECTION,
            Kind.RENAME,
            Kind.LIMIT,
            Kind.LIMIT_WITH_TIES,
            Kind.LOCK,
            Kind.DISTINCT,
            Kind.SAMPLE,
            Kind.BARRIER,
            Kind.WITH);

    private Relations() {}

    static Relation evaluate(RelNode node, Environment outer) {
        try {
            Relation result = compute(node, outer);
            outer.run().spend(result.rows().size(), result.columns().size());
            return ORDERED.contains(node.kind()) ? result : outer.run().inAnyOrder(result.unsorted());
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException failure) {
            throw new EvaluationException(failure, node.location());
        }
    }

    private static Relation compute(RelNode node, Environment outer) {
        return switch (RelOperator.of(node)) {
            case RELATION -> scan((RelationNode) node, outer.run().symbols());
            case VIEW -> evaluate(((ViewNode) node).body(), outer).under(node.declaredColumns());
            case RELATION_FUNCTION_CALL -> call((RelationFunctionCall) node, outer);
            case FUNCTION_SCAN, PROJECT_SET ->
                throw new UndecidedException("only its own engine computes a set-returning function");
            case VALUES -> values((ValuesNode) node, outer);
            case WITH_REFERENCE -> outer.read(((WithReferenceNode) node).name()).under(node.declaredColumns());
            case SELECTION -> filter((SelectionNode) node, input(node, outer), outer);
            case PROJECTION, RENAME -> project((UnaryNode) node, input(node, outer), outer);
            case AGGREGATION -> Grouping.evaluate((AggregationNode) node, inAnyOrder(node, outer), outer);
            case WINDOW -> Windows.evaluate((WindowNode) node, inAnyOrder(node, outer), outer);
            case SORT -> sort(((SortNode) node).keys(), inAnyOrder(node, outer), outer);
            case DISTINCT_ON -> distinctOn((DistinctOnNode) node, inAnyOrder(node, outer), outer);
            case LIMIT_WITH_TIES -> withTies((LimitWithTiesNode) node, input(node, outer), outer);
            case LIMIT -> limit(node, input(node, outer), outer);
            case DISTINCT -> input(node, outer).distinct();
            case SAMPLE -> Sampling.evaluate((SampleNode) node, input(node, outer), outer);
            // No other transaction holds a row here.
            case BARRIER, LOCK -> input(node, outer);
            case PRODUCT,
                    THETA_JOIN,
                    LEFT_OUTER_JOIN,
                    RIGHT_OUTER_JOIN,
                    FULL_OUTER_JOIN,
                    SEMI_JOIN,
                    ANTI_JOIN,
                    LATERAL_JOIN,
                    NATURAL_JOIN,
                    COMPOSITION,
                    DIVISION -> Joins.evaluate((JoinNode) node, outer);
            case UNION,
                    UNION_ALL,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    DIFFERENCE,
                    DIFFERENCE_ALL,
                    SYMMETRIC_DIFFERENCE,
                    OUTER_UNION -> combine((SetOperationNode) node, outer);
            case WITH -> NamedRelations.with((WithNode) node, outer);
            case RECURSION -> NamedRelations.recursion((RecursionNode) node, outer);
        };
    }

    private static Relation input(RelNode node, Environment outer) {
        return evaluate(((UnaryNode) node).input(), outer);
    }

    private static Relation inAnyOrder(RelNode node, Environment outer) {
        return outer.run().inAnyOrder(input(node, outer));
    }

    private static Relation filter(SelectionNode node, Relation input, Environment outer) {
        return input.filter(row -> Conditions.holds(node.predicate(), outer.at(input, row)));
    }

    private static Relation combine(SetOperationNode node, Environment outer) {
        return SetOperations.evaluate(node, evaluate(node.left(), outer), evaluate(node.right(), outer));
    }

    private static Relation scan(RelationNode node, SymbolTable symbols) {
        SystemCatalogs.refuseOutsidePostgreSql(node);
        if (node.options().only() || node.options().sample() != null) {
            throw new RelixException(
                    (node.options().only() ? "ONLY" : "TABLESAMPLE")
                            + " cannot be evaluated outside the database that holds the table",
                    node.location());
        }
        if (node.table().definition() != null) {
            throw new RelixException(
                    "the view " + node.name() + " is read by its name, so only its database can evaluate it",
                    node.location());
        }
        Table table = (Table) symbols.resolve(node.table().name(), node.location());
        table.requireRows(node.location());
        List<Row> rows = new ArrayList<>();
        List<Integer> positions = Lists.map(node.declaredColumns(), column -> table.positionOf(column.name()));
        for (List<@Nullable Object> stored : table.rows()) {
            List<@Nullable Object> values = new ArrayList<>();
            for (Column column : node.declaredColumns()) {
                Object value = stored.get(positions.get(values.size()));
                String special = value == null ? null : SpecialValues.text(column.type(), value);
                if (special != null) {
                    throw new EvaluationException(
                            "the reference evaluator cannot compute with the " + special + " in " + column,
                            node.location());
                }
                values.add(value == null ? null : Numbers.fit(value, column.type()));
            }
            rows.add(Row.of(values));
        }
        return new Relation(node.declaredColumns(), rows);
    }

    private static Relation call(RelationFunctionCall node, Environment outer) {
        Row arguments = Expressions.evaluateAll(node.expressions(), outer);
        Environment inside = outer.at(new Relation(node.parameters(), List.of(arguments)), arguments);
        return evaluate(node.body(), inside).under(node.declaredColumns());
    }

    private static Relation values(ValuesNode node, Environment outer) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < node.rowCount(); i++) {
            rows.add(Expressions.evaluateAll(node.row(i), outer));
        }
        return new Relation(node.declaredColumns(), rows);
    }

    private static Relation project(UnaryNode node, Relation input, Environment outer) {
        List<Row> rows = new ArrayList<>();
        for (Row row : input.rows()) {
            rows.add(new Row(
                    Expressions.evaluateAll(node.expressions(), outer.at(input, row))
                            .values(),
                    row.rank()));
        }
        return new Relation(node.declaredColumns(), rows);
    }

    private static Relation sort(List<SortKey> keys, Relation input, Environment outer) {
        Map<Row, List<Row>> ties = new TreeMap<>(Row.order(keys));
        List<Operand> values = Lists.map(keys, SortKey::value);
        for (Row row : input.rows()) {
            ties.computeIfAbsent(Expressions.evaluateAll(values, outer.at(input, row)), key -> new ArrayList<>())
                    .add(row);
        }
        List<Row> sorted = new ArrayList<>();
        for (List<Row> tied : ties.values()) {
            int rank = sorted.size();
            tied.forEach(row -> sorted.add(new Row(row.values(), rank)));
        }
        return input.withRows(sorted);
    }

    private static Relation limit(RelNode node, Relation input, Environment outer) {
        long offset = Expressions.evaluate(node.expressions().get(0), outer) instanceof Long given ? given : 0;
        long count =
                Expressions.evaluate(node.expressions().get(1), outer) instanceof Long given ? given : Long.MAX_VALUE;
        if (offset < 0 || count < 0) {
            throw new IllegalArgumentException("a limit and its offset cannot be negative");
        }
        return input.withRows(input.rows().stream().skip(offset).limit(count).toList());
    }

    private static Relation withTies(LimitWithTiesNode node, Relation input, Environment outer) {
        Relation sorted = sort(node.order(), input, outer);
        List<Row> kept = new ArrayList<>(limit(node, sorted, outer).rows());
        if (!kept.isEmpty()) {
            Row last = kept.get(kept.size() - 1);
            sorted.rows().stream()
                    .dropWhile(row -> row != last)
                    .skip(1)
                    .takeWhile(row -> row.rank() == last.rank())
                    .forEach(kept::add);
        }
        return sorted.withRows(kept);
    }

    private static Relation distinctOn(DistinctOnNode node, Relation input, Environment outer) {
        Set<Row> seen = new TreeSet<>(
                Row.order(Lists.map(node.keys(), key -> new SortKey(key, SortOrder.ASCENDING_NULLS_LAST))));
        return sort(node.order(), input, outer)
                .filter(row -> seen.add(Expressions.evaluateAll(node.keys(), outer.at(input, row))));
    }
}
