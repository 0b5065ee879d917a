package com.darkcollective.relix.optimizer.internal.aggregate;

import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.UnionAllNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The laws of AGG-001 to AGG-003, where what costs is a row that leaves its site. Groups are never more than their rows, so a
 * site groups unless the keys or the statistics show that it would fold next to nothing.
 */
public final class GroupsAtSites {
    /** If more than this share of the rows would be left, grouping them is not worth the site's time. */
    private static final double MOST_LEFT = 0.8;

    /** A join is made at its site if it gives at most so many rows for each of its larger input. */
    private static final double MOST_FAN_OUT = 1.5;

    private final Predicate<RelNode> atOneSite;
    private final SchemaAnnotations schemas;
    private final PropertyDeriver properties;

    public GroupsAtSites(Predicate<RelNode> atOneSite, SchemaAnnotations schemas) {
        this.atOneSite = atOneSite;
        this.schemas = schemas;
        properties = schemas.properties();
    }

    /** The same rows, with as much of the grouping as pays done at the sites. */
    public RelNode split(AggregationNode written) {
        if (!Items.canMove(written) || atOneSite.test(written.input())) {
            return written;
        }
        AggregationNode node = Items.absorbingProjections(written);
        RelNode result = node.input() instanceof UnionAllNode ? intoBranches(node) : belowJoins(node, true);
        return result == node ? written : result;
    }

    private RelNode intoBranches(AggregationNode node) {
        if (GroupedBranches.gate(node) != null) {
            return node;
        }
        GroupedBranches branches = new GroupedBranches(node, schemas.columns());
        IdentityHashMap<RelNode, RelNode> deeper = new IdentityHashMap<>();
        boolean pays = false;
        for (AggregationNode branch : branches.grouped()) {
            RelNode split = split(branch);
            deeper.put(branch, split);
            pays |= split != branch || (mayFold(branch.input(), Items.keys(branch)) && atOneSite.test(branch));
        }
        return pays ? replacing(branches.rewrite(), deeper::get) : node;
    }

    /** Groups one part of the joins, the largest first, and then offers what is left of the γ to the others. */
    private RelNode belowJoins(AggregationNode node, boolean first) {
        Joins joins = Gates.pure(node.input()) == null ? Joins.of(node.input()) : null;
        if (joins == null) {
            return node;
        }
        List<Joins.Member> seeds = joins.members().stream()
                .filter(member -> member.isInner() || member.isPadded())
                .sorted(Comparator.comparingDouble(member -> -properties.expectedRows(member.relation())))
                .toList();
        for (Joins.Member seed : seeds) {
            List<Joins.Member> part = withNeighbours(seed, joins);
            for (int size = part.size(); size > 0; size--) {
                RelNode result = early(node, joins, part.subList(0, size), first && seed == seeds.get(0));
                if (result != null) {
                    return result;
                }
            }
        }
        return node;
    }

    /** A member, and those that its site can join to it without multiplying the rows. */
    private List<Joins.Member> withNeighbours(Joins.Member seed, Joins joins) {
        List<Joins.Member> part = new ArrayList<>(List.of(seed));
        double rows = properties.expectedRows(seed.relation());
        for (int known = 0; seed.isInner() && known < part.size(); ) {
            known = part.size();
            for (Joins.Member member : joins.members()) {
                if (Lists.any(part, each -> each == member) || !joins.connects(member, Joins.columnsOf(part))) {
                    continue;
                }
                RelNode joined =
                        joins.among(Lists.concat(part, List.of(member))).assemble(SourceLocation.NONE);
                double larger = Math.max(rows, properties.expectedRows(member.relation()));
                if (atOneSite.test(joined) && properties.expectedRows(joined) <= MOST_FAN_OUT * larger) {
                    part.add(member);
                    rows = larger;
                }
            }
        }
        return part.size() < joins.members().size() ? part : part.subList(0, part.size() - 1);
    }

    /** Null unless it is right and pays. With no statistics, only the largest part and those that a call reads are tried. */
    private @Nullable RelNode early(AggregationNode node, Joins joins, List<Joins.Member> part, boolean largest) {
        EarlyGroups whole = new EarlyGroups(node, joins, part, true, schemas);
        EarlyGroups early = whole.gate() == null ? whole : new EarlyGroups(node, joins, part, false, schemas);
        Set<Column> columns = Joins.columnsOf(part);
        boolean promising = largest
                || Items.areCounted(early.input, early.keys(), properties)
                || Lists.any(Items.calls(node), call -> !Collections.disjoint(FreeColumns.of(call), columns));
        if (!promising || early.gate() != null || !mayFold(early.input, early.keys())) {
            return null;
        }
        RelNode result = early.rewrite();
        AggregationNode groups = early.groups();
        RelNode deeper = split(groups);
        if (deeper == groups && !atOneSite.test(groups)) {
            return null;
        }
        result = replacing(result, each -> each == groups ? deeper : null);
        if (early.whole || deeper != groups) {
            return result;
        }
        return result instanceof AggregationNode rest
                ? belowJoins(rest, false)
                : result.mapChildren(rest -> belowJoins((AggregationNode) rest, false));
    }

    private boolean mayFold(RelNode rows, List<Operand> keys) {
        boolean counted = properties.isMeasured(rows) && !keys.isEmpty() && Items.areCounted(rows, keys, properties);
        return !Items.identifyRows(keys, rows, properties)
                && (!counted || properties.expectedDistinct(rows, keys) <= MOST_LEFT * properties.expectedRows(rows));
    }

    /** A tree, with each γ for which there is a replacement replaced. */
    private static RelNode replacing(RelNode tree, Function<RelNode, @Nullable RelNode> replacements) {
        RelNode replacement = replacements.apply(tree);
        if (replacement != null) {
            return replacement;
        }
        return tree.contains(Kind.AGGREGATION) ? tree.mapChildren(child -> replacing(child, replacements)) : tree;
    }
}
