package com.darkcollective.relix.analysis.property;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.property.Dependencies.Basis;
import com.darkcollective.relix.analysis.property.Dependencies.Dependency;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import java.util.ArrayList;
import java.util.List;

/** Derives the {@link Dependencies} of each operator from those of its inputs. */
public final class DependencyDerivation extends Derivation<Dependencies> {
    private final KeyDerivation keys;

    public DependencyDerivation(KeyDerivation keys) {
        this.keys = keys;
    }

    @Override
    Dependencies derive(RelNode node) {
        return switch (RelOperator.of(node)) {
            case RELATION -> Dependencies.NONE.plus(ofKeys(node, Basis.TABLE_KEY));
            case VIEW, RELATION_FUNCTION_CALL -> ofFirst(node).plus(positional(node));
            case SELECTION -> ofFirst(node).plus(conditions(node));
            case PROJECTION, RENAME -> ofFirst(node).plus(items(node));
            case AGGREGATION -> grouped((AggregationNode) node);
            case PROJECT_SET,
                    WINDOW,
                    SORT,
                    LIMIT,
                    LIMIT_WITH_TIES,
                    LOCK,
                    DISTINCT_ON,
                    DISTINCT,
                    SAMPLE,
                    BARRIER,
                    SEMI_JOIN,
                    ANTI_JOIN -> ofFirst(node);
            case PRODUCT, THETA_JOIN, NATURAL_JOIN, COMPOSITION ->
                ofFirst(node).plus(ofRight(node)).plus(conditions(node));
            case LEFT_OUTER_JOIN, LATERAL_JOIN -> ofFirst(node).plus(mixed(((JoinNode) node).right()));
            case RIGHT_OUTER_JOIN -> mixed(((JoinNode) node).left()).plus(ofRight(node));
            case FULL_OUTER_JOIN -> mixed(((JoinNode) node).left()).plus(mixed(((JoinNode) node).right()));
            case WITH -> ofRight(node);
            case FUNCTION_SCAN,
                    VALUES,
                    WITH_REFERENCE,
                    DIVISION,
                    RECURSION,
                    UNION,
                    UNION_ALL,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    DIFFERENCE,
                    DIFFERENCE_ALL,
                    SYMMETRIC_DIFFERENCE,
                    OUTER_UNION -> Dependencies.NONE;
        };
    }

    private Dependencies mixed(RelNode input) {
        return of(input).mixed(input);
    }

    private List<Dependency> ofKeys(RelNode node, Basis basis) {
        List<Dependency> found = new ArrayList<>(1);
        for (Keys.Key key : keys.of(node).keys()) {
            if (key.isStrict()) {
                found.add(new Dependency(
                        key.columns(), node.declaredColumns(), key.columns().isEmpty() ? Basis.ROWS : basis));
            }
        }
        return found;
    }

    /** Each group stands for one of its rows, unless a grouping set leaves a key out. */
    private Dependencies grouped(AggregationNode node) {
        return node.groupingSets().isEmpty()
                ? ofFirst(node).plus(items(node)).plus(ofKeys(node, Basis.ROWS))
                : Dependencies.NONE;
    }

    private static List<Dependency> positional(RelNode node) {
        List<Dependency> found = new ArrayList<>();
        List<Column> heading = Parts.inputs(node).get(0).heading();
        for (int i = 0; i < heading.size(); i++) {
            equate(node.declaredColumns().get(i), heading.get(i), found);
        }
        return found;
    }

    private static List<Dependency> conditions(RelNode node) {
        List<Dependency> found = new ArrayList<>(2);
        for (int i = 0; i < node.expressions().size(); i++) {
            Conjuncts.forEachEquality(Predicates.of(node.expressions().get(i)), (column, value) -> {
                if (Conjuncts.isConstant(value)) {
                    found.add(new Dependency(FixedList.of(), FixedList.of(column), Basis.ROWS));
                } else if (value instanceof AttributeOperand other && comparesAlike(column.type(), other.type())) {
                    found.add(new Dependency(FixedList.of(column), FixedList.of(other.column()), Basis.EQUALITY));
                }
            });
        }
        return found;
    }

    private static boolean comparesAlike(Type first, Type second) {
        return (first.isExactNumeric() && second.isExactNumeric())
                || (first.kind() == second.kind()
                        && !first.isOpaque()
                        && first.collation().equals(second.collation()));
    }

    /** A function of values that are equal but can be told apart, as 1.0 and 1.00 can, need not be equal. */
    private static List<Dependency> items(RelNode node) {
        List<Dependency> found = new ArrayList<>();
        for (int i = 0; i < node.declaredColumns().size(); i++) {
            Column column = node.declaredColumns().get(i);
            Operand item = node.expressions().get(i);
            if (item instanceof AttributeOperand source) {
                equate(column, source.column(), found);
            } else if (!(item instanceof AggregateCall)
                    && !item.isVolatile()
                    && !item.containsAny(KindSet.SUBQUERIES)) {
                List<Column> read = new ArrayList<>();
                FreeColumns.forEach(item, read::add);
                if (!Lists.any(read, each -> each.type().hasDistinguishableEquals())) {
                    found.add(new Dependency(read, FixedList.of(column), Basis.ROWS));
                }
            }
        }
        return found;
    }

    private static void equate(Column first, Column second, List<Dependency> found) {
        if (first != second) {
            Dependency forth = new Dependency(FixedList.of(first), FixedList.of(second), Basis.EQUALITY);
            found.add(forth);
            found.add(new Dependency(forth.to(), forth.from(), Basis.EQUALITY));
        }
    }
}
