package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A plan tests conjuncts from left to right. PostgreSQL tests those on one table before those on several, and of those
 * the cheaper first, so that {@code 1 / (a - b) > 0 AND a - b <> 0} does not fail.
 */
final class ConjunctOrder {
    private ConjunctOrder() {}

    /** Puts the conjuncts that may fail in that order, if all they read is columns of tables, whose cost is known. */
    static Predicate cheapestFirst(Predicate condition, List<RelationNode> scans) {
        if (!condition.mayFail() || condition.kind() != Kind.AND) {
            return condition;
        }
        List<Predicate> conjuncts = Predicates.conjuncts(condition);
        List<Predicate> failing =
                conjuncts.stream().filter(ConjunctOrder::isRanked).toList();
        if (failing.size() < 2) {
            return condition;
        }
        Map<Column, Integer> tables = new HashMap<>();
        for (int i = 0; i < scans.size(); i++) {
            for (Column column : scans.get(i).declaredColumns()) {
                tables.put(column, i);
            }
        }
        List<Ranked> ranked = new ArrayList<>();
        for (Predicate conjunct : failing) {
            Set<Column> read = FreeColumns.of(conjunct);
            if (!tables.keySet().containsAll(read)) {
                return condition;
            }
            ranked.add(new Ranked(
                    conjunct, read.stream().map(tables::get).distinct().count(), cost(conjunct)));
        }
        ranked.sort(Comparator.comparingLong(Ranked::tables).thenComparingInt(Ranked::cost));
        Iterator<Ranked> next = ranked.iterator();
        List<Predicate> sorted =
                Lists.rewrite(conjuncts, part -> isRanked(part) ? next.next().conjunct() : part);
        return sorted == conjuncts ? condition : Predicates.and(sorted);
    }

    private record Ranked(Predicate conjunct, long tables, int cost) {}

    private static boolean isRanked(Predicate conjunct) {
        return conjunct.mayFail() && !conjunct.isVolatile() && !conjunct.containsAny(KindSet.SUBQUERIES);
    }

    /** How many functions are called for a row. Constants are folded, and a cast of text is two calls. */
    private static int cost(Operand expression) {
        if (!expression.contains(Kind.ATTRIBUTE)) {
            return 0;
        }
        int cost = switch (expression.kind()) {
            case ARITHMETIC, NEGATION, COMPARISON, LIKE, FUNCTION_CALL -> 1;
            case IN -> expression.operands().size() / 2;
            case CAST ->
                expression.type().isText()
                                != expression.operands().get(0).type().isText()
                        ? 2
                        : 1;
            default -> 0;
        };
        for (Operand part : expression.operands()) {
            cost += cost(part);
        }
        return cost;
    }
}
