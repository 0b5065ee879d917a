package com.darkcollective.relix.sql.lower;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.Provenance;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A plan that is being written: its annotations, and the names, in lower case, that new ones must avoid.
 * Most statements need none of these, so each is worked out when it is first asked for.
 */
public final class PlanSurvey {
    private final RelNode plan;
    private final Dialect dialect;
    private final SchemaAnnotations annotations;
    private final UnaryOperator<RelationName> naming;
    private final List<RelNode> nodes = new ArrayList<>();
    private final List<List<Name>> writtenNames = new ArrayList<>();
    private @Nullable Set<String> tableNames;
    private @Nullable Set<String> columnNames;
    private @Nullable Set<String> withNames;
    private @Nullable ConstantColumns constants;
    private @Nullable RelNode original;
    private @Nullable Set<SourceLocation> products;
    private int scans = -1;
    private int withs;
    private boolean needsGuards;
    private int barriers;

    public PlanSurvey(RelNode plan, UnaryOperator<RelationName> naming, Dialect dialect) {
        this.dialect = dialect;
        this.plan = plan;
        this.annotations = BoundPlan.of(plan).annotations();
        this.naming = naming;
        this.needsGuards = plan.mayFail();
    }

    /** Notes that the plan was made from a query in the target's own SQL. */
    public void cameFrom(RelNode original) {
        this.original = original;
        needsGuards = needsGuards && !GuardSurvey.keepsAll(original, plan);
    }

    /**
     * Whether an inner join belongs in a list of tables, for an engine that orders only so many at a time otherwise. It
     * does if the query had it in one, or if there is no query to go by and the plan has more tables than that.
     */
    public boolean isListed(JoinNode join, int searched) {
        if (searched == Integer.MAX_VALUE) {
            return false;
        }
        if (original == null) {
            scans = scans < 0
                    ? Lists.filter(nodes(), LeafNode.class::isInstance).size()
                    : scans;
            return scans > searched;
        }
        if (products == null) {
            Set<SourceLocation> found = new HashSet<>();
            Parts.visit(original, node -> {
                if (node instanceof ProductNode) {
                    found.add(node.location());
                }
            });
            products = found;
        }
        return products.contains(join.location());
    }

    /** Whether the writer must keep the engine from evaluating what may fail on more rows than the plan does. */
    public boolean needsGuards() {
        return needsGuards || (barriers > 0 && plan.mayFail());
    }

    /** Does some work on what a barrier holds, where a new error would tell of a hidden row. */
    public <T> T inBarrier(Supplier<T> work) {
        barriers++;
        T result = work.get();
        barriers--;
        return result;
    }

    public boolean mayFail() {
        return plan.mayFail();
    }

    /** The name by which the target knows the table. */
    public RelationName nameOf(RelationNode scan) {
        RelationName declared = scan.table().name();
        return Objects.requireNonNull(naming.apply(declared), () -> "no name was given for " + declared);
    }

    public boolean hasTable(String name) {
        if (tableNames == null) {
            tableNames = new HashSet<>();
            for (RelNode node : nodes()) {
                if (node instanceof RelationNode scan) {
                    tableNames.add(nameOf(scan).name().folded());
                }
            }
        }
        return tableNames.contains(name);
    }

    /** Notes the names under which columns are written, which the plan may not have. */
    public void noteColumns(List<Name> names) {
        writtenNames.add(names);
    }

    /** The columns of a table count even if the plan does not read them. */
    public boolean hasColumn(String name) {
        if (columnNames == null) {
            Set<String> names = new HashSet<>();
            for (RelNode node : nodes()) {
                definedBy(node).forEach(column -> names.add(column.name().folded()));
                if (node instanceof RelationNode scan && scan.isNarrowed()) {
                    scan.table()
                            .columns()
                            .forEach(column -> names.add(column.name().folded()));
                }
            }
            writtenNames.forEach(listed -> listed.forEach(column -> names.add(column.folded())));
            columnNames = names;
        }
        return columnNames.contains(name);
    }

    public boolean holdOneStoredColumn(Column first, Column second) {
        Optional<Provenance> stored = annotations.provenance(first);
        return stored.isPresent() && stored.equals(annotations.provenance(second));
    }

    public boolean isStoredAndNotNull(AttributeOperand value, RelNode input) {
        return annotations.properties().isNotNull(input, value)
                && annotations.provenance(value.column()).isPresent();
    }

    ColumnFactory columns() {
        return annotations.columns();
    }

    ConstantColumns constants() {
        if (constants == null) {
            constants = new ConstantColumns(nodes());
        }
        return constants;
    }

    public RowFailures failures() {
        return new RowFailures(annotations.properties(), dialect);
    }

    /** A name for a new WITH query, which hides none of the plan's. */
    Name withName(String purpose) {
        if (withNames == null) {
            withNames = new HashSet<>();
            for (RelNode node : nodes()) {
                if (node instanceof WithReferenceNode read) {
                    withNames.add(read.name().folded());
                }
            }
        }
        String name;
        do {
            name = purpose + "_" + ++withs;
        } while (withNames.contains(name));
        return Name.of(name);
    }

    private static List<Column> definedBy(RelNode node) {
        return node instanceof RelationFunctionCall call
                ? Lists.concat(call.declaredColumns(), call.parameters())
                : node.declaredColumns();
    }

    private List<RelNode> nodes() {
        if (nodes.isEmpty()) {
            Parts.visit(plan, nodes::add);
        }
        return nodes;
    }
}
