package com.darkcollective.relix.bench.views;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.bench.measure.Effort;
import com.darkcollective.relix.bench.measure.Jmh;
import com.darkcollective.relix.bench.report.Columns;
import com.darkcollective.relix.bench.report.Units;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.runner.RunnerException;

/** The time to optimize a query among 1,000 materialized views, all of its own fact table, and without them. */
public final class ViewsSection {
    public static final String LABEL = "views";

    private static final int VIEWS = 1_000;
    private static final int DIMENSIONS = 10;
    private static final String JOINED = " FROM sale JOIN store ON store.id = store_id ";

    private record Case(String name, String sql, boolean isAnswered) {}

    private static final List<Case> CASES = List.of(
            new Case(
                    "a roll-up that many can give",
                    "SELECT d1, date_trunc('month', sold), avg(amount)" + JOINED + "GROUP BY 1, 2",
                    true),
            new Case(
                    "a filter that one holds",
                    "SELECT city, sum(amount)" + JOINED + "WHERE tenant = 499 AND d0 > 3 GROUP BY 1",
                    true),
            new Case("a column that none keeps", "SELECT d1, max(sale.id)" + JOINED + "GROUP BY 1", false),
            new Case("a measure that none keeps", "SELECT d1, max(amount)" + JOINED + "GROUP BY 1", false));

    private ViewsSection() {}

    public static String run(Effort effort) throws RunnerException {
        List<Double> medians = Jmh.trials(ViewsBenchmark.class, effort, 2 * CASES.size(), Map.of());
        List<List<String>> rows = new ArrayList<>(List.of(List.of(LABEL, "without", "among 1,000")));
        for (int i = 0; i < CASES.size(); i++) {
            rows.add(List.of(CASES.get(i).name, Units.time(medians.get(2 * i)), Units.time(medians.get(2 * i + 1))));
        }
        return Columns.align(rows, Set.of(0));
    }

    /** Each case without the views, and then with them. They are indexed by the time that this returns. */
    static List<Supplier<Object>> trials() {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable symbols = reader.readSchema(schema());
        QueryOptimizer using = QueryOptimizer.standard().withMaterializedViews();
        List<Supplier<Object>> trials = new ArrayList<>();
        for (Case each : CASES) {
            RelNode query = reader.readQuery(each.sql, symbols);
            if (each.isAnswered
                    != using.optimize(query, symbols).scans().stream()
                            .anyMatch(scan -> scan.table().materializedQuery() != null)) {
                throw new IllegalStateException("another plan than expected for " + each.name);
            }
            trials.add(() -> QueryOptimizer.standard().optimize(query, symbols));
            trials.add(() -> using.optimize(query, symbols));
        }
        return trials;
    }

    /** Half of the views group by a subset of the dimensions, and half hold one tenant each. */
    private static String schema() {
        StringBuilder sql = new StringBuilder("""
                CREATE TABLE store (id int PRIMARY KEY, city text);
                CREATE TABLE sale (id int PRIMARY KEY, store_id int NOT NULL REFERENCES store, tenant int, sold timestamp,
                  amount numeric(10, 2), %s);
                """.formatted(dimensions(-1).replace(",", " int,") + "note text"));
        for (int i = 0; i < VIEWS / 2; i++) {
            String keys = dimensions(i) + "CAST(sold AS date)";
            sql.append("CREATE MATERIALIZED VIEW cube%d AS SELECT %s, sum(amount), count(amount) FROM sale GROUP BY %s;"
                    .formatted(i, keys, keys));
            sql.append(
                    "CREATE MATERIALIZED VIEW tenant%d AS SELECT city, d0, sum(amount)%sWHERE tenant = %d GROUP BY 1, 2;"
                            .formatted(i, JOINED, i));
        }
        return sql.toString();
    }

    private static String dimensions(int bits) {
        return IntStream.range(0, DIMENSIONS)
                .filter(i -> (bits >> i & 1) != 0)
                .mapToObj(i -> "d" + i + ", ")
                .collect(Collectors.joining());
    }
}
