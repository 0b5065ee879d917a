package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.estimate.RowEstimate;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SemiJoinNode;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.placement.Placement;
import com.darkcollective.relix.sql.decimal.DecimalTarget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * The key paths of a plan, as edges between its tables. Keys for a fragment come from a tree of semi-joins over the tables
 * that have arrived, as in Yannakakis's reducer. So they carry every filter of those tables, and cost no more than one
 * pass over each, however large their join would be. Immutable.
 */
final class KeyGraph {
    /** The embedded DuckDB reads about so many rows in the time that it takes to fetch one. */
    private static final double READS_TO_A_FETCH = 100;
    /** Fewer rows than this are read in no time. */
    private static final double FEW_ROWS = 1_000_000;

    private static final int LARGEST_TREE = 10;
    /** Past so many fragments, keys come from neighbours alone, to keep the choice of an order quick. */
    private static final int MANY_FRAGMENTS = 40;

    private static final int MOST_FILTERS = 8;

    /**
     * A path and its estimates.
     *
     * @param rows how many rows its keys come from, before any reduction
     * @param keys how many distinct ones they have
     * @param domain how many there probably are to choose from
     * @param largestDomain how many there may be
     * @param spare a new column for each of the key, to head a table of its values
     */
    record Edge(
            KeyPath path,
            LocalTable target,
            List<LocalTable> suppliers,
            double rows,
            double keys,
            double domain,
            double largestDomain,
            List<Column> spare) {
        /** The share of the target's rows that so many keys leave. */
        double share(double count) {
            return Math.min(1, count / domain);
        }
    }

    private record Keys(RelNode relation, double count) {}

    private final IdentityHashMap<RelationNode, List<Edge>> intoScan = new IdentityHashMap<>();
    private final Map<LocalTable, List<Edge>> intoFragment = new HashMap<>();
    private final Map<LocalTable, List<Edge>> outOf = new HashMap<>();
    private final Map<LocalTable, RowEstimate> sizes = new HashMap<>();
    private final DecimalTarget.Extended decimals;
    private final int largestTree;

    KeyGraph(
            List<Fragment> fragments,
            List<Edge> edges,
            LocalEstimates expected,
            Placement placement,
            DecimalTarget.Extended decimals) {
        this.decimals = decimals;
        this.largestTree = fragments.size() > MANY_FRAGMENTS ? 1 : LARGEST_TREE;
        Map<LocalTable, Fragment> byTable = new HashMap<>();
        for (Fragment fragment : fragments) {
            byTable.put(fragment.table(), fragment);
            sizes.put(fragment.table(), expected.rows(fragment.table()));
        }
        for (Edge edge : edges) {
            intoScan.computeIfAbsent(edge.path().target(), scan -> new ArrayList<>())
                    .add(edge);
            edge.suppliers()
                    .forEach(table -> outOf.computeIfAbsent(table, any -> new ArrayList<>())
                            .add(edge));
            Fragment fragment = byTable.get(edge.target());
            if (fragment != null
                    && placement.mayExamine(columns(edge, fragment))
                    && ScanKeys.canTake(
                            fragment, columns(edge, fragment), edge.path().match())) {
                intoFragment
                        .computeIfAbsent(edge.target(), any -> new ArrayList<>())
                        .add(edge);
            }
        }
    }

    private static List<Column> columns(Edge edge, Fragment fragment) {
        Table stored = edge.path().target().table();
        return Lists.map(edge.path().columns(), column -> fragment.columns().get(stored.positionOf(column.name())));
    }

    /** What a fragment is expected to have with no key filter. */
    RowEstimate size(Fragment fragment) {
        return Objects.requireNonNull(sizes.get(fragment.table()));
    }

    /** Whether a fragment has so few of some table's keys that they would spare it many rows. */
    boolean narrows(Fragment fragment) {
        List<Edge> edges = outOf.getOrDefault(fragment.table(), List.of());
        return edges.isEmpty() || Lists.any(edges, edge -> edge.share(edge.keys()) < Agenda.SELECTIVE);
    }

