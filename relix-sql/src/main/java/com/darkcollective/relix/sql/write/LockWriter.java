package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.LockNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RowLock;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.text.From;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes LOCK ROWS. A locking clause names items of its own FROM, and locks every table of a derived table that it names,
 * so each such item must hold only tables that want the same lock.
 */
final class LockWriter {
    private final QueryWriter writer;

    /** The scans that have been written, and whose locks no clause has taken yet. */
    private final List<RelationNode> untaken = new ArrayList<>();

    LockWriter(QueryWriter writer) {
        this.writer = writer;
    }

    /** The lock of a scan that is being written, which a clause must then take. */
    @Nullable
    RowLock await(RelationNode scan) {
        RowLock lock = scan.options().lock();
        if (lock != null) {
            writer.dialect.require(Capability.ROW_LOCKS, lock.toString(), scan);
            untaken.add(scan);
        }
        return lock;
    }

    void requireAllTaken() {
        if (!untaken.isEmpty()) {
            throw refused("no LOCK ROWS takes it", untaken.get(0));
        }
    }

    boolean locksRows(RelNode node) {
        return node.contains(Kind.LOCK) || (!untaken.isEmpty() && node.isVolatile());
    }

    Block lock(LockNode node) {
        int first = untaken.size();
        Block block = writer.block(node.input());
        List<RelationNode> scans = untaken.subList(first, untaken.size());
        if (scans.isEmpty()) {
            return block;
        }
        if (block.isPast(Block.Stage.ROWS)) {
            throw refused("its rows are no longer those of its tables", scans.get(0));
        }
        Map<RowLock, List<Source>> tables = new LinkedHashMap<>();
        List<Source> items = From.sources(block.from);
        int taken = 0;
        for (Source item : items) {
            Set<@Nullable RowLock> wanted = new HashSet<>();
            int count = survey(item, wanted);
            if (count > 0) {
                if (wanted.size() > 1) {
                    throw refused("it would lock other tables too", scans.get(0));
                }
                tables.computeIfAbsent(Objects.requireNonNull(wanted.iterator().next()), lock -> new ArrayList<>())
                        .add(item);
                taken += count;
            }
        }
        if (taken != scans.size()) {
            throw refused("its rows are no longer those of its tables", scans.get(0));
        }
        scans.clear();
        block.locks = tables.entrySet().stream()
                .map(each -> new Query.Locking(
                        each.getKey(), each.getValue().size() == items.size() ? List.of() : each.getValue()))
                .toList();
        block.stage = Block.Stage.LIMITED;
        return block;
    }

    /** Adds the lock of each table that a clause on this item would reach, and counts those that are yet to be taken. */
    private static int survey(Source item, Set<@Nullable RowLock> wanted) {
        Query query = item.query();
        while (query instanceof Query.With with) {
            query = with.body();
        }
        if (query == null) {
            if (item.storedTable() != null) {
                wanted.add(item.lock());
            }
            return item.lock() == null ? 0 : 1;
        }
        if (query instanceof Query.Select select
                && !select.distinct()
                && select.distinctOn().isEmpty()
                && select.groupBy() == null
                && !Lists.any(select.items(), value -> value.readsSeveralRows())) {
            int count = 0;
            for (Source inner : From.sources(select.from())) {
                count += survey(inner, wanted);
            }
            return select.locks().isEmpty() ? count : 0;
        }
        if (query instanceof Query.Select || query instanceof Query.Compound) {
            wanted.add(null);
        }
        return 0;
    }

    private RuntimeException refused(String reason, RelationNode scan) {
        return writer.dialect.unsupported(scan.options().lock() + " on " + scan.name(), reason, scan);
    }
}
