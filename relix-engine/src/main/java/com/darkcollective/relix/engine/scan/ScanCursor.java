package com.darkcollective.relix.engine.scan;

import com.darkcollective.relix.analysis.value.Values;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.connector.Filter;
import com.darkcollective.relix.engine.connector.RowSink;
import com.darkcollective.relix.engine.connector.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a request, each checked against its table's description. The connector runs ahead of its reader by a few
 * batches at most. For one thread, except {@link #stop}.
 */
public final class ScanCursor implements AutoCloseable {
    private static final int ROWS_TO_A_BATCH = 512;
    private static final int BATCHES_AHEAD = 4;

    private record Batch(List<List<@Nullable Object>> rows, boolean isLast) {}

    private final ScanRequest request;
    private final ConnectorGuard guard;
    private final BlockingQueue<Batch> batches = new ArrayBlockingQueue<>(BATCHES_AHEAD);
    private final AtomicReference<@Nullable SourceException> failure = new AtomicReference<>();
    private final long started = System.nanoTime();
    private final Thread scanner;
    private volatile boolean isComplete;
    private Batch batch = new Batch(List.of(), false);
    private int position;

    public ScanCursor(ScanRequest request) {
        this.request = request;
        this.guard = request.from().guard();
        this.scanner = guard.start(this::scan);
    }

    /** The next row, which the caller may change, or null after the last. */
    public @Nullable List<@Nullable Object> next() {
        while (position == batch.rows().size() && !batch.isLast() && failure.get() == null) {
            await();
        }
        SourceException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
        if (position == batch.rows().size()) {
            return null;
        }
        return batch.rows().get(position++);
    }

    private void await() {
        try {
            long left = guard.timeoutNanos() - (System.nanoTime() - started);
            Batch next = left > 0 ? batches.poll(left, TimeUnit.NANOSECONDS) : null;
            if (next == null) {
                fail(guard.timedOut());
            } else {
                batch = next;
                position = 0;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(guard.cancelled());
        }
    }

    /** Fails the cursor at once, and interrupts the connector. */
    public void stop(String reason) {
        fail(guard.failure(reason));
        scanner.interrupt();
    }

    @Override
    public void close() {
        stop("the query has been closed");
    }

    /** The empty batch wakes the reader. If it does not fit, the reader is not waiting. */
    private void fail(SourceException reason) {
        failure.compareAndSet(null, reason);
        boolean unused = batches.offer(new Batch(List.of(), true));
    }

    private void scan() {
        try {
            new Sink().fill();
        } catch (Throwable thrown) { // Whatever ends this thread, its reader must hear of it.
            if (!isComplete) {
                fail(guard.failure(thrown));
            }
        }
    }

    /** A fault is recorded before it is thrown, so that a connector which catches it cannot pass off a part as the whole. */
    private final class Sink implements RowSink {
        private final List<TableColumn> sent = request.sent();
        private final int[] wanted = IntStream.range(0, request.columns().size())
                .map(index -> sent.indexOf(request.column(index)))
                .toArray();
        private List<List<@Nullable Object>> rows = new ArrayList<>();
        private Set<Object> keysOfScan = Set.of();
        private long room = request.limit().orElse(Long.MAX_VALUE);

        void fill() throws IOException, InterruptedException {
            for (Scan scan : request.scans()) {
                if (room > 0 && failure.get() == null) {
                    expectKeysOf(scan);
                    request.from().connector().scan(scan, this);
                }
            }
            finish();
        }

        private synchronized void expectKeysOf(Scan scan) {
            if (request.keys() != null) {
                Filter batch = scan.filters().get(scan.filters().size() - 1);
                keysOfScan = batch.values().stream().map(this::key).collect(Collectors.toSet());
            }
        }

        private Object key(Object value) {
            return Values.key(
                    value,
                    request.column(Objects.requireNonNull(request.keys()).index())
                            .type());
        }

        @Override
        public synchronized void add(List<? extends @Nullable Object> given) {
            if (room == 0 || failure.get() != null) {
                throw new CancellationException("no more rows are wanted");
            }
            List<@Nullable Object> row = checked(given);
            if (!isAskedFor(row)) {
                return;
            }
            rows.add(row);
            if (--room == 0) {
                finish();
                throw new CancellationException("no more rows are wanted");
            }
            if (rows.size() == ROWS_TO_A_BATCH) {
                handOn(false);
            }
        }

        /** A row that came with another batch's keys as well would be there twice. */
        private boolean isAskedFor(List<@Nullable Object> row) {
            ScanRequest.Keys keys = request.keys();
            if (keys == null) {
                return true;
            }
            Object value = row.get(keys.index());
            return value != null && keysOfScan.contains(key(value));
        }

        private List<@Nullable Object> checked(List<? extends @Nullable Object> given) {
            if (given.size() != sent.size()) {
                throw refuse("a row has " + given.size() + " values for the " + sent.size() + " columns "
                        + Lists.map(sent, TableColumn::name));
            }
            List<@Nullable Object> row = new ArrayList<>(wanted.length);
            for (int index : wanted) {
                row.add(checked(given.get(index), sent.get(index)));
            }
            return row;
        }

        private @Nullable Object checked(@Nullable Object value, TableColumn column) {
            if (value == null) {
                if (!column.nullable()) {
                    throw refuse("column " + column.name() + " is NOT NULL, but has a NULL");
                }
                return null;
            }
            Object fitted = ColumnValues.fitted(value, column.type());
            if (fitted == null) {
                Class<?> expected = column.type().kind().valueClass();
                throw refuse("column " + column.name() + " is " + column.type() + ", which cannot hold the "
                        + value.getClass().getSimpleName() + " "
                        + LiteralText.excerpt(guard.redaction().apply(value.toString()))
                        + (expected.isInstance(value) ? "" : "; its values are of class " + expected.getSimpleName()));
            }
            return fitted;
        }

        private SourceException refuse(String problem) {
            SourceException refusal =
                    guard.failure("in table " + request.from().table().name().name() + ", " + problem);
            fail(refusal);
            return refusal;
        }

        private synchronized void finish() {
            if (!isComplete) {
                room = 0;
                handOn(true);
                isComplete = true;
            }
        }

        private void handOn(boolean isLast) {
            try {
                // A connector may have swallowed the interrupt, or be adding rows from a thread of its own.
                while (!batches.offer(new Batch(rows, isLast), 100, TimeUnit.MILLISECONDS)) {
                    if (failure.get() != null) {
                        throw new CancellationException("no more rows are wanted");
                    }
                }
                rows = new ArrayList<>();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw refuse("its scan was interrupted");
            }
        }
    }
}
