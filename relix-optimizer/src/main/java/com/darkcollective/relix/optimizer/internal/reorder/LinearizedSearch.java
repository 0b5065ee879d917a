package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.Interruption;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cheapest bushy order among those that join only neighbours in one sequence of the inputs, in cubic time. This is the
 * linearized dynamic programming of Neumann and Radke (2018).
 */
final class LinearizedSearch {
    static final int MOST_INPUTS = 128;

    /** The best plan for a stretch of the sequence. One with fewer products is better, whatever it costs. */
    private record Plan(JoinTree tree, int products, double cost) {}

    private final Hypergraph graph;
    private final JoinSizes sizes;
    private final List<Integer> sequence;

    /** Only edges keep outer, semi- and anti-joins right. It is null for inner joins, of which any order is. */
    private final @Nullable Adjacency adjacency;

    // Each is by the first and last positions of a stretch.
    private final @Nullable Plan[][] plans;
    private final int[][] conjunctsWithin;
    private final long[][] inputs;

    private LinearizedSearch(Hypergraph graph, JoinSizes sizes, List<Integer> sequence) {
        this.graph = graph;
        this.sizes = sizes;
        this.sequence = sequence;
        this.adjacency = graph.directedEdges().isEmpty() ? null : new Adjacency(graph);
        this.plans = new Plan[graph.size()][graph.size()];
        this.conjunctsWithin = new int[graph.size()][graph.size()];
        this.inputs = new long[graph.size()][graph.size()];
    }

    /** Null if the conflicts allow no such order. */
    static @Nullable JoinTree of(Hypergraph graph, JoinSizes sizes, List<Integer> sequence) {
        return new LinearizedSearch(graph, sizes, sequence).search();
    }

    private @Nullable JoinTree search() {
        countConjuncts();
        for (int first = graph.size() - 1; first >= 0; first--) {
            Interruption.check();
            BitSet stretch = new BitSet();
            for (int last = first; last < graph.size(); last++) {
                stretch.set(sequence.get(last));
                inputs[first][last] = Subsets.of(stretch);
                plans[first][last] = first == last
                        ? new Plan(new JoinTree.Input(sequence.get(first)), 0, 0)
                        : cheapest(first, last, stretch);
            }
        }
        Plan whole = plans[0][graph.size() - 1];
        return whole == null ? null : whole.tree();
    }

    private void countConjuncts() {
        int[] positions = new int[graph.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[sequence.get(i)] = i;
        }
        for (Hypergraph.Conjunct conjunct : graph.conjuncts()) {
            var span = conjunct.needs().stream().map(input -> positions[input]).summaryStatistics();
            conjunctsWithin[span.getMin()][span.getMax()]++;
        }
        // A class of equal columns ties each of its inputs to the next one in the sequence.
        for (List<Column> members : graph.equalColumns().classes()) {
            int[] places = members.stream()
                    .mapToInt(member -> positions[graph.region().ownerOf(member)])
                    .sorted()
                    .toArray();
            for (int i = 1; i < places.length; i++) {
                conjunctsWithin[places[i - 1]][places[i]]++;
            }
        }
        for (int first = positions.length - 2; first >= 0; first--) {
            for (int last = first + 1; last < positions.length; last++) {
                conjunctsWithin[first][last] += conjunctsWithin[first + 1][last]
                        + conjunctsWithin[first][last - 1]
                        - conjunctsWithin[first + 1][last - 1];
            }
        }
    }

    private @Nullable Plan cheapest(int first, int last, BitSet stretch) {
        Plan best = null;
        for (int split = first; split < last; split++) {
            Plan left = plans[first][split];
            Plan right = plans[split + 1][last];
            if (left == null || right == null || !allows(inputs[first][split], inputs[split + 1][last])) {
                continue;
            }
            boolean tied = adjacency != null
                    || conjunctsWithin[first][last] > conjunctsWithin[first][split] + conjunctsWithin[split + 1][last];
            int products = left.products() + right.products() + (tied ? 0 : 1);
            double cost = left.cost() + right.cost();
            if (best == null || products < best.products() || (products == best.products() && cost < best.cost())) {
                best = new Plan(new JoinTree.Join(left.tree(), right.tree()), products, cost);
            }
        }
        return best == null ? null : new Plan(best.tree(), best.products(), best.cost() + sizes.of(stretch));
    }

    private boolean allows(long left, long right) {
        return adjacency == null || (adjacency.areTied(left, right) && graph.isFreeOfConflict(left, right));
    }
}
