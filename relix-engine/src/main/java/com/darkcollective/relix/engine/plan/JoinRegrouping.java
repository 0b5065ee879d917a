package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.property.JoinRegion;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ThetaJoinNode;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.placement.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reorders a region of inner joins so that the inputs of one database that are joined by an equality stand together.
 * A join that the declared keys do not show to be many-to-one stays apart, since it could multiply the rows to fetch.
 */
final class JoinRegrouping {
    private final Placement placement;
    private final PropertyDeriver properties;
    private final Set<RelNode> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    JoinRegrouping(Placement placement, PropertyDeriver properties) {
        this.properties = properties;
        this.placement = placement;
    }

    /** The region under this node, regrouped, with its columns in another order; or else the node itself. */
    RelNode apply(RelNode node) {
        if (settled.contains(node) || !isInRegion(node)) {
            return node;
        }
        JoinRegion region = new JoinRegion(node, this::settle);
        List<RelNode> inputs = region.inputs();
        List<Predicate> conjuncts = region.conjuncts();
        Map<Column, Integer> owners = owners(inputs);
        int[] groups = groups(inputs, conjuncts, owners);
        Map<Integer, List<RelNode>> members = new LinkedHashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            members.computeIfAbsent(root(groups, i), group -> new ArrayList<>()).add(inputs.get(i));
        }
        if (members.size() == inputs.size() || members.size() == 1) {
            return node;
        }
        Map<Integer, List<Predicate>> inside = new HashMap<>();
        List<Predicate> between = new ArrayList<>();
        for (Predicate conjunct : conjuncts) {
            List<Integer> touched = FreeColumns.of(conjunct).stream()
                    .map(column -> owners.containsKey(column) ? root(groups, owners.get(column)) : -1)
                    .distinct()
                    .toList();
            Database database = touched.size() == 1 && touched.get(0) >= 0
                    ? placement.databaseOf(inputs.get(touched.get(0)))
                    : null;
            boolean folds = database != null
                    && Objects.requireNonNull(members.get(touched.get(0))).size() > 1
                    && placement.evaluates(database, conjunct);
            (folds ? inside.computeIfAbsent(touched.get(0), group -> new ArrayList<>()) : between).add(conjunct);
        }
        List<RelNode> joined = new ArrayList<>();
        members.forEach((group, together) -> joined.add(join(together, inside.getOrDefault(group, List.of()))));
        return join(joined, between);
    }

    private boolean isInRegion(RelNode node) {
        return node.kind() == Kind.PRODUCT
                || (node instanceof ThetaJoinNode join
                        && placement.databaseOf(node) == null
                        && join.condition().isPure()
                        && !join.condition().containsAny(KindSet.SUBQUERIES));
    }

    /** Notes that a join of the region needs no regrouping of its own. False if the node is an input. */
    private boolean settle(RelNode node) {
        boolean inRegion = isInRegion(node);
        if (inRegion) {
            settled.add(node);
        }
        return inRegion;
    }

    private static Map<Column, Integer> owners(List<RelNode> inputs) {
        Map<Column, Integer> owners = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            for (Column column : inputs.get(i).heading()) {
                owners.put(column, i);
            }
        }
        return owners;
    }

    /** Union-find over the positions of the inputs. */
    private int[] groups(List<RelNode> inputs, List<Predicate> conjuncts, Map<Column, Integer> owners) {
        Map<List<Integer>, Set<Column>> matched = new LinkedHashMap<>();
        for (Predicate conjunct : conjuncts) {
            List<Column> pair = KeyPaths.equated(conjunct);
            if (pair.isEmpty() || !owners.keySet().containsAll(pair)) {
                continue;
            }
            List<Integer> sides = Lists.map(pair, column -> Objects.requireNonNull(owners.get(column)));
            Database database = placement.databaseOf(inputs.get(sides.get(0)));
            if (database != null
                    && database == placement.databaseOf(inputs.get(sides.get(1)))
                    && placement.evaluates(database, conjunct)) {
                matched.computeIfAbsent(sides.stream().sorted().toList(), key -> new HashSet<>())
                        .addAll(pair);
            }
        }
        int[] groups = IntStream.range(0, inputs.size()).toArray();
        matched.forEach((sides, columns) -> {
            List<RelNode> both = Lists.map(sides, inputs::get);
            if (both.stream().anyMatch(input -> properties.isUnique(input, columns))
                    || both.stream().noneMatch(JoinRegrouping::declaresKeys)) {
                groups[root(groups, sides.get(1))] = root(groups, sides.get(0));
            }
        });
        return groups;
    }

    private static boolean declaresKeys(RelNode node) {
        return node instanceof RelationNode scan
                ? !scan.table().uniqueKeys().isEmpty()
                : Parts.inputs(node).stream().anyMatch(JoinRegrouping::declaresKeys);
    }

    private static int root(int[] groups, int member) {
        while (groups[member] != member) {
            groups[member] = groups[groups[member]];
            member = groups[member];
        }
        return member;
    }

    /** Left-deep, with each conjunct at the first join that has its columns. Each engine chooses its own order. */
    private RelNode join(List<RelNode> inputs, List<Predicate> conjuncts) {
        Map<Column, Integer> owners = owners(inputs);
        Map<Integer, List<Predicate>> placed = conjuncts.stream()
                .collect(Collectors.groupingBy(conjunct -> FreeColumns.of(conjunct).stream()
                        .mapToInt(column -> owners.getOrDefault(column, 0))
                        .reduce(1, Math::max)));
        RelNode joined = inputs.get(0);
        for (int i = 1; i < inputs.size(); i++) {
            joined = JoinRegion.join(joined, placed.getOrDefault(i, List.of()), inputs.get(i), joined.location());
            settled.add(joined);
        }
        return joined;
    }
}
