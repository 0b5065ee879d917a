package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.sql.dialect.Dialect;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import java.util.List;
import java.util.Objects;

/** Writes fences: derived tables that an engine neither merges with the query around them nor moves a filter into. */
final class Fences {
    private final Dialect dialect;
    private final Bindings bindings;

    Fences(Dialect dialect, Bindings bindings) {
        this.dialect = dialect;
        this.bindings = bindings;
    }

    /**
     * An engine lifts a correlated filter out of the regenerated row that stands in for a fence. Where there is neither,
     * a fence is asked for all the same, and refused.
     */
    boolean holdAround(RelNode node) {
        return !dialect.regenerates() || !bindings.readsOuterRow(node);
    }

    Block barrier(BarrierNode node, Block input) {
        if (dialect.fence() == null && !dialect.regenerates()) {
            throw dialect.unsupported("this barrier", "it has no fence", node);
        }
        if (!holdAround(node)) {
            throw dialect.unsupported(
                    "this barrier", "it cannot fence a query that reads a column of an enclosing one", node);
        }
        // An outer column that the engine computed where it is read would be computed on hidden rows.
        if (bindings.level > 0) {
            for (Column outer : node.freeColumns()) {
                Fragment column = bindings.of(outer);
                Source source = column.source();
                if (source == null) {
                    throw dialect.unsupported("this barrier", outer + " would be computed inside it", node);
                }
                if (column.has(Fragment.Trait.INLINED)) {
                    fence(source);
                }
            }
        }
        return around(input, node.heading());
    }

    /** The block, as a fenced derived table. Its sort stays inside too, where an index may serve it. */
    Block around(Block block, List<Column> heading) {
        Source bare = block.bareSource();
        if (bare != null && bare.query() != null) {
            fence(bare);
            return block;
        }
        Block outer = bindings.wrap(block, heading, dialect.fence() != null);
        fence((Source) Objects.requireNonNull(outer.from));
        return outer;
    }

    void fence(Source source) {
        Fragment clause = dialect.fence();
        source.fence(select -> clause != null ? select.limited(clause) : regenerated(source.selectAll()));
    }

    private Query regenerated(Query.Select all) {
        List<Fragment> item = List.of(dialect.regenerated(all.items()));
        return new Query.Generator(new Query.Select(item, all.from()));
    }
}
