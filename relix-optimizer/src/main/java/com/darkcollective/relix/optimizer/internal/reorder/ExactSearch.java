package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.internal.Interruption;
import org.jspecify.annotations.Nullable;

/**
 * DPhyp, of Moerkotte and Neumann (2008). It meets each pair of a connected set and a connected complement once, after
 * all the pairs within either, and so finds the cheapest bushy order that has no avoidable product.
 */
final class ExactSearch {
    /** A step is a look at one set of inputs. This many order any 13 inputs, a star of 17, or a chain of 64. */
    private static final long MOST_STEPS = 4_000_000;

    private static final int STEPS_TO_AN_ESTIMATE = 16;

    private final Hypergraph graph;
    private final Adjacency adjacency;
    private final JoinSizes sizes;
    private final PlanTable plans = new PlanTable();
    private long steps;

    private ExactSearch(Hypergraph graph, Adjacency adjacency, JoinSizes sizes) {
        this.graph = graph;
        this.adjacency = adjacency;
        this.sizes = sizes;
    }

    /** Null if it would take too many steps, or if the edges allow no order. */
    static @Nullable JoinTree of(Hypergraph graph, Adjacency adjacency, JoinSizes sizes) {
        return new ExactSearch(graph, adjacency, sizes).search();
    }

    private @Nullable JoinTree search() {
        for (int input = graph.size() - 1; input >= 0 && steps <= MOST_STEPS; input--) {
            plans.add(Subsets.of(input), 0, 0, 0);
            findComplements(Subsets.of(input));
            grow(Subsets.of(input), Subsets.range(0, input + 1));
        }
        long all = Subsets.range(0, graph.size());
        return steps > MOST_STEPS || Double.isNaN(plans.cost(all)) ? null : plans.tree(all);
    }

    private long neighbours(long set, long excluded) {
        steps += adjacency.hyperedges() / 4;
        return adjacency.neighbours(set, excluded);
    }

    private boolean goesOn(long subset) {
        return subset != 0 && ++steps <= MOST_STEPS;
    }

    private void grow(long set, long excluded) {
        long neighbours = neighbours(set, excluded);
        for (long more = Subsets.next(0, neighbours); goesOn(more); more = Subsets.next(more, neighbours)) {
            findComplements(set | more);
        }
        for (long more = Subsets.next(0, neighbours); goesOn(more); more = Subsets.next(more, neighbours)) {
            grow(set | more, excluded | neighbours);
        }
    }

    /** A set that has its plan, while its complements are looked for. */
    private record Side(long inputs, long around, double cost) {}

    private void findComplements(long set) {
        double cost = plans.cost(set);
        if (Double.isNaN(cost)) {
            return;
        }
        Interruption.check();
        Side side = new Side(set, adjacency.around(set), cost);
        long excluded = set | (Long.lowestOneBit(set) - 1);
        for (long rest = neighbours(set, excluded); goesOn(rest); rest ^= Long.highestOneBit(rest)) {
            join(side, Long.highestOneBit(rest));
            growComplement(side, Long.highestOneBit(rest), excluded | rest);
        }
    }

    private void growComplement(Side side, long complement, long excluded) {
        long neighbours = neighbours(complement, excluded);
        for (long more = Subsets.next(0, neighbours); goesOn(more); more = Subsets.next(more, neighbours)) {
            join(side, complement | more);
        }
        for (long more = Subsets.next(0, neighbours); goesOn(more); more = Subsets.next(more, neighbours)) {
            growComplement(side, complement | more, excluded | neighbours);
        }
    }

    private void join(Side side, long complement) {
        double cost = side.cost() + plans.cost(complement);
        if (Double.isNaN(cost)
                || !(Subsets.overlap(side.around(), complement) || adjacency.haveHyperedge(side.inputs(), complement))
                || !graph.isFreeOfConflict(side.inputs(), complement)) {
            return;
        }
        long both = side.inputs() | complement;
        if (!plans.improve(both, side.inputs(), cost)) {
            steps += STEPS_TO_AN_ESTIMATE;
            plans.add(both, side.inputs(), cost, sizes.of(both));
        }
    }
}
