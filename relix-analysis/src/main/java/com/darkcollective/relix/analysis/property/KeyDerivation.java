package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.function.builtin.WindowFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Derives the {@link Keys} of each operator from those of its inputs. */
public final class KeyDerivation extends Derivation<Keys> {
    @Override
    Keys derive(RelNode node) {
        return switch (RelOperator.of(node)) {
            case RELATION -> scan((RelationNode) node);
            case VIEW -> positional(((ViewNode) node).body(), node);
            case RELATION_FUNCTION_CALL -> positional(((RelationFunctionCall) node).body(), node);
            case VALUES -> ((ValuesNode) node).rowCount() <= 1 ? Keys.ONE_ROW : Keys.NONE;
            case FUNCTION_SCAN -> numbered((FunctionScanNode) node);
            case PROJECT_SET -> Keys.NONE;
            case SELECTION -> filtered((SelectionNode) node);
            case PROJECTION, RENAME -> projected((ComputingNode) node);
            case AGGREGATION -> grouped((AggregationNode) node);
            case DISTINCT -> ofFirst(node).withHeading(node.heading());
            case LIMIT -> ((LimitNode) node).constantCount().orElse(2) <= 1 ? Keys.ONE_ROW : ofFirst(node);
            case DISTINCT_ON -> chosen((DistinctOnNode) node);
            case SORT, LIMIT_WITH_TIES, LOCK, SAMPLE, BARRIER, SEMI_JOIN, ANTI_JOIN -> ofFirst(node);
            case WINDOW -> numbered((WindowNode) node);
            case WITH -> ofRight(node);
            case PRODUCT, THETA_JOIN, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, LATERAL_JOIN -> joined((JoinNode) node);
            case NATURAL_JOIN ->
                new Keys(
                        FixedList.of(),
                        ofFirst(node).duplicateFree() && ofRight(node).duplicateFree());
            case DIVISION -> Keys.NONE.withHeading(node.heading());
            case RECURSION -> declared(((RecursionNode) node).mode(), node);
            case UNION,
                    UNION_ALL,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    DIFFERENCE,
                    DIFFERENCE_ALL,
                    SYMMETRIC_DIFFERENCE,
                    OUTER_UNION -> declared(((SetOperationNode) node).mode(), node);
            case WITH_REFERENCE, FULL_OUTER_JOIN, COMPOSITION -> Keys.NONE;
        };
    }

    private static Keys declared(MaterializationMode mode, RelNode node) {
        return mode == MaterializationMode.SET ? Keys.NONE.withHeading(node.declaredColumns()) : Keys.NONE;
    }

    private static Keys numbered(FunctionScanNode scan) {
        return Keys.of(
                scan.declaredColumns().stream()
                        .filter(scan::isOrdinality)
                        .map(column -> Keys.Key.strict(FixedList.of(column)))
                        .toList(),
                false);
    }

    private Keys chosen(DistinctOnNode node) {
        if (node.keys().isEmpty()) {
            return Keys.ONE_ROW;
        }
        List<Column> keys = node.keyColumns();
        return keys.size() == node.keys().size() ? ofFirst(node).withHeading(distinct(keys)) : ofFirst(node);
    }

    private static List<Column> distinct(List<Column> columns) {
        return columns.stream().distinct().toList();
    }

    private static Keys scan(RelationNode scan) {
        Table table = scan.table();
        if (table.uniqueKeys().isEmpty()) {
            return Keys.NONE;
        }
        List<Keys.Key> keys = new ArrayList<>(table.uniqueKeys().size());
        for (int i = 0; i < table.uniqueKeys().size(); i++) {
            Keys.Key key = keyAt(table.uniqueKeys().get(i), scan);
            if (key != null) {
                keys.add(key);
            }
        }
        return keys.isEmpty() ? Keys.NONE : Keys.of(keys, false);
    }

    /** Null unless the scan reads all of it. */
    private static Keys.@Nullable Key keyAt(List<Integer> positions, RelationNode scan) {
        List<Column> columns = new ArrayList<>(positions.size());
        List<Column> nullable = FixedList.of();
        for (int i = 0; i < positions.size(); i++) {
            TableColumn stored = scan.table().columns().get(positions.get(i));
            Column column = named(stored.name(), scan.declaredColumns());
            if (column == null || columns.contains(column)) {
                return null;
            }
            columns.add(column);
            nullable = stored.nullable() ? Lists.concat(nullable, FixedList.of(column)) : nullable;
        }
        return new Keys.Key(columns, nullable);
    }

