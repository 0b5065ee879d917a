package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * IKKBZ, of Ibaraki and Kameda (1984) and Krishnamurthy, Boral and Zaniolo (1986): the cheapest left-deep order of a join
 * graph that is a tree. Any other graph is first cut down to its most selective spanning tree.
 */
final class Linearization {
    /** Inputs that are joined in a row. For each row that comes in, so many go out, and so many are produced on the way. */
    private record Run(List<Integer> inputs, double growth, double cost) {
        double rank() {
            return (growth - 1) / cost;
        }

        Run then(Run next) {
            return new Run(
                    Lists.concat(inputs, next.inputs),
                    bounded(growth * next.growth),
                    bounded(cost + growth * next.cost));
        }
    }

    private final JoinSizes sizes;
    private final List<List<JoinSizes.Link>> tree = new ArrayList<>();

    private Linearization(int size, JoinSizes sizes) {
        this.sizes = sizes;
        List<JoinSizes.Link> links = sizes.links();
        links.sort(Comparator.comparingDouble(JoinSizes.Link::selectivity));
        for (int input = 0; input < size; input++) {
            tree.add(new ArrayList<>());
            links.add(new JoinSizes.Link(0, input, 1));
        }
        int[] components = IntStream.range(0, size).toArray();
        for (JoinSizes.Link link : links) {
            int kept = components[link.first()];
            int merged = components[link.second()];
            if (kept != merged) {
                Arrays.setAll(components, input -> components[input] == merged ? kept : components[input]);
                tree.get(link.first()).add(link);
                tree.get(link.second()).add(link);
            }
        }
    }

    static List<Integer> of(Hypergraph graph, JoinSizes sizes) {
        Linearization linearization = new Linearization(graph.size(), sizes);
        return IntStream.range(0, graph.size())
                .filter(root -> !Lists.any(
                        graph.directedEdges(),
                        edge -> Subsets.overlap(edge.join().right(), Subsets.of(root))))
                .mapToObj(linearization::startingAt)
                .min(Comparator.comparingDouble(Run::cost))
                .orElseThrow()
                .inputs();
    }

    private Run startingAt(int root) {
        return beneath(root, root).stream().reduce(new Run(List.of(root), sizes.ofInput(root), 0), Run::then);
    }

    /** The runs of the subtrees of an input, by rising rank. */
    private List<Run> beneath(int input, int parent) {
        List<Run> runs = new ArrayList<>();
        for (JoinSizes.Link link : tree.get(input)) {
            int child = link.first() == input ? link.second() : link.first();
            if (child != parent) {
                double growth = bounded(sizes.ofInput(child) * link.selectivity());
                Run head = new Run(List.of(child), growth, growth);
                List<Run> rest = beneath(child, input);
                int taken = 0;
                // A run that would rather go before its parent goes right after it.
                while (taken < rest.size() && rest.get(taken).rank() < head.rank()) {
                    head = head.then(rest.get(taken++));
                }
                runs.add(head);
                runs.addAll(rest.subList(taken, rest.size()));
            }
        }
        runs.sort(Comparator.comparingDouble(Run::rank));
        return runs;
    }

    private static double bounded(double rows) {
        return Math.max(1 / JoinSizes.MOST_ROWS, Math.min(JoinSizes.MOST_ROWS, rows));
    }
}
