package com.darkcollective.relix.connector.test;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One table of a source, and the rows that it should have. */
record Trial(Federation federation, Table table) {
    private static final int THREADS = 4;
    private static final int ROWS_SHOWN = 5;

    void checkColumns() {
        assertEquals(heading(table), heading(described()), "the columns of " + table.name());
    }

    private static List<String> heading(Table table) {
        return table.columns().stream()
                .map(column -> column.name().folded() + " " + column.type().kind())
                .toList();
    }

    /** The optimizer drops a DISTINCT or a join on the strength of a key. */
    void checkConstraints() {
        checkColumns();
        Table described = described();
        for (List<Integer> key : described.enforcesConstraints() ? described.uniqueKeys() : List.<List<Integer>>of()) {
            Set<List<@Nullable Object>> seen = new HashSet<>();
            for (List<@Nullable Object> row : table.rows()) {
                List<@Nullable Object> values = new ArrayList<>();
                key.forEach(position -> values.add(comparable(row.get(position))));
                if (!values.contains(null) && !seen.add(values)) {
                    fail(key.stream()
                                    .map(position ->
                                            described.columns().get(position).name())
                                    .toList() + " is declared to be a key, but two rows have " + values);
                }
            }
        }
        for (int i = 0; i < described.columns().size(); i++) {
            TableColumn column = described.columns().get(i);
            for (List<@Nullable Object> row : table.rows()) {
                if (!column.nullable() && row.get(i) == null) {
                    fail(column.name() + " is declared NOT NULL, but is NULL in " + row);
                }
            }
        }
    }

    private Table described() {
        return (Table) federation.symbols().resolve(table.name(), SourceLocation.NONE);
    }

    void check(List<Probe> probes) {
        probes.forEach(this::check);
    }

    void checkAtOnce(List<Probe> probes) throws Throwable {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            List<Callable<Object>> runs = probes.stream()
                    .map(probe -> Executors.callable(() -> check(probe)))
                    .toList();
            for (Future<Object> run : threads.invokeAll(runs)) {
                run.get();
            }
        } catch (ExecutionException e) {
            throw Objects.requireNonNull(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    /** Under a limit, any of the rows will do. */
    private void check(Probe probe) {
        SymbolTable listed = withKeys(SymbolTable.empty().with(List.of(table)), probe);
        List<List<@Nullable Object>> missing = new ArrayList<>();
        ReferenceEvaluator.over(listed)
                .withParameters(probe.parameters())
                .evaluate(read(probe.sql(), listed))
                .rows()
                .forEach(row -> missing.add(comparable(row)));
        long expected = Math.min(missing.size(), probe.limit().orElse(Long.MAX_VALUE));

        SymbolTable symbols = withKeys(federation.symbols(), probe);
        RelNode plan = QueryOptimizer.standard()
                .optimize(read(probe.limitedSql(), symbols), symbols)
                .plan();
        List<List<@Nullable Object>> extra = new ArrayList<>();
        long given = 0;
        try (Result result = federation.plan(plan, probe.parameters()).run()) {
            for (; result.next(); given++) {
                if (!missing.remove(comparable(result.row()))) {
                    extra.add(result.row());
                }
            }
            if (given != expected || !extra.isEmpty()) {
                fail(probe + "\n  gave " + given + " rows, and should give " + expected
                        + shown("wrongly given", extra)
                        + shown(probe.limit().isPresent() ? "not given" : "missing", missing)
                        + shown(
                                "the source was sent",
                                result.fetches().stream()
                                        .flatMap(fetch -> fetch.sql().stream())
                                        .toList()));
            }
        }
    }

    private static SymbolTable withKeys(SymbolTable symbols, Probe probe) {
        return probe.keys() == null ? symbols : symbols.with(List.of(probe.keys()));
    }

    private static RelNode read(String sql, SymbolTable symbols) {
        return Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols);
    }

    private static String shown(String title, List<?> items) {
        return items.isEmpty()
                ? ""
                : items.stream()
                        .limit(ROWS_SHOWN)
                        .map(String::valueOf)
                        .collect(Collectors.joining(
                                "; ", "\n  " + title + ": ", items.size() > ROWS_SHOWN ? "; …" : ""));
    }

    private static List<@Nullable Object> comparable(List<@Nullable Object> row) {
        List<@Nullable Object> values = new ArrayList<>();
        row.forEach(value -> values.add(comparable(value)));
        return values;
    }

    private static @Nullable Object comparable(@Nullable Object value) {
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }
}
