package com.darkcollective.relix.bench.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.bench.workload.Problem;
import com.darkcollective.relix.bench.workload.Workload;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.testkit.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Given the true size of each join of the Join Order Benchmark, the optimizer finds an order that no other beats. */
class BestOrderTest {
    @Test
    void findsTheBestOrderOfEveryQuery() throws IOException {
        Path folder = Corpus.require("job/cardinalities");
        Workload job = Workload.named("job", folder.resolve("../..")).orElseThrow();
        assertThat(job.cases()).hasSize(113);

        for (String name : job.cases()) {
            TrueSizes sizes = new TrueSizes(Files.readAllLines(folder.resolve(name + ".txt")));
            Problem problem = job.problem(name);
            // The true sizes are those of joined tables. They cannot price a join of groups.
            RelNode plan = QueryOptimizer.standard()
                    .without(OptimizationCode.AGG_001, OptimizationCode.AGG_002)
                    .withEstimator((inputs, conditions) -> OptionalDouble.of(sizes.of(inputs)))
                    .optimize(problem.query(), problem.symbols())
                    .plan();

            assertThat(sizes.producedBy(plan)).as(name).isEqualTo(sizes.least());
        }
    }

    /** The rows of each connected set of a query's aliases. */
    private static final class TrueSizes {
        private final List<String> aliases;
        private final TreeMap<Integer, Double> rows = new TreeMap<>();

        TrueSizes(List<String> lines) {
            aliases = List.of(lines.get(1).strip().split(" ", -1));
            for (String line : lines.subList(3, lines.size())) {
                String[] fields = line.strip().split(" ", -1);
                rows.put(Integer.valueOf(fields[0]), Double.valueOf(fields[1]));
            }
        }

        /** A set that only an implied equality connects was not measured, and so must not be chosen. */
        double of(List<RelNode> inputs) {
            return rows.getOrDefault(setOf(inputs), Double.POSITIVE_INFINITY);
        }

        private int setOf(List<RelNode> relations) {
            int set = 0;
            for (RelNode relation : relations) {
                set |= relation instanceof RelationNode scan
                        ? 1
                                << aliases.indexOf(
                                        (scan.alias() == null ? scan.name().name() : scan.alias()).folded())
                        : setOf(relation.children());
            }
            return set;
        }

        double producedBy(RelNode plan) {
            return (plan instanceof JoinNode ? of(List.of(plan)) : 0)
                    + plan.children().stream().mapToDouble(this::producedBy).sum();
        }

        /** Tries every split of every connected set, knowing nothing of the graph. */
        double least() {
            double[] least = new double[1 << aliases.size()];
            Arrays.fill(least, Double.POSITIVE_INFINITY);
            rows.forEach((set, size) -> {
                least[set] = Integer.bitCount(set) == 1 ? 0 : Double.POSITIVE_INFINITY;
                for (int part = (set - 1) & set; part > set - part; part = (part - 1) & set) {
                    least[set] = Math.min(least[set], least[part] + least[set - part] + size);
                }
            });
            return least[least.length - 1];
        }
    }
}
