package com.darkcollective.relix.engine.run;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.engine.files.FileTable;
import com.darkcollective.relix.engine.jdbc.Cursor;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.Link;
import com.darkcollective.relix.engine.local.DecimalFunctions;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.local.TableLoader;
import com.darkcollective.relix.engine.plan.Agenda;
import com.darkcollective.relix.engine.plan.KeyReader;
import com.darkcollective.relix.engine.plan.Request;
import com.darkcollective.relix.engine.plan.Retry;
import com.darkcollective.relix.engine.plan.RowCounts;
import com.darkcollective.relix.engine.plan.Schedule;
import com.darkcollective.relix.engine.scan.ScanCursor;
import com.darkcollective.relix.engine.scan.ScanRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a schedule: loads the files, fetches the fragments in waves, then streams the answer. */
public final class Execution {
    private static final int ROWS_TO_A_REPORT = 4_096;

    /** Rows that came from a source. {@code sql} is null for a file, and a statement's batches are joined by semicolons. */
    public record Transfer(
            String source, @Nullable String sql, long rows, Duration time, List<String> tables, long estimate) {}

    private final Schedule schedule;
    private final Link duckDb;
    private final DecimalFunctions decimals;
    private final Run run;
    private final List<Transfer> transfers;
    private @Nullable Cursor answer;
    private long started;

    /** It adds its transfers to those of the attempts before it. */
    Execution(Schedule schedule, Run run, List<Transfer> transfers) {
        this.transfers = transfers;
        this.schedule = schedule;
        this.duckDb = run.duckDb();
        this.decimals = new DecimalFunctions(duckDb);
        this.run = run;
    }

    /** Makes the fetches, and opens the answer. If they brought too few rows, it gives the schedule to run instead. */
    @Nullable
    Schedule start() {
        schedule.files().forEach(this::load);
        if (schedule.agenda() != null) {
            fetch(schedule.agenda().copy());
        }
        Retry retry = schedule.retry();
        if (retry != null && retry.isNeeded(this::count)) {
            return retry.next().get();
        }
        Database database = schedule.database();
        if (database != null) {
            started = begin(database.name().text());
        } else {
            decimals.provideFor(schedule.sql());
        }
        answer = (database == null ? duckDb : run.on(database)).open(schedule.sql(), schedule.columns());
        return null;
    }

    private long count(String sql) {
        return (Long)
                Objects.requireNonNull(query(sql, RowCounts.HEADING).get(0).get(0));
    }

    /** The next row of the answer, or null after the last. */
    @Nullable
    List<@Nullable Object> next() {
        Cursor cursor = Objects.requireNonNull(answer);
        List<@Nullable Object> row = cursor.next();
        Database database = schedule.database();
        if (database != null && row == null) {
            transfers.add(new Transfer(
                    database.name().text(),
                    schedule.sql(),
                    cursor.count(),
                    since(started),
                    List.of(),
                    schedule.estimate()));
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
            long start = begin(csv.rows().source());
            AtomicLong count = new AtomicLong();
            scan(ScanRequest.whole(csv.rows()), row -> {
                loader.add(row);
                report(csv.rows().source(), count.incrementAndGet());
            });
            long estimate = file.table().statistics().rows().orElse(count.get());
            transfers.add(new Transfer(
                    csv.rows().source(), null, count.get(), since(start), List.of(table.name()), estimate));
        } else {
            file.table().rows().forEach(loader::add);
        }
        loader.finish();
    }

    private void fetch(Agenda agenda) {
        KeyReader keys = new KeyReader(this::query);
        while (!agenda.isDone()) {
            List<Request> wave = agenda.next(keys);
            Map<LocalTable, Long> sizes = new ConcurrentHashMap<>();
            Map<Integer, Transfer> made = new ConcurrentSkipListMap<>();
            run.together(IntStream.range(0, wave.size())
                    .mapToObj(i -> new Run.Task(
                            wave.get(i).origin(),
                            into -> fetch(wave.get(i), into, sizes).ifPresent(transfer -> made.put(i, transfer))))
                    .toList());
            transfers.addAll(made.values());
            sizes.forEach(agenda::arrived);
        }
    }

    /** Fills the tables of a request, and notes their sizes. Empty if the source did not have to be asked. */
    private Optional<Transfer> fetch(Request request, Link into, Map<LocalTable, Long> sizes) {
        List<Request.Delivery> deliveries = request.deliveries();
        List<TableLoader> loaders = Lists.map(
                deliveries,
                delivery -> new TableLoader(into, delivery.fragment().table()));
        String source = request.origin().name().text();
        long start = request.statements().isEmpty() ? 0 : begin(source);
        long[] delivered = new long[deliveries.size()];
        AtomicLong rows = new AtomicLong();
        read(request, row -> {
            for (int i = 0; i < delivered.length; i++) {
                if (deliveries.get(i).takes(row)) {
                    loaders.get(i).add(deliveries.get(i).stored(row, ++delivered[i]));
                }
            }
            report(source, rows.incrementAndGet());
        });
        for (int i = 0; i < delivered.length; i++) {
            loaders.get(i).finish();
            sizes.put(deliveries.get(i).fragment().table(), delivered[i]);
        }
        return request.statements().isEmpty()
                ? Optional.empty()
                : Optional.of(new Transfer(
                        source,
                        String.join(";\n", request.statements()),
                        rows.get(),
                        since(start),
                        Lists.map(
                                deliveries,
                                delivery -> delivery.fragment().table().name()),
                        deliveries.stream()
                                .mapToLong(Request.Delivery::estimate)
                                .max()
                                .orElseThrow()));
    }

    private void read(Request request, Consumer<List<@Nullable Object>> rows) {
        for (String sql : request.statements()) {
            if (request.origin() instanceof ScanRequest scan) {
                scan(scan, rows);
            } else {
                run.on((Database) request.origin()).open(sql, request.columns()).forEachRemaining(rows);
            }
        }
    }

    private void scan(ScanRequest request, Consumer<List<@Nullable Object>> rows) {
        try (ScanCursor cursor = new ScanCursor(request)) {
            run.onStop(cursor::stop);
            for (List<@Nullable Object> row = cursor.next(); row != null; row = cursor.next()) {
                rows.accept(row);
            }
        }
    }

    private List<List<@Nullable Object>> query(String sql, List<Column> heading) {
        decimals.provideFor(sql);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        duckDb.open(sql, heading).forEachRemaining(rows::add);
        return rows;
    }

    /** Says that a fetch begins, and tells when. */
    private long begin(String source) {
        run.report(source, 0);
        return System.nanoTime();
    }

    private void report(String source, long rows) {
        run.count(source);
        if (rows % ROWS_TO_A_REPORT == 0) {
            run.report(source, rows);
        }
    }

    private static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
