package com.darkcollective.relix.optimizer.internal;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.source.RelixException;

/** The views that a catalog gives by name. Looking inside one pays only if the plan then reads less. */
public final class SourceViews {
    /** PostgreSQL lets views be defined in a cycle. */
    private static final int MAX_NESTING = 8;

    private SourceViews() {}

    /** A bound plan, with the definitions that may stand for its views. The very same plan if there are none. */
    public static RelNode opened(RelNode plan, SymbolTable symbols, Planner target) {
        if (symbols.catalog() == null || !plan.isBound() || plan.contains(Kind.LOCK)) {
            return plan;
        }
        try {
            RelNode open = plan;
            for (int depth = 0; depth < MAX_NESTING; depth++) {
                RelNode deeper = Trees.rewrite(open, node -> use(node, symbols, target));
                if (deeper == open) {
                    break;
                }
                open = Binder.bind(deeper, symbols).plan();
            }
            return open;
        } catch (RelixException tooLarge) {
            return plan;
        }
    }

    private static RelNode use(RelNode node, SymbolTable symbols, Planner target) {
        if (!(node instanceof RelationNode scan)
                || scan.isNarrowed()
                || !scan.options().equals(ScanOptions.NONE)) {
            return node;
        }
        RelNode body = symbols.definitionOf(scan.table(), target);
        return body == null
                ? node
                : new ViewNode(scan.name(), scan.alias(), body, scan.declaredColumns(), scan.location());
    }

    /** How many tables a plan reads, with those inside its views. */
    public static long tablesRead(RelNode plan, SymbolTable symbols) {
        return tablesRead(plan, symbols, MAX_NESTING);
    }

    private static long tablesRead(RelNode plan, SymbolTable symbols, int nesting) {
        long count = 0;
        for (RelNode node : Trees.operators(plan)) {
            if (node instanceof RelationNode scan) {
                RelNode body = nesting == 0 ? null : symbols.definitionOf(scan.table(), Planner.NONE);
                count += body == null ? 1 : tablesRead(body, symbols, nesting - 1);
            }
        }
        return count;
    }
}
