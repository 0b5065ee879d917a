package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Subqueries;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import java.util.ArrayList;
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
    final RuleScope scope;
    final Origins origins;

    /** The tables that the plan refers to by a foreign key, or scans twice. No join to another can be dropped. */
    private final Set<RelationName> parents = new HashSet<>();

    private boolean hasForeignKeys;

    public ReferenceFinder(RelNode plan, RuleScope scope) {
        this.scope = scope;
        this.origins = new Origins(plan);
        Map<RelationName, Table> tables = new HashMap<>();
        collect(plan, tables);
        for (Table table : tables.values()) {
            for (ForeignKey key : table.foreignKeys()) {
                RelationName parent = parentOf(key);
                if (parent != null && tables.containsKey(parent)) {
                    parents.add(parent);
                    hasForeignKeys |= key.isTrusted();
                }
            }
        }
    }

    private void collect(RelNode node, Map<RelationName, Table> tables) {
        if (node instanceof RelationNode scan
                && tables.put(scan.table().name(), scan.table()) != null
                && !scan.table().uniqueKeys().isEmpty()) {
            parents.add(scan.table().name());
        }
        node.children().forEach(input -> collect(input, tables));
        if (Subqueries.standIn(node)) {
            Subqueries.forEach(node, subquery -> collect(subquery, tables));
        }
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
                    if (key != null && partner != null && isKeyOf(parent.scan, key)) {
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
            for (ForeignKey key : child.table().foreignKeys()) {
                List<Integer> own = Lists.map(key.columns(), child.table()::positionOf);
                if (Lists.any(pairs, pair -> own.get(0) == position(child, pair.stored))
                        && table.name().equals(parentOf(key))) {
                    List<Integer> theirs = key.referencedColumns().isEmpty()
                            ? table.primaryKey()
                            : Lists.map(key.referencedColumns(), table::positionOf);
                    if (theirs.size() == own.size() && Lists.any(table.uniqueKeys(), theirs::containsAll)) {
                        add(parent, theirs, child, own, key, pairs, found);
                    }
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

    private static boolean isKeyOf(RelationNode scan, Column column) {
        return scan.declaredColumns().contains(column)
                && Lists.any(scan.table().uniqueKeys(), key -> key.contains(position(scan, column)));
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
