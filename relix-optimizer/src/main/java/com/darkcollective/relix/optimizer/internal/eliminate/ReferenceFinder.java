package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.KeyPositions;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.QuantifiedPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the equalities by which a row names a row of a table: along a foreign key, or on a key of the table itself. */
public final class ReferenceFinder {
    private static final int SEEN_BITS = 256;

    final RuleScope scope;
    private final Origins origins;

    /** The tables that the plan may join along a reference. No join to another can be dropped. */
    private final Set<RelationName> parents = new HashSet<>();

    /** The positions of the columns of each table that a reference within the plan could use. */
    private final Map<RelationName, BitSet> joinable = new HashMap<>();

    /** The names of the columns of each table that the plan compares with the table's own. */
    private final Map<RelationName, Set<Name>> selfJoined = new HashMap<>();

    private record Link(Table child, RelationName parent) {}

    private final Map<Link, List<ForeignKey>> foreignKeys = new HashMap<>();
    private boolean hasForeignKeys;

    public ReferenceFinder(RelNode plan, RuleScope scope) {
        this.scope = scope;
        this.origins = new Origins(plan, this::joinableColumns);
        List<Table> scanned = new ArrayList<>();
        for (RelNode node : origins.operators()) {
            if (node instanceof RelationNode scan) {
                scanned.add(scan.table());
            }
        }
        if (mayRefer(scanned)) {
            noteReferences(scanned);
        }
        if (!joinable.isEmpty()) {
            for (RelNode node : origins.operators()) {
                noteSelfJoins(node);
            }
        }
    }

    /** Whether any of the tables has a foreign key, or has a key and may be scanned twice. */
    private static boolean mayRefer(List<Table> scanned) {
        BitSet seen = new BitSet(SEEN_BITS);
        for (Table table : scanned) {
            int bit = table.name().hashCode() & (SEEN_BITS - 1);
            if (!table.foreignKeys().isEmpty()
                    || (seen.get(bit) && !table.uniqueKeys().isEmpty())) {
                return true;
            }
            seen.set(bit);
        }
        return false;
    }

    private void noteReferences(List<Table> scanned) {
        Map<RelationName, Table> tables = new HashMap<>();
        Set<Table> children = new HashSet<>();
        for (Table table : scanned) {
            if (!table.foreignKeys().isEmpty()) {
                children.add(table);
            }
            if (tables.put(table.name(), table) != null) {
                for (int i = 0; i < table.uniqueKeys().size(); i++) {
                    mayJoin(table, table.uniqueKeys().get(i));
                }
            }
        }
        for (Table table : children) {
            for (ForeignKey key : table.foreignKeys()) {
                Table parent = tables.get(parentOf(key));
                if (parent != null) {
                    parents.add(parent.name());
                    foreignKeys
                            .computeIfAbsent(new Link(table, parent.name()), link -> new ArrayList<>())
                            .add(key);
                    hasForeignKeys |= key.isTrusted();
                    mayJoin(table, Lists.map(key.columns(), table::positionOf));
                    mayJoin(parent, referenced(key, parent));
                }
            }
        }
    }

    private void mayJoin(Table table, List<Integer> positions) {
        BitSet known = joinable.computeIfAbsent(table.name(), name -> new BitSet());
        for (int i = 0; i < positions.size(); i++) {
            known.set(positions.get(i));
        }
    }

    private static List<Name> namesAt(List<Integer> positions, Table table) {
        return Lists.map(positions, position -> table.columns().get(position).name());
    }

    private List<Column> joinableColumns(RelationNode scan) {
        BitSet positions = joinable.get(scan.table().name());
        if (positions == null) {
            return FixedList.of();
        }
        List<Column> columns = new ArrayList<>(2);
        for (int i = 0; i < scan.declaredColumns().size(); i++) {
            Column column = scan.declaredColumns().get(i);
            int position = scan.isNarrowed() ? position(scan, column) : i;
            if (position >= 0 && positions.get(position)) {
                columns.add(column);
            }
        }
        return columns;
    }

    private void noteSelfJoins(RelNode node) {
        if (node instanceof SelectionNode || node instanceof ConditionalJoinNode) {
            for (Predicate conjunct :
                    Predicates.conjuncts((Predicate) node.expressions().get(0))) {
                if (conjunct instanceof ComparisonPredicate comparison) {
                    noteSelfJoin(columnIn(comparison.left()), columnIn(comparison.right()));
                } else if (conjunct instanceof QuantifiedPredicate in) {
                    List<Column> heading = in.relation().heading();
                    for (int i = 0; i < heading.size(); i++) {
                        noteSelfJoin(columnIn(in.operands().get(i)), heading.get(i));
                    }
                }
            }
        }
    }

    /** A table is its own parent only once all of a key is joined. */
    private void noteSelfJoin(@Nullable Column first, @Nullable Column second) {
        Origins.Origin one = first == null || second == null ? null : origins.of(first);
        Origins.Origin other = one == null || second == null ? null : origins.of(second);
        if (one != null
                && other != null
                && one.scan().table().name().equals(other.scan().table().name())) {
            Table table = one.scan().table();
            Set<Name> joined = selfJoined.computeIfAbsent(table.name(), name -> new HashSet<>());
            joined.add(one.column().name());
            if (Lists.any(table.uniqueKeys(), key -> joined.containsAll(namesAt(key, table)))) {
                parents.add(table.name());
            }
        }
    }

