package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.placement.TableLocations;
import com.darkcollective.relix.engine.scan.ScanRequest;
import com.darkcollective.relix.engine.scan.ScannedTable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/** Makes the fragments that connectors give. On the way down a plan, it notes the limit and the filters above each scan. */
final class ScanFragments {
    private final TableLocations tables;
    private final LocalTables locals;
    private final IdentityHashMap<RelNode, Long> limits = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, ScanFilters> filters = new IdentityHashMap<>();

    ScanFragments(TableLocations tables, LocalTables locals) {
        this.tables = tables;
        this.locals = locals;
    }

    /** An operator, less the conditions that a connector beneath it applies exactly. Its scan must be cut next. */
    RelNode remainder(RelNode node) {
        if (node instanceof LimitNode limit) {
            note(limit);
        }
        if (!(node instanceof SelectionNode selection
                && selection.input() instanceof RelationNode scan
                && tables.of(scan) instanceof ScannedTable table)) {
            return node;
        }
        ScanFilters shared = new ScanFilters(scan, table, Predicates.conjuncts(selection.predicate()));
        filters.put(scan, shared);
        if (shared.kept().isEmpty()) {
            return scan;
        }
        limits.remove(scan);
        return new SelectionNode(Predicates.and(shared.kept()), scan, selection.location());
    }

    /** A limit passes only what keeps each row. It is dropped again if the selection leaves anything to test. */
    private void note(LimitNode limit) {
        RelNode below = limit.input();
        while (below instanceof ProjectionNode || below instanceof RenameNode) {
            below = ((UnaryNode) below).input();
        }
        long offset = limit.constantOffset().orElse(-1);
        long count = limit.constantCount().orElse(-1);
        if ((below instanceof SelectionNode selection ? selection.input() : below) instanceof RelationNode scan
                && tables.of(scan) instanceof ScannedTable
                && offset >= 0
                && count >= 0
                && count <= Long.MAX_VALUE - offset) {
            limits.put(scan, offset + count);
        }
    }

    /** The fragment for these columns of a scan. If there are none, the table's first stands for its rows. */
    Fragment fragment(RelationNode scan, ScannedTable from, List<Column> needed) {
        TableColumn first = scan.table().columns().get(0);
        List<Column> fetched = needed.isEmpty() ? List.of(locals.newColumn(first.name(), first.type())) : needed;
        ScanFilters shared =
                Objects.requireNonNullElseGet(filters.remove(scan), () -> new ScanFilters(scan, from, List.of()));
        Long limit = limits.remove(scan);
        ScanRequest request = new ScanRequest(
                from,
                Lists.map(fetched, column -> scan.table().positionOf(column.name())),
                shared.sent(),
                limit == null ? OptionalLong.empty() : OptionalLong.of(limit),
                null);
        RelNode rows = shared.taken().isEmpty()
                ? scan
                : new SelectionNode(Predicates.and(shared.taken()), scan, scan.location());
        return new Fragment(
                request,
                limit == null
                        ? rows
                        : new LimitNode(
                                LiteralOperand.of(0), LiteralOperand.of(limit.longValue()), rows, scan.location()),
                fetched,
                false,
                locals.create(
                        from.source() + "_" + scan.table().name().name().text(),
                        Lists.map(fetched, column -> new TableColumn(column.name(), column.type(), true))));
    }
}
