package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.typing.Decomposition;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.KeyPositions;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The joins of a block that neither drop a row nor repeat one: lookups, and those along a trusted foreign key. A view may have
 * such joins beyond the query's, and a query beyond the view's.
 */
record LosslessJoins(SymbolTable symbols) {
    /** A foreign key as a block joins along it: the equalities, and the child's column for each of the parent's. */
    private record Edge(List<Predicate> equalities, Map<Column, Column> children) {}

    /** A lookup that always finds its row is an inner join. */
    Block normalized(Block block) {
        List<Block.Input> inputs = new ArrayList<>(block.inputs());
        List<Predicate> conjuncts = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Block.Input input = inputs.get(i);
            Edge edge = input.isInner() ? null : edgeTo(input, inputs, input.lookup());
            if (edge != null
                    && edge.equalities.size() == input.lookup().size()
                    && new Block(inputs, List.of(), List.of()).notNull().containsAll(edge.children.values())) {
                inputs.set(i, new Block.Input(input.node(), List.of()));
                conjuncts.addAll(input.lookup());
            }
        }
        return new Block(inputs, Lists.concat(conjuncts, block.conjuncts()), block.values());
    }

    /** The block without as many as can go of some of its inputs. Unless {@code keepsValues}, those may still read them. */
    Block without(Block block, java.util.function.Predicate<RelNode> spare, boolean keepsValues) {
        Block rest = block;
        for (int before = 0; before != rest.inputs().size(); ) {
            before = rest.inputs().size();
            for (int i = before - 1; i >= 0; i--) {
                Block.Input input = rest.inputs().get(i);
                if (input.scan() != null && spare.test(input.node())) {
                    rest = without(rest, i, keepsValues);
                }
            }
        }
        return rest;
    }

    private Block without(Block block, int position, boolean keepsValues) {
        List<Block.Input> inputs = new ArrayList<>(block.inputs());
        Block.Input input = inputs.remove(position);
        Block rest = new Block(inputs, block.conjuncts(), block.values());
        if (input.isInner()) {
            Edge edge = edgeTo(input, inputs, block.conjuncts());
            if (edge == null) {
                return block;
            }
            List<Predicate> conjuncts = new ArrayList<>();
            Map<Column, Operand> keys = new HashMap<>();
            Set<Column> notNull = rest.notNull();
            edge.children.forEach((key, child) -> {
                Operand value = Decomposition.read(child);
                if (!notNull.contains(child)) {
                    conjuncts.add(new NullPredicate(value, true, input.node().location()));
                }
                if (key.type().equals(child.type()) && !key.type().hasDistinguishableEquals()) {
                    keys.put(key, value);
                }
            });
            block.conjuncts().stream()
                    .filter(each -> !edge.equalities.contains(each))
                    .forEach(conjuncts::add);
            rest = new Block(inputs, conjuncts, block.values()).with(Substitution.of(keys));
        }
        List<Operand> kept = Lists.concat(rest.conditions(), keepsValues ? rest.values() : List.of());
        List<Column> gone = input.node().declaredColumns();
        return Lists.any(kept, each -> !Collections.disjoint(each.freeColumns(), gone)) ? block : rest;
    }

    private @Nullable Edge edgeTo(Block.Input parent, List<Block.Input> inputs, List<Predicate> conjuncts) {
        for (Block.Input child : inputs) {
            RelationNode scan = child.scan();
            for (ForeignKey key : scan == null || child == parent
                    ? List.<ForeignKey>of()
                    : scan.table().foreignKeys()) {
                Edge edge = key.isTrusted() ? along(key, child, parent, conjuncts) : null;
                if (edge != null) {
                    return edge;
                }
            }
        }
        return null;
    }

    private @Nullable Edge along(ForeignKey key, Block.Input child, Block.Input parent, List<Predicate> conjuncts) {
        RelationName name = parent.name();
        if (name == null
                || !name.name().matches(key.referencedTable().name())
                || !(symbols.find(key.referencedTable()) instanceof Table table
                        && table.name().equals(name))) {
            return null;
        }
        List<Integer> referenced = KeyPositions.referenced(key, table);
        if (referenced.size() != key.columns().size()
                || referenced.contains(-1)
                || !Lists.any(table.uniqueKeys(), referenced::containsAll)) {
            return null;
        }
        Edge edge = new Edge(new ArrayList<>(), new LinkedHashMap<>());
        for (int i = 0; i < referenced.size(); i++) {
            Column from = child.column(key.columns().get(i));
            Column to = parent.column(table.columns().get(referenced.get(i)).name());
            if (from == null
                    || to == null
                    || !from.type().collation().equals(to.type().collation())) {
                return null;
            }
            for (Predicate conjunct : conjuncts) {
                if (!edge.children.containsKey(to) && Facts.equated(conjunct).containsAll(List.of(from, to))) {
                    edge.equalities.add(conjunct);
                    edge.children.put(to, from);
                }
            }
        }
        return edge.children.size() == referenced.size() ? edge : null;
    }
}
