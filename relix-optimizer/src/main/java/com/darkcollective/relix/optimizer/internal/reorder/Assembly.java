package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.analysis.property.JoinRegion;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Makes the plan for an order of joins. An inner join has its larger side on the left, to probe with, and builds on its right. */
final class Assembly {
    /** A plan, its inputs, and the conjuncts that read some of those but need more, by their numbers. */
    private record Part(RelNode plan, BitSet inputs, BitSet pending) {}

    private final Hypergraph graph;
    private final JoinSizes sizes;
    private final SourceLocation location;
    private final List<List<Column>> classes;
    private final List<BitSet> conjunctsOfInput = new ArrayList<>();
    private final RelNode plan;
    private int products;

    Assembly(Hypergraph graph, JoinSizes sizes, JoinTree tree, SourceLocation location) {
        this.graph = graph;
        this.sizes = sizes;
        this.location = location;
        this.classes = graph.equalColumns().classes();
        for (int input = 0; input < graph.size(); input++) {
            conjunctsOfInput.add(new BitSet());
        }
        for (int i = 0; i < graph.conjuncts().size(); i++) {
            int conjunct = i;
            graph.conjuncts().get(i).needs().stream()
                    .forEach(input -> conjunctsOfInput.get(input).set(conjunct));
        }
        this.plan = assemble(tree).plan();
    }

    RelNode plan() {
        return plan;
    }

    int products() {
        return products;
    }

    private Part assemble(JoinTree tree) {
        if (tree instanceof JoinTree.Join join) {
            return join(assemble(join.first()), assemble(join.second()));
        }
        int input = ((JoinTree.Input) tree).number();
        BitSet inputs = new BitSet();
        inputs.set(input);
        BitSet pending = conjunctsOfInput.get(input);
        return new Part(
                JoinRegion.filtered(graph.region().inputs().get(input), takeReady(pending, pending, inputs)),
                inputs,
                pending);
    }

    private Part join(Part first, Part second) {
        BitSet inputs = union(first.inputs(), second.inputs());
        BitSet pending = union(first.pending(), second.pending());
        BitSet shared = (BitSet) first.pending().clone();
        shared.and(second.pending());
        List<Predicate> ready = takeReady(shared, pending, inputs);

        Hypergraph.DirectedEdge edge = graph.between(Subsets.of(first.inputs()), Subsets.of(second.inputs()));
        boolean inOrder = edge == null
                ? sizes.of(first.inputs()) >= sizes.of(second.inputs())
                : Subsets.isWithin(edge.left(), Subsets.of(first.inputs()));
        Part left = inOrder ? first : second;
        Part right = inOrder ? second : first;
        return new Part(
                edge == null ? inner(left, ready, right) : JoinRegion.filtered(directed(left, edge, right), ready),
                inputs,
                pending);
    }

    private RelNode inner(Part left, List<Predicate> conjuncts, Part right) {
        for (List<Column> members : classes) {
            Predicate implied =
                    graph.equalColumns().implied(members, left.inputs(), right.inputs(), conjuncts, location);
            if (implied != null) {
                conjuncts.add(0, implied);
            }
        }
        products += conjuncts.isEmpty() ? 1 : 0;
        return JoinRegion.join(left.plan(), conjuncts, right.plan(), location);
    }

    private static RelNode directed(Part left, Hypergraph.DirectedEdge edge, Part right) {
        ConditionalJoinNode written = (ConditionalJoinNode) edge.join().node();
        return ConditionalJoinNode.of(
                edge.join().kind(), left.plan(), written.condition(), right.plan(), written.location());
    }

    /** Takes from {@code pending} the candidates that have all they need. Those that may fail come last, in the order in which they ran. */
    private List<Predicate> takeReady(BitSet candidates, BitSet pending, BitSet inputs) {
        List<Predicate> ready = new ArrayList<>();
        for (int i = candidates.nextSetBit(0); i >= 0; i = candidates.nextSetBit(i + 1)) {
            Hypergraph.Conjunct conjunct = graph.conjuncts().get(i);
            if (union(conjunct.needs(), inputs).equals(inputs)) {
                ready.add(conjunct.predicate());
                pending.clear(i);
            }
        }
        ready.sort(Comparator.comparing(Predicate::mayFail));
        return ready;
    }

    private static BitSet union(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.or(second);
        return both;
    }
}
