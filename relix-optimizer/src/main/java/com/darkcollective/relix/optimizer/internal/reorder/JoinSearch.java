package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Orders one region by the best search that it can afford: exact, then linearized, then greedy. */
final class JoinSearch {
    /** The order found, the rows that its joins should produce beside those of the written one, and whether to prefer it. */
    record Found(
            RelNode plan, int inputs, String method, int products, double rows, double writtenRows, boolean isBetter) {}

    /** Two sums of the same estimates can differ in their last digits. */
    private static final double ROUNDING = 1e-12;

    private final Region region;
    private final Hypergraph graph;
    private final JoinSizes sizes;

    private JoinSearch(Region region, PropertyDeriver properties) {
        this.region = region;
        this.graph = new Hypergraph(region);
        this.sizes = new JoinSizes(graph, properties);
    }

    /** Null if the region is too large, or if it has other joins than inner ones and needs a product. */
    static @Nullable Found of(Region region, PropertyDeriver properties) {
        return isTooLarge(region) ? null : new JoinSearch(region, properties).search();
    }

    static boolean isTooLarge(Region region) {
        return region.size() > (region.isInner() ? GreedySearch.MOST_INPUTS : Long.SIZE);
    }

    private @Nullable Found search() {
        if (graph.size() > LinearizedSearch.MOST_INPUTS) {
            return DeepStack.always(() -> found("greedy", GreedySearch.of(graph, sizes)));
        }
        JoinTree exact = graph.size() <= Long.SIZE ? ExactSearch.of(graph, new Adjacency(graph), sizes) : null;
        if (exact != null) {
            return found("exact", exact);
        }
        // The sequence as written has an order free of conflict, and that of the greedy search one with the fewest
        // products.
        List<Integer> safe = region.isInner()
                ? inputsOf(GreedySearch.of(graph, sizes)).boxed().toList()
                : inputsOf(region.written()).boxed().toList();
        return Stream.of(Linearization.of(graph, sizes), safe)
                .map(sequence -> LinearizedSearch.of(graph, sizes, sequence))
                .filter(Objects::nonNull)
                .map(tree -> found("linearized", tree))
                .min(Comparator.comparingInt(Found::products).thenComparingDouble(Found::rows))
                .orElse(null);
    }

    private static IntStream inputsOf(JoinTree tree) {
        return tree instanceof JoinTree.Join join
                ? IntStream.concat(inputsOf(join.first()), inputsOf(join.second()))
                : IntStream.of(((JoinTree.Input) tree).number());
    }

    private Found found(String method, JoinTree tree) {
        List<WrittenJoin> joins = region.joins();
        Assembly assembly = new Assembly(
                graph, sizes, tree, joins.get(joins.size() - 1).node().location());
        double rows = sizes.cost((JoinTree.Join) tree);
        double writtenRows = sizes.cost((JoinTree.Join) region.written());
        long writtenProducts =
                joins.stream().filter(join -> join.conjuncts().isEmpty()).count();
        boolean isBetter = assembly.products() == writtenProducts
                ? rows < writtenRows * (1 - ROUNDING)
                : assembly.products() < writtenProducts;
        return new Found(assembly.plan(), graph.size(), method, assembly.products(), rows, writtenRows, isBetter);
    }
}
