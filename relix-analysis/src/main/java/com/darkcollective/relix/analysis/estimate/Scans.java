package com.darkcollective.relix.analysis.estimate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The estimate of a scan, from its table's statistics and constraints. */
final class Scans {
    private record Read(Table table, Name column, double rows) {}

    /** Reading a histogram takes time, and a plan may scan a table many times. */
    private final Map<Read, ColumnEstimate> read = new HashMap<>();

    Estimate of(RelationNode scan, RowEstimate size, boolean isMeasured) {
        double rows = Figures.count(size.unfiltered());
        ColumnEstimates columns = ColumnEstimates.NONE;
        for (Column column : scan.declaredColumns()) {
            Read wanted = new Read(scan.table(), column.name(), rows);
            Origin origin = new Origin(scan, rows, column);
            columns = columns.withDeferred(
                    column, () -> read.computeIfAbsent(wanted, Scans::of).from(origin));
        }
        Estimate whole = new Estimate(rows, rows, isMeasured, columns);
        return size.rows() == rows ? whole : whole.resized(size.rows());
    }

    private static ColumnEstimate of(Read wanted) {
        Table table = wanted.table;
        double rows = wanted.rows;
        int position = table.positionOf(wanted.column);
        if (position < 0) {
            return ColumnEstimate.unknown(rows);
        }
        TableColumn declared = table.columns().get(position);
        ColumnStatistics statistics =
                table.statistics().columns().getOrDefault(declared.name(), ColumnStatistics.UNKNOWN);
        double nulls = declared.nullable() ? statistics.nulls().orElse(ColumnEstimate.FEW_NULLS) : 0;
        double present = Figures.count(rows * (1 - nulls));
        TypeKind kind = declared.type().kind();
        boolean discrete = kind.valueClass() == Long.class || kind == TypeKind.DATE || kind == TypeKind.BOOLEAN;
        boolean isKey = table.uniqueKeys().contains(List.of(position));
        double listed = kind == TypeKind.BOOLEAN
                ? 2
                : kind == TypeKind.ENUM ? declared.type().labels().size() : 0;
        long counted = statistics.distinct().orElse((long) listed);
        double distinct = isKey || counted == 0 ? present : Math.min(present, (double) counted);
        // Where the count is only a bound, it says nothing of how often a value repeats.
        Distribution values = Histograms.read(
                statistics, discrete, distinct, isKey || counted > 0 ? present : present + 1, 1 - nulls);
        boolean isMeasured = isKey || counted > 0 || values.distinct < distinct - 1;
        return new ColumnEstimate(
                values, values.distinct, isMeasured, nulls, values.distinct, present, Flow.NONE, null);
    }
}
