package com.darkcollective.relix.analysis;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the columns and relations of one bound plan. Facts are worked out on demand and cached. They stay
 * true as the plan is rewritten, because columns keep their identities. Not safe to share between threads.
 */
public final class SchemaAnnotations {
    private final RelNode plan;
    private final ColumnFactory columns;
    private final PropertyDeriver properties;
    private @Nullable Map<Column, Provenance> provenance;

    SchemaAnnotations(RelNode plan, ColumnFactory columns) {
        this(plan, columns, new PropertyDeriver());
    }

    private SchemaAnnotations(RelNode plan, ColumnFactory columns, PropertyDeriver properties) {
        this.properties = properties;
        this.plan = plan;
        this.columns = columns;
    }

    /** These annotations, with sizes from another estimator. */
    public SchemaAnnotations withEstimator(RowEstimator estimator) {
        return estimator == RowEstimator.NONE
                ? this
                : new SchemaAnnotations(plan, columns, new PropertyDeriver(estimator));
    }

    /** The source of new columns for a rewrite of this plan. */
    public ColumnFactory columns() {
        return columns;
    }

    public PropertyDeriver properties() {
        return properties;
    }

    /** Where a column of the plan as bound comes from, through any views and renaming. Empty if it is computed or merged, or of another plan. */
    public Optional<Provenance> provenance(Column column) {
        if (provenance == null) {
            provenance = DeepStack.over(plan, () -> trace(plan, new IdentityHashMap<>()));
        }
        return Optional.ofNullable(provenance.get(column));
    }

    private static Map<Column, Provenance> trace(RelNode node, Map<Column, Provenance> found) {
        node.children().forEach(child -> trace(child, found));
        Subqueries.forEach(node, relation -> trace(relation, found));
        List<Column> declared = node.declaredColumns();
        if (node instanceof RelationNode scan) {
            Table table = scan.table();
            declared.forEach(column ->
                    found.put(column, new Provenance(table, Objects.requireNonNull(table.column(column.name())))));
        } else if (node instanceof ViewNode || node instanceof RelationFunctionCall) {
            RelNode body = node instanceof ViewNode view ? view.body() : ((RelationFunctionCall) node).body();
            trace(body, found);
            List<Column> heading = body.heading();
            for (int i = 0; i < declared.size(); i++) {
                found.put(declared.get(i), found.get(heading.get(i)));
            }
        } else if (node instanceof ComputingNode) {
            for (int i = 0; i < declared.size(); i++) {
                if (node.expressions().get(i) instanceof AttributeOperand attribute) {
                    found.put(declared.get(i), found.get(attribute.column()));
                }
            }
        }
        return found;
    }
}
