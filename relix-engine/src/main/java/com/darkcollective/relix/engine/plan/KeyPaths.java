package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.ArithmeticOperand;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.predicate.Truth;
import com.darkcollective.relix.ast.predicate.TruthPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.NaturalJoinNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds where keys can be sent. If an operator drops the rows of one input that have no match, and asks {@code a = b},
 * then that input needs only the rows whose {@code a} is some {@code b}. The {@code b} is of the other side of a join,
 * of a subquery, or of the rows for which a subquery is evaluated.
 */
final class KeyPaths {
    /** How many paths into one scan may be found by transitivity, which could give one from every other. */
    private static final int MOST_IMPLIED = 12;

    /** {@code filtered}, of the side that is reduced, must match {@code key}, of the other. */
    private record Equality(Operand filtered, Operand key, KeyPath.Match match) {}

    /** The ends of a path. Equalities between the same two make a composite key. */
    private record Link(RelationNode target, RelNode supplier, Map<Column, Column> keys) {}

    private final Lineage lineage;
    private final LocalTables locals;
    private final List<KeyPath> paths = new ArrayList<>();

    private KeyPaths(Lineage lineage, LocalTables locals) {
        this.lineage = lineage;
        this.locals = locals;
    }

    static List<KeyPath> in(RelNode plan, Lineage lineage, LocalTables locals) {
        KeyPaths finder = new KeyPaths(lineage, locals);
        Parts.visit(plan, finder::visit);
        return Lists.concat(finder.paths, finder.implied());
    }

    /** The two columns of a conjunct {@code a = b}, or none. */
    static List<Column> equated(Operand conjunct) {
        return conjunct instanceof ComparisonPredicate comparison
                        && comparison.operator() == ComparisonOperator.EQUAL
                        && conjunct.operands().get(0) instanceof AttributeOperand left
                        && conjunct.operands().get(1) instanceof AttributeOperand right
                ? List.of(left.column(), right.column())
                : List.of();
    }

    private void visit(RelNode node) {
        boolean cannotFail = !Lists.any(node.expressions(), Operand::mayFail);
        if (node instanceof ConditionalJoinNode join) {
            List<Equality> equalities = equalities(Predicates.conjuncts(join.condition()));
            if (join.dropsUnmatchedLeft()) {
                connect(equalities, join.left(), join.right(), cannotFail);
                correlate(equalities, join, join.left());
            }
            if (join.dropsUnmatchedRight()) {
                connect(equalities, join.right(), join.left(), cannotFail);
                correlate(equalities, join, join.right());
            }
        } else if (node instanceof NaturalJoinNode join) {
            connect(equalities(join.expressions()), join.left(), join.right(), cannotFail);
            connect(equalities(join.expressions()), join.right(), join.left(), cannotFail);
        } else if (node instanceof SelectionNode selection) {
            List<Predicate> conjuncts = Predicates.conjuncts(selection.predicate());
            correlate(equalities(conjuncts), selection, selection.input());
            conjuncts.forEach(conjunct -> filterBySubquery(conjunct, selection.input(), cannotFail));
        }
        if (node instanceof UnaryNode unary) {
            node.expressions().forEach(expression -> filterSubqueries(expression, unary.input(), cannotFail));
        }
    }

    /** Each equality, both ways round. */
    private static List<Equality> equalities(List<? extends Operand> conjuncts) {
        List<Equality> equalities = new ArrayList<>();
        for (Operand conjunct : conjuncts) {
            Operand test = conjunct;
            KeyPath.Match match = KeyPath.Match.EQUAL;
            if (conjunct instanceof TruthPredicate truth
                    && truth.truth() == (truth.isNegated() ? Truth.FALSE : Truth.TRUE)) {
                test = truth.tested();
                match = truth.isNegated() ? KeyPath.Match.NULL_AWARE : match;
            }
            if (test instanceof ComparisonPredicate comparison
                    && (comparison.operator() == ComparisonOperator.EQUAL
                            || comparison.operator() == ComparisonOperator.NOT_DISTINCT)) {
                match = comparison.operator().isStrict() ? match : KeyPath.Match.NULL_SAFE;
                equalities.add(
                        new Equality(test.operands().get(0), test.operands().get(1), match));
                equalities.add(
                        new Equality(test.operands().get(1), test.operands().get(0), match));
            }
        }
        return equalities;
    }

