package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.engine.files.FileTable;
import com.darkcollective.relix.engine.jdbc.Cursor;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.local.DecimalFunctions;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.local.TableLoader;
import com.darkcollective.relix.engine.plan.KeyFilter;
import com.darkcollective.relix.engine.plan.Piece;
import com.darkcollective.relix.engine.plan.Schedule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One run of a schedule: loads the files, fetches each piece in turn, then streams the answer. */
public final class Execution {
    private static final int ROWS_TO_A_REPORT = 4_096;

    /** Rows that came from a source. {@code sql} is null for a file. */
    public record Transfer(String source, @Nullable String sql, long rows, Duration time) {}

    private final Schedule schedule;
    private final Database duckDb;
    private final DecimalFunctions decimals;
    private final Run run;
    private final List<Transfer> transfers = new ArrayList<>();
    private @Nullable Cursor answer;
    private long started;

    public Execution(Schedule schedule, Run run) {
        this.schedule = schedule;
        this.duckDb = run.duckDb();
        this.decimals = new DecimalFunctions(duckDb);
        this.run = run;
    }

    public void start() {
        schedule.files().forEach(this::load);
        schedule.steps().forEach(this::fetch);
        Database database = schedule.database();
        if (database != null) {
            begin(database.name().text());
        } else {
            decimals.provideFor(schedule.sql());
        }
        answer = (database == null ? duckDb : run.on(database)).open(schedule.sql(), schedule.columns());
    }

    /** The next row of the answer, or null after the last. */
    public @Nullable List<@Nullable Object> next() {
        Cursor cursor = Objects.requireNonNull(answer);
        List<@Nullable Object> row = cursor.next();
        Database database = schedule.database();
        if (database != null && row == null) {
            end(database.name().text(), schedule.sql(), cursor.count());
        } else if (database != null) {
            report(database.name().text(), cursor.count());
        }
        return row;
    }

    public List<Transfer> transfers() {
        return transfers;
    }

    private void load(LocalTable table, FileTable file) {
        if (file instanceof FileTable.Parquet parquet) {
            duckDb.execute(parquet.view(table));
            return;
        }
        TableLoader loader = new TableLoader(duckDb, table);
        if (file instanceof FileTable.Csv csv) {
            begin(csv.source());
            AtomicLong count = new AtomicLong();
            csv.file().read(row -> {
                loader.add(row);
                report(csv.source(), count.incrementAndGet());
            });
            end(csv.source(), null, count.get());
        } else {
            file.table().rows().forEach(loader::add);
        }
        loader.finish();
    }

    private void fetch(Schedule.Step step) {
        Piece piece = step.piece();
        List<Predicate> filters = new ArrayList<>();
        for (KeyFilter filter : step.filters()) {
            List<Object> keys = keys(filter);
            if (keys.isEmpty()) { // No row could match, so nothing is sent.
                new TableLoader(duckDb, piece.table()).finish();
                return;
            }
            filter.condition(keys, piece.database()).ifPresent(filters::add);
        }
        String source = piece.database().name().text();
        String sql = piece.sql(filters);

        TableLoader loader = new TableLoader(duckDb, piece.table());
        begin(source);
        Cursor cursor = run.on(piece.database()).open(sql, piece.columns());
        for (List<@Nullable Object> row = cursor.next(); row != null; row = cursor.next()) {
            if (piece.isNumbered()) {
                row.add(cursor.count());
            }
            loader.add(row);
            report(source, cursor.count());
        }
        loader.finish();
        end(source, sql, cursor.count());
    }

    private List<Object> keys(KeyFilter filter) {
        String sql = filter.keysSql();
        decimals.provideFor(sql);
        Cursor cursor = duckDb.open(sql, filter.keys().heading());
        List<Object> keys = new ArrayList<>();
        for (List<@Nullable Object> row = cursor.next(); row != null; row = cursor.next()) {
            keys.add(Objects.requireNonNull(row.get(0)));
        }
        return keys;
    }

    private void begin(String source) {
        started = System.nanoTime();
        run.report(source, 0);
    }

    private void report(String source, long rows) {
        run.count(source);
        if (rows % ROWS_TO_A_REPORT == 0) {
            run.report(source, rows);
        }
    }

    private void end(String source, @Nullable String sql, long rows) {
        transfers.add(new Transfer(source, sql, rows, Duration.ofNanos(System.nanoTime() - started)));
    }
}
