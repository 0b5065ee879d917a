package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.internal.Interruption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Greedy operator ordering, of Fegaras (1998), for inner joins: of the pairs of trees that a condition ties, it joins the
 * one with the fewest rows, until one tree is left. Sizes are logarithms, since a product of a thousand would overflow.
 */
final class GreedySearch {
    /** The time is quadratic. */
    static final int MOST_INPUTS = 5_000;

    private static final class Tree {
        JoinTree joins;
        final BitSet inputs = new BitSet();
        double rows;
        final Map<Tree, Tie> ties = new LinkedHashMap<>();

        Tree(int input, double rows) {
            this.joins = new JoinTree.Input(input);
            this.rows = rows;
            inputs.set(input);
        }

        void absorb(Tree other, double selectivity) {
            joins = new JoinTree.Join(joins, other.joins);
            inputs.or(other.inputs);
            rows = Math.max(0, rows + other.rows + selectivity);
        }
    }

    /** All the conjuncts between two trees. */
    private static final class Tie {
        final Tree first, second;
        double selectivity;
        boolean spent;

        Tie(Tree first, Tree second) {
            this.first = first;
            this.second = second;
        }

        double rows() {
            return first.rows + second.rows + selectivity;
        }
    }

    private final Hypergraph graph;
    private final JoinSizes sizes;
    private final List<Tree> trees = new ArrayList<>();
    private final List<Tree> treeOfInput = new ArrayList<>();
    private final List<Tie> ties = new ArrayList<>();

    /** The conjuncts that still span more than two trees. */
    private final List<Integer> waiting = new ArrayList<>();

    private GreedySearch(Hypergraph graph, JoinSizes sizes) {
        this.graph = graph;
        this.sizes = sizes;
    }

    static JoinTree of(Hypergraph graph, JoinSizes sizes) {
        return new GreedySearch(graph, sizes).search();
    }

    private JoinTree search() {
        for (int input = 0; input < graph.size(); input++) {
            trees.add(new Tree(input, Math.log(sizes.ofInput(input))));
        }
        treeOfInput.addAll(trees);
        for (int conjunct = 0; conjunct < graph.conjuncts().size(); conjunct++) {
            waiting.add(conjunct);
        }
        while (trees.size() > 1) {
            Interruption.check();
            waiting.removeIf(this::becomesATie);
            ties.removeIf(tie -> tie.spent);
            join(ties.isEmpty() ? smallestProduct() : smallestJoin());
        }
        return trees.get(0).joins;
    }

    private boolean becomesATie(int conjunct) {
        BitSet needs = graph.conjuncts().get(conjunct).needs();
        Tree first = treeOfInput.get(needs.nextSetBit(0));
        BitSet rest = (BitSet) needs.clone();
        rest.andNot(first.inputs);
        if (!rest.isEmpty()) {
            Tree second = treeOfInput.get(rest.nextSetBit(0));
            rest.andNot(second.inputs);
            if (rest.isEmpty()) {
                tie(first, second, Math.log(Math.max(Double.MIN_NORMAL, sizes.selectivity(conjunct))));
            }
        }
        return rest.isEmpty();
    }

    private void tie(Tree first, Tree second, double selectivity) {
        Tie tie = first.ties.get(second);
        if (tie == null) {
            tie = new Tie(first, second);
            first.ties.put(second, tie);
            second.ties.put(first, tie);
            ties.add(tie);
        }
        tie.selectivity += selectivity;
    }

    private Tie smallestJoin() {
        Tie best = ties.get(0);
        for (Tie tie : ties) {
            best = tie.rows() < best.rows() ? tie : best;
        }
        return best;
    }

    private Tie smallestProduct() {
        trees.sort(Comparator.comparingDouble(tree -> tree.rows));
        return new Tie(trees.get(0), trees.get(1));
    }

    /** The tree with more inputs takes in the other, so that an input or a tie moves only a logarithmic number of times. */
    private void join(Tie chosen) {
        boolean firstStays = chosen.first.inputs.cardinality() >= chosen.second.inputs.cardinality();
        Tree kept = firstStays ? chosen.first : chosen.second;
        Tree gone = firstStays ? chosen.second : chosen.first;
        kept.absorb(gone, chosen.selectivity);
        trees.remove(gone);
        gone.inputs.stream().forEach(input -> treeOfInput.set(input, kept));
        gone.ties.forEach((neighbour, tie) -> {
            tie.spent = true;
            neighbour.ties.remove(gone);
            if (neighbour != kept) {
                tie(kept, neighbour, tie.selectivity);
            }
        });
    }
}
