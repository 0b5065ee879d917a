package com.darkcollective.relix.cli.plan;

import com.darkcollective.relix.analysis.columns.Parts;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Table;

/** Changes the qualifiers of the tables that a bound plan scans. */
public final class Qualifiers {
    private Qualifiers() {}

    /** The plan with every table under its bare name. */
    public static RelNode dropped(RelNode plan) {
        return DeepStack.over(
                plan, () -> Parts.rewrite(plan, node -> node instanceof RelationNode scan ? bare(scan) : node));
    }

    private static RelNode bare(RelationNode scan) {
        Table table = scan.table();
        Table bare = new Table(new RelationName(null, table.name().name()), table.columns(), table.location());
        return new RelationNode(bare.name(), scan.alias(), bare, scan.columns(), scan.isNarrowed(), scan.location());
    }
}
