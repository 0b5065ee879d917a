package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Orders the fetches of a plan, smallest first. So the smaller side of each join between sources is its build side, and
 * its keys can restrict the other side, which makes that smaller in its turn.
 */
public final class Planner {
    private final Tables tables;
    private final Homes homes;
    private final LocalTables locals;
    private final SqlPushdownPlanner pushdown;
    private final Estimates estimates;
    private final Set<Column> quotients;
    private final Map<LocalTable, Piece> waiting = new LinkedHashMap<>();
    private final Map<LocalTable, Estimates.Size> sizes = new HashMap<>();
    private final Map<LocalTable, List<KeyFilter>> filters = new HashMap<>();
    private final Map<LocalTable, List<KeyPaths.Path>> pathsFrom = new HashMap<>();

    private Planner(RelNode plan, SourceCatalog catalog) {
        this.tables = new Tables(catalog);
        this.homes = new Homes(plan, tables);
        this.locals = new LocalTables(plan, tables);
        this.pushdown = new SqlPushdownPlanner(tables, homes, locals);
        this.estimates = new Estimates(scan -> tables.of(scan).rows());
        this.quotients = Quotients.in(plan);
    }

    public static Schedule plan(RelNode query, List<? extends @Nullable Object> parameters, SourceCatalog catalog) {
        return DeepStack.over(query, () -> {
            RelNode plan = Constants.fix(query, parameters);
            return new Planner(plan, catalog).schedule(plan);
        });
    }

    private Schedule schedule(RelNode plan) {
        List<Column> heading = plan.heading();
        RelNode written = heading.isEmpty() ? pushdown.withAColumn(plan) : plan;
        long estimate = (long) estimates.of(plan).rows();
        Database home = pushdown.home(written);
        if (home != null) {
            String sql =
                    Sql.writer(home.dialect()).write(tables.physical(written)).text();
            return new Schedule(Map.of(), List.of(), home, sql, written.heading(), estimate);
        }
        RelNode local = pushdown.cut(written);
        locals.noteUses(local);
        String sql = Sql.writer(SqlDialect.DUCKDB).write(local).text();
        return new Schedule(locals.files(), order(local), null, sql, written.heading(), estimate);
    }

    private List<Schedule.Step> order(RelNode local) {
        for (Piece piece : pushdown.pieces()) {
            waiting.put(piece.table(), piece);
            sizes.put(piece.table(), estimates.of(pushdown.original(piece)));
            IntStream.range(0, piece.columns().size())
                    .filter(i -> quotients.contains(piece.columns().get(i)))
                    .forEach(piece.table()::markQuotient);
        }
        for (KeyPaths.Path path : KeyPaths.in(local)) {
            pathsFrom
                    .computeIfAbsent(locals.of(path.supplier().scan()), table -> new ArrayList<>())
                    .add(path);
        }
        locals.files().forEach((table, file) -> {
            sizes.put(
                    table,
                    estimates.of(new RelationNode(
                            file.table().name(), null, file.table(), List.of(), true, SourceLocation.NONE)));
            offerKeys(table);
        });
        List<Schedule.Step> steps = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Piece build = buildSide();
            waiting.remove(build.table());
            steps.add(new Schedule.Step(build, filters.getOrDefault(build.table(), List.of()), (long)
                    size(build.table()).rows()));
            offerKeys(build.table());
        }
        return steps;
    }

    private Piece buildSide() {
        return Collections.min(
                waiting.values(),
                Comparator.comparingDouble(piece -> size(piece.table()).rows()));
    }

    private Estimates.Size size(LocalTable table) {
        return Objects.requireNonNull(sizes.get(table));
    }

    /** Offers the keys of a table that has arrived to each piece that has not. */
    private void offerKeys(LocalTable supplier) {
        Estimates.Size supplied = size(supplier);
        for (KeyPaths.Path path : pathsFrom.getOrDefault(supplier, List.of())) {
            Piece piece = waiting.get(locals.of(path.target().scan()));
            if (piece == null) {
                continue;
            }
            Column column = piece.columns()
                    .get(path.target()
                            .scan()
                            .table()
                            .positionOf(path.target().column().name()));
            Estimates.Size target = size(piece.table());
            double keys = new Estimates(scan -> (long) supplied.rows())
                    .of(path.keys())
                    .rows();
            if (keys <= Math.max(target.rows(), KeyFilter.MOST_KEYS)
                    && canBeSent(path.supplier().column(), column)) {
                filters.computeIfAbsent(piece.table(), table -> new ArrayList<>())
                        .add(new KeyFilter(column, supplier, path.keys()));
                // The smaller table is taken to have one row for each possible key.
                sizes.put(
                        piece.table(),
                        target.scaled(Math.min(1, keys / Math.min(supplied.unfiltered(), target.unfiltered()))));
            }
        }
    }

    /** Every engine must agree on when two such values are equal. */
    private boolean canBeSent(Column key, Column column) {
        Type type = column.type();
        boolean alike = type.isExactNumeric()
                ? key.type().isExactNumeric() && !quotients.contains(key) && !quotients.contains(column)
                : type.equals(key.type())
                        && (!type.hasDistinguishableEquals()
                                || type.kind() == TypeKind.CHAR
                                || type.label().equals("uuid"));
        return alike && homes.mayExamine(List.of(column));
    }
}
