package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.SortOrder;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.decimal.DecimalTarget;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A row of a fragment can reach the answer only if some columns of it are among the keys that other tables hold. */
public final class KeyFilter {
    private final List<Column> columns;
    private final RelNode keys;
    private final double count;
    private final KeyGraph.Edge edge;
    private final DecimalTarget.Extended decimals;

    KeyFilter(List<Column> columns, RelNode keys, double count, KeyGraph.Edge edge, DecimalTarget.Extended decimals) {
        this.columns = columns;
        this.keys = keys;
        this.count = count;
        this.edge = edge;
        this.decimals = decimals;
    }

    /** The columns of the fragment. */
    List<Column> columns() {
        return columns;
    }

    /** The relation, over tables that have arrived, whose rows are the keys. */
    RelNode keys() {
        return keys;
    }

    KeyGraph.Edge edge() {
        return edge;
    }

    KeyPath.Match match() {
        return edge.path().match();
    }

    /** How many keys there are: an estimate, until they have been counted. */
    double count() {
        return count;
    }

    KeyFilter withCount(double counted) {
        return new KeyFilter(columns, keys, counted, edge, decimals);
    }

    /** The share of the fragment's rows that it is likely to leave. */
    double share() {
        return edge.share(count);
    }

    /** The share that it may leave at best. */
    double leastShare() {
        return Math.min(1, count / edge.largestDomain());
    }

    /** Whether it says all that another does. */
    boolean implies(KeyFilter other) {
        List<RelationNode> scans = Lineage.scans(keys);
        return columns.containsAll(other.columns)
                && (match() == KeyPath.Match.EQUAL || match() == other.match())
                && (columns.size() > other.columns.size() || count <= other.count)
                && Lists.all(Lineage.scans(other.keys), scan -> Lists.any(scans, own -> own == scan));
    }

    /** The query for the keys, each once. A NULL is among them only if it matches everything. */
    String keysSql(boolean sorted) {
        SourceLocation nowhere = SourceLocation.NONE;
        List<Operand> values = Lists.map(keys.heading(), key -> new AttributeOperand(key, nowhere));
        RelNode present = match() == KeyPath.Match.NULL_AWARE
                ? keys
                : new SelectionNode(
                        Predicates.and(Lists.map(values, key -> new NullPredicate(key, true, nowhere))), keys, nowhere);
        RelNode distinct = new DistinctNode(present, nowhere);
        List<SortKey> order = Lists.map(values, key -> new SortKey(key, SortOrder.of(false, false)));
        return LocalSql.of(sorted ? new SortNode(order, distinct, nowhere) : distinct, decimals);
    }

    @Override
    public String toString() {
        Set<String> suppliers = names(edge.path().suppliers());
        Set<String> others = names(Lineage.scans(keys));
        others.removeAll(suppliers);
        return list(columns) + " among the values of "
                + (suppliers.size() == 1
                        ? suppliers.iterator().next() + "." + list(keys.heading())
                        : list(keys.heading()) + " from " + String.join(", ", suppliers))
                + (others.isEmpty() ? "" : " that match " + String.join(", ", others))
                + (match() == KeyPath.Match.EQUAL ? "" : ", or NULL");
    }

    private static Set<String> names(List<RelationNode> scans) {
        return new LinkedHashSet<>(Lists.map(scans, scan -> scan.name().toString()));
    }

    private static String list(List<Column> columns) {
        String names =
                String.join(", ", Lists.map(columns, column -> column.name().toString()));
        return columns.size() == 1 ? names : "(" + names + ")";
    }
}