    static @Nullable Column named(Name name, List<Column> columns) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(name)) {
                return columns.get(i);
            }
        }
        return null;
    }

    private Keys positional(RelNode body, RelNode node) {
        return of(body).renamed(body.heading(), node.declaredColumns(), of(body).duplicateFree());
    }

    /** A row number tells apart the rows of its partition. */
    private Keys numbered(WindowNode window) {
        Keys keys = ofFirst(window);
        for (int i = 0; i < window.expressions().size(); i++) {
            WindowCall call = (WindowCall) window.expressions().get(i);
            if (call.function().is(WindowFunctions.ROW_NUMBER)
                    && Lists.all(call.partitionBy(), AttributeOperand.class::isInstance)) {
                keys = keys.withHeading(Lists.concat(
                        distinct(Lists.map(call.partitionBy(), key -> ((AttributeOperand) key).column())),
                        FixedList.of(window.declaredColumns().get(i))));
            }
        }
        return keys;
    }

    private Keys filtered(SelectionNode filter) {
        Keys keys = ofFirst(filter);
        if (keys.keys().isEmpty()) {
            return keys;
        }
        Set<Column> constant = Conjuncts.constant(filter.predicate());
        if (filter.input() instanceof WindowNode window) {
            for (int i = 0; i < window.expressions().size(); i++) {
                if (RowNumbers.last(filter.predicate(), window, i) <= 1) {
                    constant.add(window.declaredColumns().get(i));
                }
            }
        }
        return keys.given(
                constant,
                Lists.all(keys.keys(), Keys.Key::isStrict) ? Set.of() : Conjuncts.notNull(filter.predicate()));
    }

    private Keys projected(ComputingNode node) {
        Keys input = of(node.input());
        if (input.isNone()) {
            return input;
        }
        boolean keepsAll = input.duplicateFree()
                && (node.kind() == Kind.RENAME
                        || (input.keys().isEmpty()
                                && new HashSet<>(sources(node))
                                        .containsAll(node.input().heading())));
        return renamed(input, node, keepsAll);
    }

    /** Two grouping sets can give the same row, so they have no key. */
    private Keys grouped(AggregationNode node) {
        if (!node.groupingSets().isEmpty()) {
            return Keys.NONE;
        }
        List<Column> keys = new ArrayList<>();
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            if (node.isKey(i)) {
                keys.add(node.declaredColumns().get(i));
            }
        }
        return keys.isEmpty()
                ? Keys.ONE_ROW
                : renamed(of(node.input()), node, false).withHeading(keys);
    }

    private static Keys renamed(Keys input, ComputingNode node, boolean duplicateFree) {
        return input.renamed(
                input.keys().isEmpty() ? FixedList.of() : sources(node), node.declaredColumns(), duplicateFree);
    }

    private static List<@Nullable Column> sources(ComputingNode node) {
        List<@Nullable Column> sources = new ArrayList<>(node.expressions().size());
        for (Operand item : node.expressions()) {
            sources.add(source(item));
        }
        return sources;
    }

    /** The column whose very value an item has, or null. */
    static @Nullable Column source(Operand item) {
        Operand value = item instanceof CastOperand cast && cast.isRelabeling() ? cast.value() : item;
        return value instanceof AttributeOperand attribute ? attribute.column() : null;
    }

    private Keys joined(JoinNode join) {
        Keys left = of(join.left());
        if (left.isNone()) {
            return left;
        }
        Keys right = of(join.right());
        if (left.keys().isEmpty() || right.keys().isEmpty()) {
            return left.duplicateFree() && right.duplicateFree() ? new Keys(FixedList.of(), true) : Keys.NONE;
        }
        return Keys.ofJoin(
                left,
                !join.padsLeft() && matchesOnce(join, JoinSides.Side.RIGHT),
                right,
                !join.padsRight() && join.kind() != Kind.LATERAL_JOIN && matchesOnce(join, JoinSides.Side.LEFT));
    }

    /** Whether each row of the other input matches at most one row of the input on {@code side}. */
    public boolean matchesOnce(JoinNode join, JoinSides.Side side) {
        Keys keys = of(side == JoinSides.Side.LEFT ? join.left() : join.right());
        if (keys.keys().isEmpty() || !(join instanceof ConditionalJoinNode conditional)) {
            return keys.coveredBy(Set.of(), true);
        }
        List<Predicate> conjuncts = Predicates.conjuncts(conditional.condition());
        for (Keys.Key key : keys.keys()) {
            if (Lists.all(key.columns(), column -> isFixed(column, conjuncts, join, side))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a conjunct equates a column of the input on {@code side} with a value that does not read that input. */
    private static boolean isFixed(Column column, List<Predicate> conjuncts, JoinNode join, JoinSides.Side side) {
        JoinSides sides = null;
        for (int i = 0; i < conjuncts.size(); i++) {
            Operand value = Conjuncts.equatedWith(column, conjuncts.get(i));
            if (value != null) {
                // An outer column is taken for one of the larger input. That can only lose a key.
                sides = sides == null ? JoinSides.of(join, Set.of()) : sides;
                JoinSides.Side read = sides.of(value);
                if (read != side && read != JoinSides.Side.BOTH) {
                    return true;
                }
            }
        }
        return false;
    }
}