    /** The tables whose keys may change now that one has arrived. */
    Set<LocalTable> affectedBy(LocalTable table, Set<LocalTable> arrived) {
        Set<LocalTable> affected = new HashSet<>();
        Deque<LocalTable> unread = new ArrayDeque<>(List.of(table));
        while (!unread.isEmpty()) {
            for (Edge edge : outOf.getOrDefault(unread.pop(), List.of())) {
                if (affected.add(edge.target()) && largestTree > 1 && arrived.contains(edge.target())) {
                    unread.push(edge.target());
                }
            }
        }
        return affected;
    }

    /** The filters that a fragment can have from tables of these sizes, the most selective first. */
    List<KeyFilter> filters(Fragment fragment, Map<LocalTable, Double> arrived, ToDoubleFunction<KeyFilter> count) {
        double affordable = Math.max(FEW_ROWS, READS_TO_A_FETCH * size(fragment).rows());
        List<KeyFilter> filters = new ArrayList<>();
        for (Edge edge : intoFragment.getOrDefault(fragment.table(), List.of())) {
            Tree tree = new Tree(arrived, affordable);
            if (tree.takes(edge)) {
                Keys keys = tree.keys(edge);
                filters.add(new KeyFilter(columns(edge, fragment), keys.relation(), keys.count(), edge, decimals));
            }
        }
        return filters.stream()
                .sorted(Comparator.comparingDouble(KeyFilter::share))
                .limit(MOST_FILTERS)
                .map(filter -> filter.withCount(count.applyAsDouble(filter)))
                .sorted(Comparator.comparingDouble(KeyFilter::share))
                .toList();
    }

    /** A tree of edges that holds each scan once. */
    private final class Tree {
        private final Map<LocalTable, Double> arrived;
        private final double affordable;
        private final Set<RelationNode> scans = Collections.newSetFromMap(new IdentityHashMap<>());

        Tree(Map<LocalTable, Double> arrived, double affordable) {
            this.arrived = arrived;
            this.affordable = affordable;
        }

        boolean takes(Edge edge) {
            boolean takes = Lists.all(
                            edge.suppliers(),
                            table -> arrived.getOrDefault(table, Double.POSITIVE_INFINITY) <= affordable)
                    && !Lists.any(edge.path().suppliers(), scans::contains);
            if (takes) {
                scans.addAll(edge.path().suppliers());
            }
            return takes;
        }

        Keys keys(Edge edge) {
            List<Edge> children = new ArrayList<>();
            for (RelationNode scan : edge.path().suppliers()) {
                for (Edge child : intoScan.getOrDefault(scan, List.of())) {
                    if (scans.size() < largestTree && child.path().chains() && takes(child)) {
                        children.add(child);
                    }
                }
            }
            IdentityHashMap<RelNode, RelNode> reduced = new IdentityHashMap<>();
            Map<List<Column>, Double> shares = new HashMap<>();
            for (Edge child : children) {
                Keys keys = keys(child);
                RelNode scan = child.path().target();
                reduced.put(
                        scan,
                        semiJoin(reduced.getOrDefault(scan, scan), child.path().columns(), keys.relation()));
                shares.merge(child.path().columns(), child.share(keys.count()), Math::min);
            }
            double share = shares.values().stream().reduce(1.0, (first, second) -> first * second);
            if (edge.suppliers().size() == 1) {
                share = Math.min(
                        share,
                        Objects.requireNonNull(arrived.get(edge.suppliers().get(0))) / edge.rows());
            }
            // A key is left if any of its rows is, but a filter on the key itself takes all of them or none.
            double left = Math.min(
                    1 - Math.pow(1 - share, edge.rows() / edge.keys()),
                    shares.getOrDefault(edge.path().keys().heading(), 1.0));
            RelNode keys = edge.path().keys();
            return new Keys(
                    children.isEmpty() ? keys : Parts.rewrite(keys, node -> reduced.getOrDefault(node, node)),
                    Math.max(1, edge.keys() * left));
        }
    }

    private static RelNode semiJoin(RelNode rows, List<Column> columns, RelNode keys) {
        SourceLocation nowhere = SourceLocation.NONE;
        List<Predicate> equalities = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            equalities.add(new ComparisonPredicate(
                    ComparisonOperator.EQUAL,
                    new AttributeOperand(columns.get(i), nowhere),
                    new AttributeOperand(keys.heading().get(i), nowhere),
                    nowhere));
        }
        return new SemiJoinNode(rows, Predicates.and(equalities), keys, nowhere);
    }
}
