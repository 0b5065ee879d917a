package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.Column;
import java.util.ArrayList;
import java.util.List;

/** Which sets of inputs an edge ties together, in a hypergraph of up to 64 inputs. */
final class Adjacency {
    /** It is listed both ways round. */
    private record Hyperedge(long near, long far) {}

    /** For each input, those to which it has a simple edge. */
    private final long[] simple;

    private final List<Hyperedge> hyperedges = new ArrayList<>();

    Adjacency(Hypergraph graph) {
        Region region = graph.region();
        simple = new long[graph.size()];
        for (Hypergraph.Conjunct conjunct : graph.conjuncts()) {
            if (graph.pairsRows(conjunct.needs())) {
                WrittenJoin lowest = region.lowestOver(conjunct.needs());
                long needs = Subsets.of(conjunct.needs());
                tie(needs & lowest.left(), needs & lowest.right());
            }
        }
        graph.directedEdges().forEach(edge -> tie(edge.left(), edge.right()));
        for (List<Column> members : graph.equalColumns().classes()) {
            long inputs = 0;
            for (Column member : members) {
                inputs |= Subsets.of(region.ownerOf(member));
            }
            for (Column member : members) {
                simple[region.ownerOf(member)] |= inputs;
            }
        }
        if (graph.directedEdges().isEmpty()) {
            tieComponents();
        }
    }

    private void tie(long first, long second) {
        if (Long.bitCount(first | second) == 2) {
            simple[Subsets.first(first)] |= second;
            simple[Subsets.first(second)] |= first;
        } else if (!hyperedges.contains(new Hyperedge(first, second))) {
            hyperedges.add(new Hyperedge(first, second));
            hyperedges.add(new Hyperedge(second, first));
        }
    }

    /** A product is allowed only between the whole of one connected component and the whole of another. */
    private void tieComponents() {
        List<Long> components = new ArrayList<>();
        for (int input = 0; input < simple.length; input++) {
            long grown = Subsets.of(input);
            for (int i = components.size() - 1; i >= 0; i--) {
                if (areTied(grown, components.get(i))) {
                    grown |= components.remove(i);
                    i = components.size();
                }
            }
            components.add(grown);
        }
        for (int i = 0; i < components.size(); i++) {
            for (int j = 0; j < i; j++) {
                tie(components.get(i), components.get(j));
            }
        }
    }

    int hyperedges() {
        return hyperedges.size();
    }

    /** The inputs that have a simple edge to some of these, which may be among them. */
    long around(long inputs) {
        long around = 0;
        for (long rest = inputs; rest != 0; rest &= rest - 1) {
            around |= simple[Subsets.first(rest)];
        }
        return around;
    }

    /** The inputs by which a set can grow. The far end of a hyperedge is stood for by its first input. */
    long neighbours(long inputs, long excluded) {
        long closed = inputs | excluded;
        long neighbours = around(inputs) & ~closed;
        for (int i = 0; i < hyperedges.size(); i++) {
            Hyperedge edge = hyperedges.get(i);
            if (Subsets.isWithin(edge.near(), inputs) && !Subsets.overlap(edge.far(), closed | neighbours)) {
                neighbours |= Long.lowestOneBit(edge.far());
            }
        }
        return neighbours;
    }

    boolean areTied(long first, long second) {
        return Subsets.overlap(around(first), second) || haveHyperedge(first, second);
    }

    boolean haveHyperedge(long first, long second) {
        for (int i = 0; i < hyperedges.size(); i++) {
            Hyperedge edge = hyperedges.get(i);
            if (Subsets.isWithin(edge.near(), first) && Subsets.isWithin(edge.far(), second)) {
                return true;
            }
        }
        return false;
    }
}
