package com.darkcollective.relix.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.engine.StatisticsFile;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On the Join Order Benchmark, the joins that are chosen from statistics alone produce few more rows than the best. */
class JobEstimatesTest {
    @Test
    void theChosenOrdersAreNearTheBest() throws IOException {
        SqlReader reader = Sql.reader(InputDialect.POSTGRESQL);
        SymbolTable symbols = reader.readSchema(Files.readString(Corpus.require("job/schema.sql")))
                .withStatistics(StatisticsFile.read(Corpus.require("job/statistics.json")));
        List<Double> odd = new ArrayList<>();
        List<Double> even = new ArrayList<>();
        for (Path file : Corpus.files("job/queries")) {
            String name = file.getFileName().toString().replace(".sql", "");
            TrueSizes sizes = new TrueSizes(Files.readAllLines(Corpus.require("job/cardinalities/" + name + ".txt")));
            RelNode plan = QueryOptimizer.standard()
                    .optimize(reader.readQuery(Files.readString(file), symbols), symbols)
                    .plan();
            int family = Integer.parseInt(name.substring(0, name.length() - 1));
            (family % 2 == 1 ? odd : even).add(Math.max(1, sizes.producedBy(plan)) / Math.max(1, sizes.fewest()));
        }
        double all = geometricMean(Stream.concat(odd.stream(), even.stream()).toList());
        System.out.printf(
                "JOB from statistics: %.1f times the best order's rows (odd families %.1f, even %.1f)%n",
                all, geometricMean(odd), geometricMean(even));
        assertThat(all).isBetween(1.0, 12.0);
    }

    private static double geometricMean(List<Double> ratios) {
        return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
    }

    /** The rows of each connected set of a query's tables. The last join is left out of every sum. */
    private static final class TrueSizes {
        private final List<String> aliases;
        private final double[] rows;

        TrueSizes(List<String> lines) {
            aliases = List.of(lines.get(1).strip().split(" ", -1));
            rows = new double[1 << aliases.size()];
            Arrays.fill(rows, Double.POSITIVE_INFINITY);
            for (String line : lines.subList(3, lines.size())) {
                String[] fields = line.strip().split(" ", -1);
                rows[Integer.parseInt(fields[0])] = Double.parseDouble(fields[1]);
            }
            rows[rows.length - 1] = 0;
        }

        double producedBy(RelNode plan) {
            return Trees.operators(plan).stream()
                    .filter(JoinNode.class::isInstance)
                    .mapToDouble(join -> rowsOf(tablesOf(join)))
                    .sum();
        }

        /** A set that only an implied equality connects is not listed. It counts as it would with the table between. */
        private double rowsOf(int set) {
            return Double.isFinite(rows[set])
                    ? rows[set]
                    : IntStream.range(0, aliases.size())
                            .mapToDouble(table -> rows[set | 1 << table])
                            .filter(Double::isFinite)
                            .max()
                            .orElseThrow();
        }

        private int tablesOf(RelNode node) {
            return node instanceof RelationNode scan
                    ? 1 << aliases.indexOf(String.valueOf(scan.alias()))
                    : node.children().stream().mapToInt(this::tablesOf).sum();
        }

        double fewest() {
            double[] best = rows.clone();
            for (int set = 1; set < best.length; set++) {
                if (Double.isFinite(rows[set])) {
                    double below = Double.POSITIVE_INFINITY;
                    for (int part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
                        below = Math.min(below, best[part] + best[set ^ part]);
                    }
                    best[set] = Integer.bitCount(set) == 1 ? 0 : rows[set] + below;
                }
            }
            return best[best.length - 1];
        }
    }
}
