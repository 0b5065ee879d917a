package com.darkcollective.relix.optimizer.internal.reorder;

import static com.darkcollective.relix.optimizer.OptimizationCode.JOIN_008;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.check.QueryChecker;
import com.darkcollective.relix.analysis.check.Verdict;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Random statistics steer the search to each order that the detector allows, and the reference evaluator judges it. */
class ConflictDetectorTest {
    private static final int TREES = Integer.getInteger("relix.joinTrees", 250);
    private static final int MOST_TABLES = 6;
    private static final Script TABLES = Notation.parse(RandomJoins.tables(MOST_TABLES));
    private static final SymbolTable SYMBOLS = SymbolTable.of(TABLES);
    private static final QueryOptimizer ALONE =
            QueryOptimizer.standard().without(EnumSet.complementOf(EnumSet.of(JOIN_008)));

    @Test
    void everyOrderGivesTheSameAnswer() {
        int orders = 0;
        for (int seed = 0; seed < TREES; seed++) {
            RelNode query = Notation.parseRelation(new RandomJoins(seed).tree(3 + seed % (MOST_TABLES - 2)));
            Random random = new Random(seed);
            Set<RelNode> seen = new HashSet<>();
            for (int attempt = 0; attempt < 6; attempt++) {
                QueryOptimizer optimizer = attempt % 2 == 0
                        ? ALONE
                        : ALONE.withEstimator((inputs, conditions) -> OptionalDouble.of((double) size(random)));
                OptimizationResult result = optimizer.optimize(query, measured(random));
                if (!result.trace().isEmpty() && seen.add(result.plan())) {
                    orders++;
                    check(seed, query, result.plan());
                }
            }
        }
        assertThat(orders).isGreaterThan(TREES / 2);
    }

    /** Small regions never get past the exact search, so the others are called on their own. */
    @Test
    void soDoesEveryOrderOfTheLargerSearches() {
        int orders = 0;
        for (int seed = TREES; seed < TREES + TREES / 2; seed++) {
            Random random = new Random(seed);
            RelNode query = Notation.parseRelation(new RandomJoins(seed).tree(3 + seed % (MOST_TABLES - 2)));
            RelNode bound = Binder.bind(query, measured(random)).plan();
            Region region = new Region(bound, CostBasedOrder::belongs);
            Hypergraph graph = new Hypergraph(region);
            JoinSizes sizes = new JoinSizes(graph, new PropertyDeriver());
            List<Integer> sequence = new ArrayList<>(Linearization.of(graph, sizes));
            Set<JoinTree> trees = new LinkedHashSet<>();
            for (int attempt = 0; attempt < 3; attempt++) {
                trees.add(LinearizedSearch.of(graph, sizes, sequence));
                Collections.shuffle(sequence, random);
            }
            trees.add(region.isInner() ? GreedySearch.of(graph, sizes) : null);
            trees.remove(null);
            trees.remove(region.written());
            for (JoinTree tree : trees) {
                orders++;
                RelNode plan = new Assembly(graph, sizes, tree, bound.location()).plan();
                check(seed, query, ProjectionNode.keeping(bound.heading(), plan));
            }
        }
        assertThat(orders).isGreaterThan(TREES / 4);
    }

    private static void check(int seed, RelNode query, RelNode plan) {
        Verdict verdict = QueryChecker.over(SYMBOLS)
                .withSeed(seed)
                .withDatabases(40)
                .checkRewrite(query, Notation.parseRelation(plan.toString()));
        assertThat(verdict.counterexample())
                .as("seed %d: %s%nbecame %s", seed, query, plan)
                .isEmpty();
    }

    private static SymbolTable measured(Random random) {
        List<Declaration> tables = new ArrayList<>();
        for (int i = 0; i < MOST_TABLES; i++) {
            TableStatistics statistics = TableStatistics.ofRows(size(random))
                    .withColumn("a" + i, ColumnStatistics.UNKNOWN.withDistinct(size(random)));
            tables.add(((Table) TABLES.declarations().get(i)).withStatistics(statistics));
        }
        return SymbolTable.of(Notation.parse("")).with(tables);
    }

    private static long size(Random random) {
        return 1L << random.nextInt(24);
    }
}
