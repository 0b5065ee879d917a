package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.estimate.RowEstimate;
import com.darkcollective.relix.analysis.estimate.RowEstimation;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.placement.Placement;
import com.darkcollective.relix.engine.placement.TableLocations;
import com.darkcollective.relix.sql.decimal.DecimalTarget;
import com.darkcollective.relix.sql.dialect.DuckDbCounterparts;
import com.darkcollective.relix.sql.dialect.Fidelity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts a plan into fragments for its sources, and finds the keys that each can send to the others. */
public final class FederatedPlanner {
    private final PropertyDeriver properties;
    private final TableLocations tables;
    private final Placement placement;
    private final LocalTables locals;
    private final SqlPushdownPlanner pushdown;
    private final RowEstimation estimates;
    private final DecimalTarget.Extended decimals;

    private FederatedPlanner(RelNode plan, SourceCatalog catalog, boolean neverOverflows, int round) {
        SchemaAnnotations annotations = BoundPlan.of(plan).annotations();
        this.properties = annotations.properties();
        this.decimals = DecimalTarget.Extended.of(plan, neverOverflows);
        this.tables = new TableLocations(catalog);
        this.placement = new Placement(plan, tables, properties);
        this.locals = new LocalTables(tables, annotations.columns());
        this.pushdown = new SqlPushdownPlanner(tables, placement, locals, decimals, annotations, round);
        this.estimates = RowEstimation.fromSizes(properties::hasAtMostOneRow, this::size);
    }

    /** A query with its parameters and its time fixed, and its computations where they can best be cut. */
    public static RelNode prepare(RelNode query, List<? extends @Nullable Object> parameters, SourceCatalog catalog) {
        return DeepStack.over(
                query,
                () -> EarlyCalls.in(LateProjections.in(QueryConstants.fix(query, parameters, catalog)), catalog));
    }

    /** The schedule uses DuckDB's fixed point even where 38 digits may be too few. Its fallback does not. */
    public static Schedule plan(RelNode prepared, SourceCatalog catalog) {
        return DeepStack.over(prepared, () -> attempt(prepared, catalog, false, 0));
    }

    private static Schedule attempt(RelNode plan, SourceCatalog catalog, boolean neverOverflows, int round) {
        return new FederatedPlanner(plan, catalog, neverOverflows, round)
                .schedule(
                        plan,
                        neverOverflows ? null : () -> DeepStack.over(plan, () -> attempt(plan, catalog, true, round)),
                        () -> DeepStack.over(plan, () -> attempt(plan, catalog, neverOverflows, round + 1)));
    }

    private Schedule schedule(RelNode plan, @Nullable Supplier<Schedule> fallback, Supplier<Schedule> nextRound) {
        RelNode written = pushdown.withAColumnIfNone(plan);
        long estimate = (long) estimates.of(plan).rows();
        SqlPushdownPlanner.Whole whole = pushdown.whole(written);
        if (whole != null) {
            return new Schedule(
                    Map.of(),
                    List.of(),
                    null,
                    whole.database(),
                    whole.sql(),
                    written.heading(),
                    plan.heading(),
                    estimate,
                    Fidelity.isFixedPoint(whole.database().profile()) ? fallback : null,
                    null);
        }
        RelNode local = DuckDbCounterparts.in(pushdown.cut(written), array -> tables.localType(array) == null);
        locals.noteUses(local);
        List<Column> answer = Lists.map(
                written.heading(),
                column ->
                        new Column(column.id(), column.qualifier(), column.name(), pushdown.storedType(column.type())));
        String sql = LocalSql.of(local, decimals);
        Agenda agenda = agenda(local);
        Retry retry = pushdown.shortfalls().isEmpty() ? null : new Retry(pushdown.shortfalls(), nextRound);
        return new Schedule(
                locals.files(),
                agenda.forecast(),
                agenda,
                null,
                sql,
                answer,
                plan.heading(),
                estimate,
                fallback,
                retry);
    }

    private Agenda agenda(RelNode local) {
        List<Fragment> fragments = pushdown.fragments();
        Lineage lineage = new Lineage(local);
        LocalEstimates sizes = new LocalEstimates(locals, lineage, estimates, properties);
        fragments.forEach(fragment -> sizes.add(fragment, pushdown.original(fragment)));
        List<KeyPath> paths = fragments.isEmpty() ? List.of() : KeyPaths.in(local, lineage, locals);
        Map<LocalTable, Double> files = new HashMap<>();
        locals.files()
                .keySet()
                .forEach(table -> files.put(table, sizes.rows(table).rows()));
        return new Agenda(
                new KeyGraph(fragments, Lists.map(paths, sizes::measure), sizes, placement, decimals),
                new SharedScans(fragments, sizes, locals),
                fragments,
                files);
    }

    private RowEstimate size(RelationNode scan) {
        OptionalLong rows = scan.table().statistics().rows();
        return rows.isPresent() ? RowEstimate.of(rows.getAsLong()) : LocalEstimates.of(tables.of(scan));
    }
}
