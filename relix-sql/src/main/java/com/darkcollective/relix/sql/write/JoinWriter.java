package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.JoinSides;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.sql.dialect.Capability;
import com.darkcollective.relix.sql.lower.Terms;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.From;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Writes the joins that SQL has. An input is merged into the FROM when it is only tables and a filter. */
final class JoinWriter {
    private final QueryWriter writer;
    private final Bindings bindings;

    JoinWriter(QueryWriter writer) {
        this.writer = writer;
        this.bindings = writer.bindings;
    }

    Block join(JoinNode join) {
        if (join instanceof LateralJoinNode lateral) {
            return lateral(lateral);
        }
        Predicate written = join instanceof ConditionalJoinNode conditional ? conditional.condition() : null;
        if (written != null
                && !writer.dialect.can(Capability.ANY_SUBQUERY_IN_JOIN)
                && Predicates.conjuncts(written).stream()
                        .anyMatch(part -> part.contains(Kind.SCALAR_SUBQUERY) && Terms.hasCorrelatedSubquery(part))) {
            throw writer.dialect.unsupported(
                    "this outer join", "it takes no correlated scalar subquery in an ON", join);
        }
        if (written != null
                && (join.padsLeft() || join.padsRight())
                && !writer.dialect.can(Capability.ANY_OUTER_JOIN)) {
            checkOuterJoin(join, written);
        }
        boolean full = join.kind() == Kind.FULL_OUTER_JOIN;
        Block left = input(join.left(), join.padsLeft(), full);
        Block right = input(join.right(), join.padsRight(), full);
        Fragment condition = written == null ? null : writer.expressions.condition(written);

        // The filter of a padded input decides matches. That of any other decides rows.
        Fragment padded = join.padsLeft() ? left.where : join.padsRight() ? right.where : null;
        if (padded != null && condition != null) {
            condition = condition.has(Fragment.Trait.MAY_FAIL)
                    ? Fragment.and(padded, condition)
                    : Fragment.and(condition, padded);
        }
        Block joined = new Block(new From.Join(from(left), keywords(join.kind()), from(right), condition));
        joined.where = join.padsLeft() ? null : left.where;
        if (!join.padsRight() && right.where != null) {
            joined.where = Fragment.and(joined.where, right.where);
        }
        return joined;
    }

    private void checkOuterJoin(JoinNode join, Predicate condition) {
        if (bindings.level > 0 && !Collections.disjoint(FreeColumns.of(condition), join.freeColumns())) {
            throw writer.dialect.unsupported(
                    "this outer join", "its ON cannot read a column of an enclosing query", join);
        }
        if (join.kind() != Kind.FULL_OUTER_JOIN) {
            return;
        }
        if (bindings.level > 0 && !join.freeColumns().isEmpty()) {
            throw writer.dialect.unsupported("this FULL JOIN", "it cannot read a column of an enclosing query", join);
        }
        for (Predicate part : Predicates.conjuncts(condition)) {
            if (part.containsAny(KindSet.SUBQUERIES) && !comparesTheSides(part, join)) {
                throw writer.dialect.unsupported(
                        "this FULL JOIN", "its ON takes a subquery only in a comparison of the two sides", join);
            }
        }
    }

    private static boolean comparesTheSides(Predicate conjunct, JoinNode join) {
        JoinSides sides = JoinSides.of(join, Set.of());
        return conjunct instanceof ComparisonPredicate comparison
                && EnumSet.of(sides.of(comparison.left()), sides.of(comparison.right()))
                        .equals(EnumSet.of(JoinSides.Side.LEFT, JoinSides.Side.RIGHT));
    }

    private Block input(RelNode node, boolean padded, boolean full) {
        Block block = writer.block(node).unordered();
        Fragment where = block.where;
        boolean filterMustStay = where != null
                && (full
                        || where.has(Fragment.Trait.VOLATILE)
                        || where.has(Fragment.Trait.MAY_FAIL)
                        || (padded && (where.has(Fragment.Trait.SUBQUERY) || bindings.level > 0)));
        return (block.from == null || block.computes || block.isPast(Block.Stage.ROWS) || filterMustStay)
                ? bindings.wrapUnordered(block, node.heading())
                : block;
    }

    private Block lateral(LateralJoinNode lateral) {
        if (!writer.dialect.can(Capability.LATERAL)) {
            throw writer.dialect.unsupported(
                    "this LATERAL",
                    "it has no lateral joins, and this one is more than a filter and a projection",
                    lateral);
        }
        Block left = input(lateral.left(), false, false);
        List<Column> heading = lateral.right().heading();
        Block right = bindings.over(
                writer.subquery(lateral.right()),
                heading,
                heading.isEmpty() ? null : heading.get(0).qualifier());
        Block joined = new Block(
                lateral.isOuter()
                        ? new From.Join(from(left), "LEFT JOIN LATERAL", from(right), Fragment.atom("TRUE"))
                        : new From.Join(from(left), "CROSS JOIN LATERAL", from(right), null));
        joined.where = left.where;
        return joined;
    }

    private static From from(Block block) {
        return Objects.requireNonNull(block.from);
    }

    private static String keywords(Kind kind) {
        return switch (kind) {
            case PRODUCT -> "CROSS JOIN";
            case LEFT_OUTER_JOIN -> "LEFT JOIN";
            case RIGHT_OUTER_JOIN -> "RIGHT JOIN";
            case FULL_OUTER_JOIN -> "FULL JOIN";
            default -> "JOIN";
        };
    }
}
