package com.darkcollective.relix.optimizer.internal.limit;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The rows that are wanted of a relation: of those with no NULL in {@code required}, {@code count} after the first
 * {@code offset} in an order, and with {@code ties} the peers of the last.
 */
record Top(Operand offset, Operand count, List<SortKey> order, boolean ties, List<Operand> required) {
    static final LiteralOperand ZERO = LiteralOperand.of(0);

    /** Past this size a key is not worth computing twice, and a chain of projections could double it at each step. */
    private static final int LARGEST_KEY = 64;

    /** So many rows can be sorted again at no cost that shows. */
    private static final int FEW = 1000;

    private static final int LEAST_GAIN = 4;

    static Top first(long count, List<SortKey> order) {
        return new Top(ZERO, LiteralOperand.of(count), order, false, List.of());
    }

    static OptionalLong constant(Operand bound) {
        return bound instanceof LiteralOperand literal && literal.value() instanceof Long value
                ? OptionalLong.of(value)
                : OptionalLong.empty();
    }

    /** Whether a second evaluation is cheap, and gives the same value. */
    static boolean isRepeatable(Operand value) {
        return !value.isVolatile() && !value.containsAny(KindSet.SUBQUERIES) && value.size() <= LARGEST_KEY;
    }

    boolean isRepeatable() {
        return isRepeatable(offset)
                && isRepeatable(count)
                && Lists.all(order, key -> isRepeatable(key.value()))
                && Lists.all(required, value -> isRepeatable(value) && value.isPure());
    }

    boolean skips() {
        return constant(offset).orElse(1) != 0;
    }

    /** These rows and those that are skipped. Null if their number is a sum that could overflow. */
    @Nullable
    Top fromTheStart() {
        if (!skips()) {
            return this;
        }
        long skipped = constant(offset).orElse(-1);
        long taken = constant(count).orElse(-1);
        return skipped < 0 || taken < 0 || skipped + taken < 0
                ? null
                : new Top(ZERO, LiteralOperand.of(skipped + taken), order, ties, required);
    }

    Top by(List<SortKey> keys, List<Operand> alsoRequired) {
        return new Top(offset, count, keys, ties, Lists.concat(required, alsoRequired));
    }

    Top through(Substitution definitions) {
        return new Top(
                offset,
                count,
                Lists.map(order, key -> new SortKey(definitions.in(key.value()), key.order())),
                ties,
                Lists.map(required, definitions::in));
    }

    /** Whether a relation is limited to as few rows already. */
    boolean isMetBy(RelNode relation) {
        if (!(relation instanceof LimitNode || relation instanceof LimitWithTiesNode)) {
            return false;
        }
        Operand own = relation.expressions().get(1);
        return own.equals(count)
                || constant(own).orElse(Long.MAX_VALUE) <= constant(count).orElse(-1);
    }

    /** Why a target is better off without a second sort, or null. A parameter is taken for the size of a page. */
    @Nullable
    Reason savesLittle(RelNode input, RuleScope scope) {
        if (scope.target() == Planner.NONE) {
            return null;
        }
        double wanted = constant(count).orElse(1);
        boolean pays = scope.properties().isMeasured(input)
                ? scope.properties().expectedRows(input) >= LEAST_GAIN * wanted
                : wanted <= FEW;
        return pays ? null : Reason.cost(() -> "it may keep most of the rows, which would then be sorted twice");
    }

    RelNode of(RelNode relation, SourceLocation location) {
        List<Predicate> present = Lists.map(required, value -> new NullPredicate(value, true, location));
        RelNode rows = present.isEmpty() ? relation : new SelectionNode(Predicates.and(present), relation, location);
        RelNode sorted = order.isEmpty() ? rows : new SortNode(order, rows, location);
        return ties
                ? new LimitWithTiesNode(offset, count, order, sorted, location)
                : new LimitNode(offset, count, sorted, location);
    }
}
