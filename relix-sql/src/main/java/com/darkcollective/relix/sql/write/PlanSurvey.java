package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.analysis.columns.Subqueries;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import java.util.HashSet;
import java.util.Set;

/** What new names and identities must avoid: the names of a plan's tables and columns, in lower case, and its column ids. */
public final class PlanSurvey {
    private final Set<String> tableNames = new HashSet<>();
    private final Set<String> columnNames = new HashSet<>();
    private int nextColumn;
    private boolean hasFullJoin;

    private PlanSurvey() {}

    public static PlanSurvey of(RelNode plan) {
        PlanSurvey survey = new PlanSurvey();
        survey.visit(plan);
        return survey;
    }

    Set<String> tableNames() {
        return tableNames;
    }

    public Set<String> columnNames() {
        return columnNames;
    }

    boolean hasFullJoin() {
        return hasFullJoin;
    }

    int takeColumnId() {
        return nextColumn++;
    }

    private void visit(RelNode node) {
        node.children().forEach(this::visit);
        Subqueries.forEach(node, this::visit);
        node.columns().forEach(this::note);
        hasFullJoin |= node.kind() == Kind.FULL_OUTER_JOIN;
        if (node instanceof RelationNode scan) {
            tableNames.add(scan.table().name().name().folded());
            if (scan.isNarrowed()) {
                scan.table()
                        .columns()
                        .forEach(column -> columnNames.add(column.name().folded()));
            }
        } else if (node instanceof ViewNode view) {
            visit(view.body());
        } else if (node instanceof RelationFunctionCall call) {
            call.parameters().forEach(this::note);
            visit(call.body());
        }
    }

    private void note(Column column) {
        columnNames.add(column.name().folded());
        nextColumn = Math.max(nextColumn, column.id() + 1);
    }
}
