package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.BoundPlan;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.engine.catalog.Premises;
import com.darkcollective.relix.engine.catalog.SourceCatalog;
import com.darkcollective.relix.engine.files.FileTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds where a plan reads Parquet. DuckDB scans that in place, so its rows are counted only by a query of their own. */
public final class ParquetReads {
    private static final Set<Kind> FILTERING = Set.of(Kind.SELECTION, Kind.PROJECTION, Kind.RENAME, Kind.BARRIER);

    /**
     * A scan under its own filters.
     *
     * @param count gives one row, with the number of its rows
     */
    public record Read(String source, String table, long estimate, Supplier<Schedule> count, Premises premises) {}

    private final SourceCatalog catalog;
    private final SchemaAnnotations schemas;
    private final List<Read> reads = new ArrayList<>();

    private ParquetReads(RelNode plan, SourceCatalog catalog) {
        this.catalog = catalog;
        this.schemas = BoundPlan.of(plan).annotations();
    }

    /** The plan is one that {@link FederatedPlanner#prepare} gave. */
    public static List<Read> in(RelNode plan, SourceCatalog catalog) {
        return DeepStack.over(plan, () -> {
            ParquetReads search = new ParquetReads(plan, catalog);
            search.visit(plan);
            return List.copyOf(search.reads);
        });
    }

    /** Nothing is counted behind a barrier, since that would tell of the rows that it hides. */
    private void visit(RelNode node) {
        RelationNode scan = node.isPure() && node.freeColumns().isEmpty() ? filtered(node) : null;
        if (scan != null && catalog.stored(scan.table()) instanceof FileTable.Parquet parquet) {
            RelNode count = RowCounts.of(node, schemas.columns());
            reads.add(new Read(
                    parquet.source(),
                    scan.table().name().name().text(),
                    Math.round(schemas.properties().expectedRows(node)),
                    () -> FederatedPlanner.plan(count, catalog),
                    catalog.premises(count)));
        } else if (scan == null && node.kind() != Kind.BARRIER) {
            Parts.all(node).forEach(this::visit);
        }
    }

    /** The scan, if a relation only filters one, by nothing but its own values. */
    private static @Nullable RelationNode filtered(RelNode relation) {
        if (relation.containsAny(KindSet.SUBQUERIES)) {
            return null;
        }
        RelNode node = relation;
        while (FILTERING.contains(node.kind())) {
            node = ((UnaryNode) node).input();
        }
        return node instanceof RelationNode scan ? scan : null;
    }
}