    /** Within a subquery, a comparison with the outer row can match only the values that the outer rows have. */
    private void correlate(List<Equality> equalities, RelNode node, RelNode input) {
        IdentityHashMap<RelNode, List<Equality>> byOuter = new IdentityHashMap<>();
        List<RelNode> outers = new ArrayList<>();
        for (Equality equality : equalities) {
            RelNode outer = !node.freeColumns().isEmpty() && lineage.provides(input, equality.filtered())
                    ? lineage.outerRows(node, equality.key())
                    : null;
            if (outer != null && byOuter.putIfAbsent(outer, new ArrayList<>(List.of(equality))) == null) {
                outers.add(outer);
            } else if (outer != null) {
                Objects.requireNonNull(byOuter.get(outer)).add(equality);
            }
        }
        outers.forEach(outer -> connect(Objects.requireNonNull(byOuter.get(outer)), input, outer, !node.mayFail()));
    }

    /** {@code a = (subquery)} and {@code a IN (subquery)} as conjuncts, which like a semi-join restrict both sides. */
    private void filterBySubquery(Predicate conjunct, RelNode input, boolean cannotFail) {
        for (Equality equality : equalities(List.of(conjunct))) {
            if (equality.key() instanceof ScalarSubquery subquery && equality.match() == KeyPath.Match.EQUAL) {
                RelNode rows = subquery.relation();
                connect(
                        List.of(new Equality(equality.filtered(), member(rows, 0), equality.match())),
                        input,
                        rows,
                        cannotFail);
            }
        }
        if (conjunct instanceof QuantifiedPredicate in && isMembership(in) && in.quantifier() == Quantifier.ANY) {
            List<Equality> members = members(in, KeyPath.Match.EQUAL);
            connect(members, in.relation(), input, cannotFail);
            connect(
                    Lists.map(members, each -> new Equality(each.key(), each.filtered(), each.match())),
                    input,
                    in.relation(),
                    cannotFail);
        }
    }

    /** Wherever IN or NOT IN stands, a member that differs from all that is sought has no say in its truth. */
    private void filterSubqueries(Operand expression, RelNode input, boolean cannotFail) {
        if (expression instanceof QuantifiedPredicate in && isMembership(in)) {
            connect(members(in, KeyPath.Match.NULL_AWARE), in.relation(), input, cannotFail);
        }
        if (expression.containsAny(KindSet.SUBQUERIES)) {
            expression.operands().forEach(part -> filterSubqueries(part, input, cannotFail));
        }
    }

    private static boolean isMembership(QuantifiedPredicate test) {
        return test.operator()
                == (test.quantifier() == Quantifier.ANY ? ComparisonOperator.EQUAL : ComparisonOperator.NOT_EQUAL);
    }

    private static List<Equality> members(QuantifiedPredicate in, KeyPath.Match match) {
        return IntStream.range(0, in.operands().size())
                .mapToObj(i ->
                        new Equality(member(in.relation(), i), in.operands().get(i), match))
                .toList();
    }

    private static Operand member(RelNode relation, int position) {
        return new AttributeOperand(relation.heading().get(position), relation.location());
    }

    private void connect(List<Equality> equalities, RelNode probe, RelNode build, boolean cannotFail) {
        boolean chains = cannotFail && !probe.mayFail();
        List<Link> links = new ArrayList<>();
        for (Equality equality : equalities) {
            if (!(widened(equality.filtered()) instanceof AttributeOperand filtered)
                    || !lineage.provides(build, equality.key())) {
                continue;
            }
            for (Lineage.End target : lineage.targets(filtered.column(), probe)) {
                RelationNode scan = (RelationNode) target.relation();
                for (Lineage.End keys : suppliers(equality, build)) {
                    if (!areAlike(target.column().type(), keys.column().type())) {
                        continue;
                    }
                    if (equality.match() == KeyPath.Match.EQUAL) {
                        link(links, scan, keys).put(target.column(), keys.column());
                    } else {
                        RelNode values = ProjectionNode.keeping(List.of(keys.column()), keys.relation());
                        paths.add(new KeyPath(scan, List.of(target.column()), values, equality.match(), chains));
                    }
                }
            }
        }
        for (Link link : links) {
            RelNode keys = ProjectionNode.keeping(List.copyOf(link.keys().values()), link.supplier());
            paths.add(new KeyPath(link.target(), List.copyOf(link.keys().keySet()), keys, KeyPath.Match.EQUAL, chains));
        }
    }

    /** The pairs of columns of the link between these ends. No heading may hold a column twice. */
    private static Map<Column, Column> link(List<Link> links, RelationNode target, Lineage.End keys) {
        for (Link link : links) {
            if (link.target() == target
                    && link.supplier() == keys.relation()
                    && !link.keys().containsValue(keys.column())) {
                return link.keys();
            }
        }
        Link link = new Link(target, keys.relation(), new LinkedHashMap<>());
        links.add(link);
        return link.keys();
    }

