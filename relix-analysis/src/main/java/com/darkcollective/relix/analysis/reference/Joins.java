package com.darkcollective.relix.analysis.reference;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.DivisionNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Evaluates every operator that pairs rows, by nested loops. */
final class Joins {
    private Joins() {}

    static Relation evaluate(JoinNode node, Environment outer) {
        Relation left = Relations.evaluate(node.left(), outer);
        if (node instanceof LateralJoinNode lateral) {
            return lateral(lateral, left, outer);
        }
        Relation right = Relations.evaluate(node.right(), outer);
        outer.run()
                .spend(
                        (long) left.rows().size() * right.rows().size(),
                        (left.columns().size() + right.columns().size()) / 4);
        return switch (node.kind()) {
            case SEMI_JOIN ->
                left.filter(row -> !partners(node, outer.at(left, row), right).isEmpty());
            case ANTI_JOIN ->
                left.filter(row -> partners(node, outer.at(left, row), right).isEmpty());
            case NATURAL_JOIN, COMPOSITION -> withoutShared((NameJoinNode) node, pairs(node, left, right, outer));
            case DIVISION -> divide((DivisionNode) node, left, right);
            case PRODUCT, THETA_JOIN, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN ->
                pairs(node, left, right, outer);
            default -> throw new IllegalStateException("no meaning is given to " + node.kind());
        };
    }

    /** The positions of the right rows that match the current left row. */
    private static List<Integer> partners(JoinNode node, Environment atLeft, Relation right) {
        List<Integer> partners = new ArrayList<>();
        for (int i = 0; i < right.rows().size(); i++) {
            if (Conditions.allHold(
                    node.expressions(), atLeft.at(right, right.rows().get(i)))) {
                partners.add(i);
            }
        }
        return partners;
    }

    private static Relation pairs(JoinNode node, Relation left, Relation right, Environment outer) {
        boolean keepsLeft = node.kind() == Kind.LEFT_OUTER_JOIN || node.kind() == Kind.FULL_OUTER_JOIN;
        boolean keepsRight = node.kind() == Kind.RIGHT_OUTER_JOIN || node.kind() == Kind.FULL_OUTER_JOIN;
        List<Row> rows = new ArrayList<>();
        Set<Integer> matched = new HashSet<>();
        for (Row row : left.rows()) {
            List<Integer> partners = partners(node, outer.at(left, row), right);
            partners.forEach(partner -> rows.add(row.concat(right.rows().get(partner))));
            matched.addAll(partners);
            if (keepsLeft && partners.isEmpty()) {
                rows.add(row.concat(Row.nulls(right.columns().size())));
            }
        }
        for (int i = 0; i < right.rows().size(); i++) {
            if (keepsRight && !matched.contains(i)) {
                rows.add(Row.nulls(left.columns().size()).concat(right.rows().get(i)));
            }
        }
        return new Relation(Lists.concat(left.columns(), right.columns()), rows);
    }

    /** ⋈ drops the shared columns of the right input, and ∘ those of both. */
    private static Relation withoutShared(NameJoinNode node, Relation pairs) {
        List<Column> kept = new ArrayList<>(pairs.columns());
        kept.removeAll(node.sharedOnRight());
        if (node.kind() == Kind.COMPOSITION) {
            kept.removeAll(node.sharedOnLeft());
        }
        return pairs.keeping(kept);
    }

    private static Relation lateral(LateralJoinNode node, Relation left, Environment outer) {
        List<Column> rightColumns = node.right().heading();
        List<Row> rows = new ArrayList<>();
        for (Row row : left.rows()) {
            List<Row> partners =
                    Relations.evaluate(node.right(), outer.at(left, row)).rows();
            partners.forEach(partner -> rows.add(row.concat(partner)));
            if (node.isOuter() && partners.isEmpty()) {
                rows.add(row.concat(Row.nulls(rightColumns.size())));
            }
        }
        return new Relation(Lists.concat(left.columns(), rightColumns), rows);
    }

    /** Keeps each candidate that the dividend has together with every row of the divisor. */
    private static Relation divide(DivisionNode node, Relation dividend, Relation divisor) {
        Relation pairs = dividend.keeping(Lists.concat(node.heading(), node.sharedOnLeft()));
        List<Type> types = pairs.types();
        Set<Row> present = new HashSet<>(Lists.map(pairs.rows(), row -> row.key(types)));
        List<Row> required = divisor.keeping(node.sharedOnRight()).rows();
        return dividend.keeping(node.heading())
                .distinct()
                .filter(candidate -> required.stream()
                        .allMatch(row -> present.contains(candidate.concat(row).key(types))));
    }
}
