package com.darkcollective.relix.optimizer.internal.reorder;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.property.JoinRegion;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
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

    /** An input, and the conjuncts that read it. */
    public static final class Input {
        private final JoinGraph graph;
        private final int position;
        private final List<Edge> edges = new ArrayList<>(4);

        private Input(JoinGraph graph, int position) {
            this.graph = graph;
            this.position = position;
        }
    }

    private final SourceLocation location;
    private final JoinRegion region;
    private final ColumnMap<Input> owners;

    /** {@code owners} is scratch space, which all the regions of a plan share. */
    public JoinGraph(RelNode top, ColumnMap<Input> owners) {
        this.location = top.location();
        this.region = new JoinRegion(top, JoinGraph::isReorderable);
        this.owners = owners;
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
        Input[] linked = link();
        BitSet joined = new BitSet();
        BitSet tied = new BitSet();
        RelNode plan = null;
        int unavoidable = 0;
        List<Predicate> ready = new ArrayList<>();
        for (int step = 0; step < inputs.size(); step++) {
            int next = tied.isEmpty() ? joined.nextClearBit(0) : tied.nextSetBit(0);
            joined.set(next);
            tied.clear(next);
            ready.clear();
            RelNode input = inputs.get(next);
            for (Edge edge : linked[next].edges) {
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
    private Input[] link() {
        Input[] inputs = new Input[size()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = new Input(this, i);
            for (Column column : region.inputs().get(i).heading()) {
                owners.put(column, inputs[i]);
            }
        }
        for (Predicate conjunct : region.conjuncts()) {
            if (!conjunct.mayFail()) {
                Edge edge = new Edge(conjunct);
                attach(edge, conjunct);
                if (edge.reads == 0) {
                    attach(edge, inputs[0]);
                }
            }
        }
        return inputs;
    }

    private void attach(Edge edge, Operand part) {
        if (part instanceof AttributeOperand attribute) {
            attach(edge, owners.get(attribute.column()));
        } else if (part.containsAny(KindSet.SUBQUERIES)) {
            FreeColumns.forEach(part, column -> attach(edge, owners.get(column)));
        } else {
            for (Operand operand : part.operands()) {
                attach(edge, operand);
            }
        }
    }

    private void attach(Edge edge, @Nullable Input input) {
        if (input != null
                && input.graph == this
                && (input.edges.isEmpty() || input.edges.get(input.edges.size() - 1) != edge)) {
            input.edges.add(edge);
            edge.waitingFor = ++edge.reads;
            edge.positions += input.position;
        }
    }
}
