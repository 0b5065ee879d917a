package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.estimate.RowEstimate;
import com.darkcollective.relix.analysis.estimate.RowEstimation;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.local.LocalTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What is expected of the local tables before any has arrived: their rows, and the values of their columns. */
final class LocalEstimates {
    /** How many rows a source is taken to have where it cannot say, as of a view. */
    private static final long UNCOUNTED_ROWS = 1_000_000;

    /**
     * The values of a column.
     *
     * @param present how many the local table would have with no key filter
     * @param domain how many the table that they come from has, or if they are not {@code counted}, its rows
     */
    private record Values(double present, double domain, boolean counted) {}

    private final LocalTables locals;
    private final Lineage lineage;
    private final RowEstimation original;
    private final RowEstimation local;
    private final Map<LocalTable, RowEstimate> rows = new HashMap<>();
    private final Map<LocalTable, Fragment> fragments = new HashMap<>();
    private final Map<LocalTable, RelNode> originals = new HashMap<>();
    private final Map<LocalTable, Lineage> lineages = new HashMap<>();
    private final Map<Column, Values> values = new HashMap<>();

    LocalEstimates(LocalTables locals, Lineage lineage, RowEstimation original, PropertyDeriver properties) {
        this.locals = locals;
        this.lineage = lineage;
        this.original = original;
        this.local = RowEstimation.fromSizes(properties::hasAtMostOneRow, scan -> rows(locals.of(scan)));
        locals.files().forEach((table, file) -> rows.put(table, of(file)));
    }

    static RowEstimate of(StoredTable stored) {
        return RowEstimate.of(stored.table().statistics().rows().orElse(UNCOUNTED_ROWS));
    }

    /** Takes in a fragment, and the part of the plan that it was. */
    void add(Fragment fragment, RelNode part) {
        RowEstimate all = original.of(part);
        double fetched = fragment.distinct() ? Math.min(all.rows(), distinct(part, fragment.columns())) : all.rows();
        rows.put(fragment.table(), new RowEstimate(fetched, all.unfiltered()));
        fragments.put(fragment.table(), fragment);
        originals.put(fragment.table(), part);
    }

    RowEstimate rows(LocalTable table) {
        return Objects.requireNonNull(rows.get(table));
    }

    /** A path with its figures. They are taken now, so that a run shares nothing that changes. */
    KeyGraph.Edge measure(KeyPath path) {
        LocalTable target = locals.of(path.target());
        RowEstimate supplier = local.of(path.keys());
        double present = 1;
        double likely = 1;
        double widest = 1;
        double most = 1;
        for (int i = 0; i < path.columns().size(); i++) {
            Values sought = values(path.columns().get(i), rows(target));
            Values keys = values(path.keys().heading().get(i), supplier);
            double domain = domain(sought, keys);
            present *= keys.present();
            likely *= domain;
            widest = Math.max(widest, domain);
            most *= Math.max(domain, sought.domain());
        }
        // Columns of a composite key are far from independent: there are no more pairs than rows.
        double all = rows(target).unfiltered();
        return new KeyGraph.Edge(
                path,
                target,
                Lists.map(path.suppliers(), locals::of),
                supplier.rows(),
                Math.min(present, supplier.rows()),
                Math.max(widest, Math.min(likely, Math.min(all, supplier.unfiltered()))),
                Math.max(widest, Math.min(most, all)),
                Lists.map(path.columns(), key -> locals.newColumn(key.name(), key.type())));
    }

    /** The values of the side with fewer are taken to be among those of the other. */
    private static double domain(Values sought, Values keys) {
        if (sought.counted()) {
            return keys.counted() ? Math.max(sought.domain(), keys.domain()) : sought.domain();
        }
        double supplied = keys.counted() ? keys.domain() : Math.min(keys.domain(), sought.domain());
        return Math.max(supplied, Math.sqrt(sought.domain()));
    }

    private Values values(Column column, RowEstimate relation) {
        Lineage.End origin = lineage.origin(column);
        return origin == null
                ? new Values(relation.rows(), relation.unfiltered(), false)
                : values.computeIfAbsent(origin.column(), any -> stored((RelationNode) origin.relation(), any));
    }

    private Values stored(RelationNode scan, Column stored) {
        LocalTable table = locals.of(scan);
        Fragment fragment = fragments.get(table);
        RelNode part = originals.get(table);
        int position = scan.table().positionOf(stored.name());
        if (fragment == null || part == null || position >= fragment.columns().size()) {
            return new Values(rows(table).rows(), rows(table).unfiltered(), false);
        }
        List<Column> column = List.of(fragment.columns().get(position));
        Lineage.End base =
                lineages.computeIfAbsent(table, any -> new Lineage(part)).origin(column.get(0));
        return base == null
                ? new Values(distinct(part, column), rows(table).unfiltered(), false)
                : new Values(
                        distinct(part, column),
                        distinct(base.relation(), List.of(base.column())),
                        original.isMeasured(base.relation(), base.column()));
    }

    private double distinct(RelNode relation, List<Column> columns) {
        return original.distinct(
                relation, Lists.map(columns, column -> new AttributeOperand(column, relation.location())));
    }
}
