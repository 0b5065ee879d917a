package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.property.JoinRegion;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs of a region of inner joins, and the conjuncts that tie them together. */
public final class JoinGraph {
    /** A conjunct, and the inputs that it reads. */
    private static final class Edge {
        final Predicate conjunct;
        int reads;
        int waitingFor;

        /** The sum of the positions of the inputs not yet joined, which names the last of them. */
        long positions;

        Edge(Predicate conjunct) {
            this.conjunct = conjunct;
        }
    }

    private final SourceLocation location;
    private final JoinRegion region;
    private final ColumnMap<Integer> positions;

    /** {@code positions} is scratch space, which all the regions of a plan share and each leaves empty. */
    public JoinGraph(RelNode top, ColumnMap<Integer> positions) {
        this.location = top.location();
        this.region = new JoinRegion(top, JoinGraph::isReorderable);
        this.positions = positions;
    }

    public static boolean isReorderable(RelNode node) {
        return node instanceof ProductNode
                || (node instanceof ThetaJoinNode join && !join.condition().isVolatile());
    }

    public int size() {
        return region.inputs().size();
    }

    /** A left-deep order with fewer products than the region has, or null if none is found. */
    public @Nullable RelNode withFewerProducts() {
        if (region.products() == 0 || Lists.all(region.conjuncts(), Predicate::mayFail)) {
            return null;
        }
        List<RelNode> inputs = region.inputs();
        List<List<Edge>> edges = edgesByInput();
        BitSet joined = new BitSet();
        BitSet tied = new BitSet();
        RelNode plan = null;
        int unavoidable = 0;
        for (int step = 0; step < inputs.size(); step++) {
            int next = tied.isEmpty() ? joined.nextClearBit(0) : tied.nextSetBit(0);
            joined.set(next);
            tied.clear(next);
            List<Predicate> ready = new ArrayList<>(2);
            RelNode input = inputs.get(next);
            for (Edge edge : edges.get(next)) {
                edge.positions -= next;
                if (--edge.waitingFor == 1) {
                    tied.set((int) edge.positions);
                } else if (edge.waitingFor == 0 && edge.reads > 1) {
                    ready.add(edge.conjunct);
                } else if (edge.waitingFor == 0) {
                    input = new SelectionNode(edge.conjunct, input, edge.conjunct.location());
                }
            }
            if (step == inputs.size() - 1) {
                // The conjuncts that may fail run last, in the order in which they ran, and so meet no new pair.
                for (int i = 0; i < region.conjuncts().size(); i++) {
                    if (region.conjuncts().get(i).mayFail()) {
                        ready.add(region.conjuncts().get(i));
                    }
                }
            }
            unavoidable += plan != null && ready.isEmpty() ? 1 : 0;
            plan = plan == null ? input : JoinRegion.join(plan, ready, input, location);
        }
        return unavoidable < region.products() ? plan : null;
    }

    /** A conjunct that reads no input is given to the first. */
    private List<List<Edge>> edgesByInput() {
        List<List<Column>> headings = Lists.map(region.inputs(), RelNode::heading);
        List<List<Edge>> edges = new ArrayList<>(size());
        for (List<Column> heading : headings) {
            place(heading, edges.size());
            edges.add(new ArrayList<>(4));
        }
        for (Predicate conjunct : region.conjuncts()) {
            if (conjunct.mayFail()) {
                continue;
            }
            Edge edge = new Edge(conjunct);
            FreeColumns.forEach(conjunct, column -> {
                Integer position = positions.get(column);
                if (position != null) {
                    attach(edge, position, edges.get(position));
                }
            });
            if (edge.reads == 0) {
                attach(edge, 0, edges.get(0));
            }
        }
        headings.forEach(heading -> place(heading, null));
        return edges;
    }

    private void place(List<Column> heading, @Nullable Integer position) {
        for (int i = 0; i < heading.size(); i++) {
            positions.put(heading.get(i), position);
        }
    }

    private static void attach(Edge edge, int position, List<Edge> ofInput) {
        if (ofInput.isEmpty() || ofInput.get(ofInput.size() - 1) != edge) {
            ofInput.add(edge);
            edge.waitingFor = ++edge.reads;
            edge.positions += position;
        }
    }
}
