package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a region's joins need of its inputs. An inner join is dissolved into its conjuncts, each of which runs at the first
 * join that has all that it needs. Any other join stays whole, and may be in a region of no more than 64 inputs.
 */
final class Hypergraph {
    /** A conjunct of an inner join, and the inputs that it needs. */
    record Conjunct(Predicate predicate, BitSet needs) {}

    /** An outer, semi- or anti-join, with what it needs on each side. */
    record DirectedEdge(WrittenJoin join, long left, long right, List<ConflictDetector.Rule> rules) {
        long needs() {
            return left | right;
        }

        boolean fits(long leftSide, long rightSide) {
            return Subsets.isWithin(left, leftSide)
                    && Subsets.isWithin(right, rightSide)
                    && Lists.all(rules, rule -> rule.holdsOf(leftSide | rightSide));
        }

        private boolean falls(long first, long second) {
            return Subsets.isWithin(needs(), first | second)
                    && !Subsets.isWithin(needs(), first)
                    && !Subsets.isWithin(needs(), second);
        }
    }

    private final Region region;
    private final List<Conjunct> conjuncts = new ArrayList<>();
    private final List<DirectedEdge> directed = new ArrayList<>();
    private final EqualColumns equalColumns;

    Hypergraph(Region region) {
        this.region = region;
        this.equalColumns = new EqualColumns(region);
        ConflictDetector conflicts = region.isInner() ? null : new ConflictDetector(region);
        for (int i = 0; i < region.joins().size(); i++) {
            WrittenJoin join = region.joins().get(i);
            if (conflicts != null && !join.isInner()) {
                ConflictDetector.Eligibility eligibility = conflicts.ofJoin(i);
                long needs = eligibility.needs();
                directed.add(new DirectedEdge(join, needs & join.left(), needs & join.right(), eligibility.rules()));
                continue;
            }
            for (Predicate conjunct : join.conjuncts()) {
                BitSet reads = inputsAwaited(region, join, conjunct);
                BitSet needs =
                        conflicts == null ? reads : Subsets.toBitSet(conflicts.needsOfConjunct(i, Subsets.of(reads)));
                conjuncts.add(new Conjunct(conjunct, needs));
                if (needs.cardinality() == 2 && needs.equals(reads) && pairsRows(needs)) {
                    equalColumns.add(conjunct);
                }
            }
        }
    }

    /** Those that a conjunct reads. One that may fail waits for all that its join had, and so meets no new pair. */
    static BitSet inputsAwaited(Region region, WrittenJoin join, Predicate conjunct) {
        BitSet inputs = region.inputsReadBy(conjunct);
        if (conjunct.mayFail() || (inputs.isEmpty() && join.isInner())) {
            inputs.set(join.from(), join.to());
        }
        return inputs;
    }

    /** Whether a conjunct with these needs can be the condition of an inner join, and not only a filter above another. */
    boolean pairsRows(BitSet needs) {
        return needs.cardinality() > 1
                && (region.isInner() || region.lowestOver(needs).isInner());
    }

    Region region() {
        return region;
    }

    int size() {
        return region.size();
    }

    /** In the order in which they ran. */
    List<Conjunct> conjuncts() {
        return conjuncts;
    }

    List<DirectedEdge> directedEdges() {
        return directed;
    }

    EqualColumns equalColumns() {
        return equalColumns;
    }

    /** Whether at most one outer, semi- or anti-join falls between two sets of inputs, and may stand there. */
    boolean isFreeOfConflict(long first, long second) {
        boolean taken = false;
        for (int i = 0; i < directed.size(); i++) {
            DirectedEdge edge = directed.get(i);
            if (edge.falls(first, second)) {
                if (taken || !(edge.fits(first, second) || edge.fits(second, first))) {
                    return false;
                }
                taken = true;
            }
        }
        return true;
    }

    /** The join between two sets of inputs that are free of conflict, or null for an inner one. */
    @Nullable
    DirectedEdge between(long first, long second) {
        for (DirectedEdge edge : directed) {
            if (edge.falls(first, second)) {
                return edge;
            }
        }
        return null;
    }
}
