package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.analysis.JoinEstimates;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of each set of a region's inputs, in whatever order they are joined. An outer, semi- or anti-join is taken to
 * multiply the rows of its left side by as much as it does where it was written.
 */
final class JoinSizes {
    /** Two inputs, and the share of their pairs that a condition keeps. */
    record Link(int first, int second, double selectivity) {}

    /** No sum of the sizes of a plan's joins is then infinite. */
    static final double MOST_ROWS = 1e300;

    private final Hypergraph graph;
    private final JoinEstimates estimates;
    private final double[] fanOuts;

    JoinSizes(Hypergraph graph, PropertyDeriver properties) {
        this.graph = graph;
        this.estimates = properties.joinsOf(
                graph.region().inputs(), Lists.map(graph.conjuncts(), Hypergraph.Conjunct::predicate));
        this.fanOuts = graph.directedEdges().stream()
                .map(edge -> edge.join().node())
                .mapToDouble(join -> properties.expectedRows(join) / properties.expectedRows(WrittenJoin.leftOf(join)))
                .toArray();
    }

    double ofInput(int input) {
        return Math.max(1, estimates.rowsOfInput(input));
    }

    double selectivity(int conjunct) {
        return estimates.selectivity(conjunct);
    }

    double of(BitSet inputs) {
        return inputs.length() <= Long.SIZE ? of(Subsets.of(inputs)) : Math.min(MOST_ROWS, estimates.rows(inputs));
    }

    double of(long inputs) {
        long attached = 0;
        double factor = 1;
        // From the top down, since a join's fan-out counts the joins on its right side.
        for (int i = fanOuts.length - 1; i >= 0; i--) {
            Hypergraph.DirectedEdge edge = graph.directedEdges().get(i);
            if (Subsets.isWithin(edge.needs(), inputs)
                    && !Subsets.isWithin(edge.join().inputs(), attached)) {
                attached |= edge.join().right();
                factor = Math.min(MOST_ROWS, factor * fanOuts[i]);
            }
        }
        for (int i = 0; attached != 0 && i < graph.conjuncts().size(); i++) {
            long needs = Subsets.of(graph.conjuncts().get(i).needs());
            if (Subsets.isWithin(needs, inputs)
                    && Subsets.overlap(needs, attached)
                    && !Subsets.isWithin(needs, attached)) {
                factor *= selectivity(i);
            }
        }
        return Math.min(MOST_ROWS, estimates.rows(inputs & ~attached) * factor);
    }

    /** The rows that all the joins of a tree produce but the last, which is the same in any order. */
    double cost(JoinTree.Join tree) {
        return produced(tree.first(), new BitSet()) + produced(tree.second(), new BitSet());
    }

    private double produced(JoinTree tree, BitSet inputs) {
        if (!(tree instanceof JoinTree.Join join)) {
            inputs.set(((JoinTree.Input) tree).number());
            return 0;
        }
        BitSet second = new BitSet();
        double beneath = produced(join.first(), inputs) + produced(join.second(), second);
        inputs.or(second);
        return beneath + of(inputs);
    }

    /** The edges as a plain graph, with one link to a pair. A hyperedge is stood for by its first and last inputs. */
    List<Link> links() {
        Map<List<Integer>, Double> shares = new LinkedHashMap<>();
        for (int i = 0; i < graph.conjuncts().size(); i++) {
            BitSet needs = graph.conjuncts().get(i).needs();
            if (graph.pairsRows(needs)) {
                shares.merge(List.of(needs.nextSetBit(0), needs.length() - 1), selectivity(i), (a, b) -> a * b);
            }
        }
        for (int i = 0; i < fanOuts.length; i++) {
            Hypergraph.DirectedEdge edge = graph.directedEdges().get(i);
            int right = Subsets.first(edge.right());
            shares.put(List.of(Subsets.first(edge.left()), right), fanOuts[i] / ofInput(right));
        }
        List<Link> links = new ArrayList<>();
        shares.forEach((pair, share) -> links.add(new Link(pair.get(0), pair.get(1), share)));
        return links;
    }
}
