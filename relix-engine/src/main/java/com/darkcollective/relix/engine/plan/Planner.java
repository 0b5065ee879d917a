package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.estimate.RowEstimate;
import com.darkcollective.relix.analysis.estimate.RowEstimation;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.placement.Placement;
import com.darkcollective.relix.engine.placement.Tables;
import com.darkcollective.relix.sql.decimal.DecimalTarget;
import com.darkcollective.relix.sql.dialect.DuckDbCounterparts;
import com.darkcollective.relix.sql.dialect.Fidelity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Orders the fetches of a plan, smallest first. So the smaller side of each join between sources is its build side, and
 * its keys can restrict the other side, which makes that smaller in its turn.
 */
public final class Planner {
    /** How many rows a source is taken to have where it cannot say, as of a view. */
    private static final long UNCOUNTED_ROWS = 1_000_000;

    private final PropertyDeriver properties;
    private final Tables tables;
    private final Placement placement;
    private final LocalTables locals;
    private final SqlPushdownPlanner pushdown;
    private final RowEstimation estimates;
    private final DecimalTarget.Extended decimals;
    private final Map<LocalTable, Piece> waiting = new LinkedHashMap<>();
    private final Map<LocalTable, RowEstimate> sizes = new HashMap<>();
    private final Map<LocalTable, List<KeyFilter>> filters = new HashMap<>();
    private final Map<LocalTable, List<KeyPaths.Path>> pathsFrom = new HashMap<>();

    private Planner(RelNode plan, SourceCatalog catalog, boolean neverOverflows) {
        SchemaAnnotations annotations = BoundPlan.of(plan).annotations();
        this.properties = annotations.properties();
        this.decimals = DecimalTarget.Extended.of(plan, neverOverflows);
        this.tables = new Tables(catalog);
        this.placement = new Placement(plan, tables, properties);
        this.locals = new LocalTables(tables, annotations.columns());
        this.pushdown = new SqlPushdownPlanner(tables, placement, locals, decimals, properties);
        this.estimates = estimation(this::size);
    }

    /** The schedule uses DuckDB's fixed point even where 38 digits may be too few. Its fallback does not. */
    public static Schedule plan(RelNode query, List<? extends @Nullable Object> parameters, SourceCatalog catalog) {
        return DeepStack.over(query, () -> {
            RelNode plan = EarlyCalls.in(LateProjections.in(Constants.fix(query, parameters, catalog)), catalog);
            return new Planner(plan, catalog, false)
                    .schedule(
                            plan,
                            () -> DeepStack.over(plan, () -> new Planner(plan, catalog, true).schedule(plan, null)));
        });
    }

    private Schedule schedule(RelNode plan, @Nullable Supplier<Schedule> fallback) {
        RelNode written = pushdown.withAColumnIfNone(plan);
        long estimate = (long) estimates.of(plan).rows();
        SqlPushdownPlanner.Whole whole = pushdown.whole(written);
        if (whole != null) {
            return new Schedule(
                    Map.of(),
                    List.of(),
                    whole.database(),
                    whole.sql(),
                    written.heading(),
                    plan.heading(),
                    estimate,
                    Fidelity.isFixedPoint(whole.database().profile()) ? fallback : null);
        }
        RelNode local = DuckDbCounterparts.in(pushdown.cut(written), array -> tables.localType(array) == null);
        locals.noteUses(local);
        List<Column> answer = Lists.map(
                written.heading(),
                column ->
                        new Column(column.id(), column.qualifier(), column.name(), pushdown.storedType(column.type())));
        String sql = LocalSql.of(local, decimals);
        return new Schedule(locals.files(), order(local), null, sql, answer, plan.heading(), estimate, fallback);
    }

    private List<Schedule.Step> order(RelNode local) {
        for (Piece piece : pushdown.pieces()) {
            waiting.put(piece.table(), piece);
            sizes.put(piece.table(), estimates.of(pushdown.original(piece)));
        }
        locals.files().forEach((table, file) -> sizes.put(table, size(file)));
        KeyPaths.in(local, locals).forEach(this::offer);
        List<Schedule.Step> steps = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Piece build = buildSide();
            waiting.remove(build.table());
            steps.add(new Schedule.Step(build, filters.getOrDefault(build.table(), List.of()), (long)
                    size(build.table()).rows()));
            pathsFrom.getOrDefault(build.table(), List.of()).forEach(this::offer);
        }
        return steps;
    }

    private Piece buildSide() {
        return Collections.min(
                waiting.values(),
                Comparator.comparingDouble(piece -> size(piece.table()).rows()));
    }

    private RowEstimation estimation(Function<RelationNode, RowEstimate> scans) {
        return RowEstimation.fromSizes(properties::hasAtMostOneRow, scans);
    }

    private RowEstimate size(RelationNode scan) {
        OptionalLong rows = scan.table().statistics().rows();
        return rows.isPresent() ? RowEstimate.of(rows.getAsLong()) : size(tables.of(scan));
    }

    private static RowEstimate size(StoredTable stored) {
        return RowEstimate.of(stored.table().statistics().rows().orElse(UNCOUNTED_ROWS));
    }

    private RowEstimate size(LocalTable table) {
        return Objects.requireNonNull(sizes.get(table));
    }

    /** Offers keys to a piece that has not been fetched. If they need another that has not, they wait for that one. */
    private void offer(KeyPaths.Path path) {
        Piece piece = waiting.get(locals.of(path.target().scan()));
        if (piece == null) {
            return;
        }
        for (RelationNode supplier : KeyPaths.scans(path.keys())) {
            if (waiting.containsKey(locals.of(supplier))) {
                pathsFrom
                        .computeIfAbsent(locals.of(supplier), table -> new ArrayList<>())
                        .add(path);
                return;
            }
        }
        Column column = piece.columns()
                .get(path.target()
                        .scan()
                        .table()
                        .positionOf(path.target().column().name()));
        RowEstimate target = size(piece.table());
        RowEstimate keys = estimation(scan -> size(locals.of(scan))).of(path.keys());
        if (keys.rows() <= Math.max(target.rows(), KeyFilter.MOST_KEYS) && canBeSent(path.keys(), column)) {
            filters.computeIfAbsent(piece.table(), table -> new ArrayList<>())
                    .add(new KeyFilter(column, path.keys(), decimals));
            sizes.put(piece.table(), target.matching(keys));
        }
    }

    /** Every engine must agree on when two such values are equal. */
    private boolean canBeSent(RelNode keys, Column column) {
        Column key = keys.heading().get(0);
        Type type = column.type();
        boolean alike = type.isExactNumeric()
                ? key.type().isExactNumeric()
                : type.isPlainText()
                        ? key.type().isPlainText()
                        : type.equals(key.type())
                                && (!type.hasDistinguishableEquals()
                                        || type.kind() == TypeKind.CHAR
                                        || type.comparesAsItsText());
        return alike && placement.mayExamine(List.of(column));
    }
}
