package com.darkcollective.relix.optimizer.internal.materialize;

import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a block of a query, with the γ over it if there is one, asks of a view. */
final class Demand {
    /** The only scan of a table, with the columns that a view must mention. */
    private record Need(Block.Input input, Table table, Mentions mentions) {}

    final RelNode root;
    final @Nullable AggregationNode groups;

    /** The column for each value of the block. */
    final List<Column> heading;

    final Block block;
    final Set<Column> notNull;
    final Facts facts;

    /** The inputs that scan each table. */
    final Map<RelationName, List<Block.Input>> scans = new LinkedHashMap<>();

    private final Map<RelationName, Need> needs = new HashMap<>();

    Demand(RelNode root, @Nullable AggregationNode groups, List<Column> heading, Block block) {
        this.root = root;
        this.groups = groups;
        this.heading = heading;
        this.block = block;
        notNull = block.notNull();
        facts = new Facts(block.conjuncts(), notNull);
        for (Block.Input input : block.inputs()) {
            RelationName name = input.name();
            if (name != null) {
                scans.computeIfAbsent(name, key -> new ArrayList<>()).add(input);
            }
        }
        // A count may be that of the rows, a NULL test may be settled, and an equal column may serve.
        List<Operand> all = Lists.concat(block.conjuncts(), block.values());
        all.removeIf(each ->
                each instanceof NullPredicate || (each instanceof AggregateCall call && call.is(Aggregates.COUNT)));
        scans.forEach((name, inputs) -> {
            RelationNode scan = (RelationNode) inputs.get(0).node();
            if (inputs.size() == 1) {
                needs.put(
                        name,
                        new Need(
                                inputs.get(0),
                                scan.table(),
                                Mentions.of(scan, all, column -> !facts.isEquated(column))));
            }
        });
    }

    /** Rules out most views at a glance: by their tables, their columns and their ranges. */
    boolean mayBeMetBy(MaterializedView view) {
        if (view.grouped && groups == null) {
            return false;
        }
        for (MaterializedView.Use use : view.uses) {
            Need need = needs.get(use.table());
            if (need == null ? use.isRequired() && !scans.containsKey(use.table()) : !mayBeMet(need, use)) {
                return false;
            }
        }
        return true;
    }

    private boolean mayBeMet(Need need, MaterializedView.Use use) {
        if (!use.mentions().cover(need.mentions)) {
            return false;
        }
        for (MaterializedView.Restriction restriction : use.restrictions()) {
            Column column = need.input.column(
                    need.table.columns().get(restriction.position()).name());
            if (column == null || !facts.mayImply(restriction.condition(), column)) {
                return false;
            }
        }
        return true;
    }
}
