package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.estimate.RowEstimate;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how each key filter of a fragment is sent: as a list, as a list in batches, or as ranges that cover the keys.
 * Costs are in rows fetched. Each key is a constant, never SQL.
 */
final class KeyConditions {
    private static final SourceLocation NOWHERE = SourceLocation.NONE;

    private static final double COST_OF_A_KEY = 0.25;
    /** What it costs a source to read a row that it does not send. Without an index, each batch reads them all. */
    private static final double COST_OF_A_READ = 0.02;
    /** So few are sent whatever the estimates say. */
    static final int FEW_KEYS = 1_000;
    /** More than this are not held in the heap. */
    static final int MOST_KEYS = 2_000_000;

    private final Schedule.Step step;
    private final RowEstimate size;
    private final KeyReader reader;

    KeyConditions(Schedule.Step step, RowEstimate size, KeyReader reader) {
        this.step = step;
        this.size = size;
        this.reader = reader;
    }

    /** The conjuncts of each statement. No row passes two of them, and there is none if no row could match. */
    List<List<Predicate>> batches() {
        if (Lists.any(step.filters(), filter -> filter.count() == 0 && filter.match() == KeyPath.Match.EQUAL)) {
            return List.of();
        }
        List<Predicate> common = new ArrayList<>();
        List<Predicate> batches = List.of();
        double rows = size.rows();
        for (KeyFilter filter : step.filters()) {
            KeyLists lists = new KeyLists(filter, step.fragment().database());
            double spared = rows * (1 - filter.leastShare());
            double cost = COST_OF_A_KEY * filter.count();
            // Statistics may be stale, so keys that are few beside the rows are sent even if they seem to spare none.
            if (filter.count() > MOST_KEYS || (filter.count() > FEW_KEYS && cost > Math.max(spared, rows / 100))) {
                between(filter, lists).ifPresent(common::add);
                continue;
            }
            List<List<@Nullable Object>> read = reader.keys(filter);
            if (Lists.any(read, key -> key.get(0) == null)) {
                continue;
            }
            List<List<Object>> keys = lists.fitted(read);
            if (keys.isEmpty() && filter.match() == KeyPath.Match.EQUAL) {
                return List.of();
            }
            List<Predicate> parts = lists.exactly(keys);
            if (parts.size() > 1
                    && !(batches.isEmpty() && distributes() && cost + rereading(filter, parts.size()) < spared)) {
                parts = lists.covering(keys).stream().toList();
            }
            parts = withNulls(filter, parts);
            if (parts.size() > 1) {
                batches = parts;
            } else {
                parts.stream().filter(part -> !common.contains(part)).forEach(common::add);
            }
            rows *= parts.isEmpty() ? 1 : filter.share();
        }
        return batches.isEmpty() ? List.of(common) : Lists.map(batches, batch -> Lists.concat(common, List.of(batch)));
    }

    private Optional<Predicate> between(KeyFilter filter, KeyLists lists) {
        if (filter.match() != KeyPath.Match.EQUAL
                || !KeyLists.hasRanges(filter.keys().heading().get(0).type())) {
            return Optional.empty();
        }
        List<@Nullable Object> bounds = reader.bounds(filter);
        return lists.between(Objects.requireNonNull(bounds.get(0)), Objects.requireNonNull(bounds.get(1)));
    }

    /** The first statement also asks for the NULLs, if they can match. */
    private static List<Predicate> withNulls(KeyFilter filter, List<Predicate> parts) {
        if (filter.match() == KeyPath.Match.EQUAL || parts.isEmpty()) {
            return parts;
        }
        Predicate isNull =
                new NullPredicate(new AttributeOperand(filter.columns().get(0), NOWHERE), false, NOWHERE);
        return Lists.concat(List.of(Predicates.or(List.of(parts.get(0), isNull))), parts.subList(1, parts.size()));
    }

    /** Whether the fragment is the union of its batches: it has no order, and is the same rows each time that it is run. */
    private boolean distributes() {
        RelNode relation = step.fragment().relation();
        return !step.fragment().isNumbered()
                && !relation.isVolatile()
                && !relation.containsAny(KindSet.of(Kind.LIMIT, Kind.LIMIT_WITH_TIES, Kind.DISTINCT_ON, Kind.WINDOW));
    }

    private double rereading(KeyFilter filter, int batches) {
        Lineage.End origin =
                new Lineage(step.fragment().relation()).origin(filter.columns().get(0));
        boolean indexed = origin != null && leadsAnIndex(((RelationNode) origin.relation()).table(), origin.column());
        return indexed ? 0 : (batches - 1) * size.unfiltered() * COST_OF_A_READ;
    }

    private static boolean leadsAnIndex(Table table, Column column) {
        int position = table.positionOf(column.name());
        return Lists.any(table.uniqueKeys(), key -> !key.isEmpty() && key.get(0) == position)
                || Lists.any(
                        table.indexes(),
                        index -> index.condition() == null
                                && index.keys().get(0).value() instanceof AttributeOperand first
                                && first.column().name().equals(column.name()));
    }
}