    /** What is cast, if the cast only widens an integer. */
    private static Operand widened(Operand value) {
        return value instanceof CastOperand cast
                        && cast.type().isInteger()
                        && cast.value().type().isInteger()
                        && !cast.mayFail()
                ? cast.value()
                : value;
    }

    /**
     * Relations with all the values that a key can have. The scan that they come from is soonest there. The whole side
     * has fewer, if it drops rows in some way that other paths do not.
     */
    private List<Lineage.End> suppliers(Equality equality, RelNode build) {
        boolean withNulls = equality.match() == KeyPath.Match.NULL_AWARE;
        if (!(widened(equality.key()) instanceof AttributeOperand key)) {
            Operand value = unbounded(equality.key());
            Column column = locals.newColumn(Name.of("key"), value.type());
            RelNode computed = new ProjectionNode(List.of(value), List.of(column), build, build.location());
            return Lineage.isRepeatable(computed) ? List.of(new Lineage.End(computed, column)) : List.of();
        }
        Lineage.End nearest = lineage.supplier(key.column(), build, withNulls);
        List<Lineage.End> suppliers = new ArrayList<>(nearest == null ? List.of() : List.of(nearest));
        if ((nearest == null || nearest.relation() != build)
                && Lineage.isRepeatable(build)
                && (nearest == null || filtersAcrossTables(build))) {
            suppliers.add(new Lineage.End(build, key.column()));
        }
        return suppliers;
    }

    private static boolean filtersAcrossTables(RelNode node) {
        boolean filters = node instanceof ConditionalJoinNode join
                ? join.kind() == Kind.ANTI_JOIN
                        || Lists.any(
                                Predicates.conjuncts(join.condition()),
                                part -> equated(part).isEmpty())
                : node instanceof SelectionNode && Lineage.scans(node).size() > 1;
        return filters || Lists.any(Parts.inputs(node), KeyPaths::filtersAcrossTables);
    }

    /** The same sum or product in a type where it cannot overflow, since the query may not compute it for every row. */
    private static Operand unbounded(Operand key) {
        if (!(key instanceof ArithmeticOperand arithmetic)
                || key.isPure()
                || !key.type().isExactNumeric()
                || arithmetic.operator().divides()) {
            return key;
        }
        return new ArithmeticOperand(
                arithmetic.operator(),
                unbounded(arithmetic.left()),
                unbounded(arithmetic.right()),
                ZeroDivisor.FAILS,
                Type.NUMBER,
                key.location());
    }

    /** Every engine must agree on when two such values are equal. */
    private static boolean areAlike(Type type, Type key) {
        return type.isExactNumeric()
                ? key.isExactNumeric()
                : type.isPlainText()
                        ? key.isPlainText()
                        : type.equals(key)
                                && (!type.hasDistinguishableEquals()
                                        || type.kind() == TypeKind.CHAR
                                        || type.comparesAsItsText());
    }

    /** If a's keys restrict b, and the same column of b restricts c, then a's restrict c without waiting for b. */
    private List<KeyPath> implied() {
        Map<Column, List<KeyPath>> into = new LinkedHashMap<>();
        for (KeyPath path : paths) {
            if (path.match() == KeyPath.Match.EQUAL) {
                path.columns()
                        .forEach(column -> into.computeIfAbsent(column, any -> new ArrayList<>())
                                .add(path));
            }
        }
        List<KeyPath> implied = new ArrayList<>();
        into.forEach((column, direct) -> {
            Set<Column> seen = new HashSet<>(Set.of(column));
            direct.forEach(path -> seen.add(key(path, column)));
            List<KeyPath> found = new ArrayList<>(direct);
            for (int i = 0; i < found.size() && found.size() < direct.size() + MOST_IMPLIED; i++) {
                KeyPath last = found.get(i);
                Lineage.End between = lineage.origin(key(last, column));
                if (between == null || locals.files().containsKey(locals.of((RelationNode) between.relation()))) {
                    continue;
                }
                for (KeyPath first : into.getOrDefault(between.column(), List.of())) {
                    Column key = key(first, between.column());
                    if (first.chains()
                            && found.size() < direct.size() + MOST_IMPLIED
                            && !Lists.any(first.suppliers(), scan -> scan == last.target())
                            && seen.add(key)) {
                        RelNode keys = ProjectionNode.keeping(List.of(key), first.keys());
                        found.add(new KeyPath(last.target(), List.of(column), keys, last.match(), last.cannotFail()));
                    }
                }
            }
            implied.addAll(found.subList(direct.size(), found.size()));
        });
        return implied;
    }

    private static Column key(KeyPath path, Column filtered) {
        return path.keys().heading().get(path.columns().indexOf(filtered));
    }
}