    /** The positions of the columns that a foreign key refers to. Empty unless a key or an index makes them unique. */
    private static List<Integer> referenced(ForeignKey key, Table parent) {
        List<Integer> positions = KeyPositions.referenced(key, parent);
        boolean unique = Lists.any(parent.uniqueKeys(), positions::containsAll)
                || Lists.any(
                        parent.indexes(),
                        index -> index.isUnique()
                                && index.condition() == null
                                && positions.containsAll(KeyPositions.of(index, parent)));
        return unique
                        && !positions.contains(-1)
                        && positions.size() == key.columns().size()
                ? positions
                : List.of();
    }

    private @Nullable RelationName parentOf(ForeignKey key) {
        return scope.symbols().find(key.referencedTable()) instanceof Table table ? table.name() : null;
    }

    boolean isEmpty() {
        return parents.isEmpty();
    }

    boolean hasForeignKeys() {
        return hasForeignKeys;
    }

    @Nullable
    PlainScan parentIn(RelNode relation) {
        return PlainScan.of(relation, parents);
    }

    /**
     * The columns by which each row of a join's other input matches just one row of {@code side}, unless one of them is
     * NULL. Null if that cannot be proved.
     */
    public @Nullable List<Column> referringColumns(ConditionalJoinNode join, RelNode side) {
        PlainScan parent = parentIn(side);
        List<Operand> conjuncts = parent == null ? null : parent.restated(Predicates.conjuncts(join.condition()));
        if (parent != null && conjuncts != null && parent.filters.isEmpty()) {
            for (KeyReference reference : to(parent, conjuncts)) {
                if (reference.holds() && Lists.all(conjuncts, reference::restsOn)) {
                    return reference.partners();
                }
            }
        }
        return null;
    }

    /** One equality between a column of the parent's scan and a copy of a stored column. */
    record Pair(Column key, Column partner, Column stored, Operand equality) {}

    /** The references that some conjuncts make to a parent. They must be restated over its scan. */
    List<KeyReference> to(PlainScan parent, List<Operand> conjuncts) {
        Table table = parent.scan.table();
        IdentityHashMap<RelationNode, List<Pair>> byChild = new IdentityHashMap<>();
        List<RelationNode> children = new ArrayList<>();
        for (Operand conjunct : conjuncts) {
            if (conjunct instanceof ComparisonPredicate equality && equality.operator() == ComparisonOperator.EQUAL) {
                for (int side = 0; side < 2; side++) {
                    Column key = columnIn(equality.operands().get(side));
                    Column partner = columnIn(equality.operands().get(1 - side));
                    if (key != null
                            && partner != null
                            && parent.scan.declaredColumns().contains(key)) {
                        Origins.Origin origin = origins.of(partner);
                        if (origin != null && !parent.scan.declaredColumns().contains(origin.column())) {
                            if (byChild.putIfAbsent(origin.scan(), new ArrayList<>()) == null) {
                                children.add(origin.scan());
                            }
                            Objects.requireNonNull(byChild.get(origin.scan()))
                                    .add(new Pair(key, partner, origin.column(), equality));
                        }
                    }
                }
            }
        }
        List<KeyReference> found = new ArrayList<>();
        for (RelationNode child : children) {
            List<Pair> pairs = Objects.requireNonNull(byChild.get(child));
            for (List<Integer> key :
                    child.table().name().equals(table.name()) ? table.uniqueKeys() : List.<List<Integer>>of()) {
                add(parent, key, child, key, null, pairs, found);
            }
            for (ForeignKey key : foreignKeys.getOrDefault(new Link(child.table(), table.name()), List.of())) {
                List<Integer> theirs = referenced(key, table);
                if (!theirs.isEmpty()) {
                    add(parent, theirs, child, Lists.map(key.columns(), child.table()::positionOf), key, pairs, found);
                }
            }
        }
        return found;
    }

    /** Every column of the key must be joined: a row that is NULL in one part need have no parent on the others. */
    private void add(
            PlainScan parent,
            List<Integer> theirs,
            RelationNode child,
            List<Integer> own,
            @Nullable ForeignKey key,
            List<Pair> pairs,
            List<KeyReference> found) {
        List<Pair> used = new ArrayList<>();
        for (int i = 0; i < own.size() && used.size() == i; i++) {
            for (Pair pair : pairs) {
                if (position(parent.scan, pair.key) == theirs.get(i) && position(child, pair.stored) == own.get(i)) {
                    used.add(pair);
                    break;
                }
            }
        }
        if (!used.isEmpty() && used.size() == own.size()) {
            found.add(new KeyReference(scope, parent, child, key, used));
        }
    }

    private static int position(RelationNode scan, Column column) {
        return scan.table().positionOf(column.name());
    }

    /** The column whose very value an operand has. */
    private static @Nullable Column columnIn(Operand operand) {
        if (operand instanceof CastOperand cast) {
            Type from = cast.value().type();
            boolean widens = from.isExactNumeric() && cast.type().isExactNumeric() && from.alwaysCastsTo(cast.type());
            return widens || (cast.isRelabeling() && cast.isImplicit()) ? columnIn(cast.value()) : null;
        }
        return operand instanceof AttributeOperand attribute ? attribute.column() : null;
    }
}
