package com.darkcollective.relix.ast;

import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ValuePredicate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Structural equality that ignores where nodes were written. In bound trees, the columns that each defines are paired
 * up, so two occurrences of one subquery are equivalent though their columns are not the same objects.
 */
public final class AstEquivalence {
    private @Nullable Map<Column, Column> paired;

    private AstEquivalence() {}

    public static boolean equivalent(AstNode first, AstNode second) {
        return first == second
                || (hash(first) == hash(second)
                        && DeepStack.over(first, () -> new AstEquivalence().same(first, second)));
    }

    /** A hash that is the same for equivalent trees. */
    public static int hash(AstNode node) {
        int known = node.knownHash;
        if (known != 0) {
            return known;
        }
        return DeepStack.isShallow(node)
                ? hash(node, holdsNoRelation(node))
                : DeepStack.over(node, () -> hash(node, holdsNoRelation(node)));
    }

    /** Outside a relation nothing is paired, so a column can be hashed by its identity. */
    private static boolean holdsNoRelation(AstNode node) {
        return node instanceof Operand && !node.containsAny(KindSet.SUBQUERIES);
    }

    private boolean same(AstNode first, AstNode second) {
        if (first instanceof RelNode left) {
            return second instanceof RelNode right && sameRelation(left, right);
        }
        return second instanceof Operand right && sameOperand(bare((Operand) first), bare(right));
    }

    private boolean sameRelation(RelNode first, RelNode second) {
        return sameOperator(first, second)
                && allSame(first.children(), second.children())
                && allSame(first.expressions(), second.expressions())
                && pair(first.declaredColumns(), second.declaredColumns());
    }

    private boolean sameOperand(Operand first, Operand second) {
        if (first instanceof AttributeOperand left && second instanceof AttributeOperand right) {
            return left.occurrence() == right.occurrence() && sameColumn(left.column(), right.column());
        }
        return sameOperator(first, second)
                && first.type().equals(second.type())
                && allSame(first.operands(), second.operands())
                && (!(first instanceof Subquery query)
                        || sameRelation(query.relation(), ((Subquery) second).relation()));
    }

    private static boolean sameOperator(AstNode first, AstNode second) {
        return first.kind() == second.kind() && first.attributes().equals(second.attributes());
    }

    private boolean allSame(List<? extends AstNode> first, List<? extends AstNode> second) {
        if (first.size() != second.size()) {
            return false;
        }
        for (int i = 0; i < first.size(); i++) {
            if (!same(first.get(i), second.get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean sameColumn(Column first, Column second) {
        if (first.isResolved() || second.isResolved()) {
            return (paired == null ? first : paired.getOrDefault(first, first)) == second;
        }
        return sameSpelling(first.qualifier(), second.qualifier()) && sameSpelling(first.name(), second.name());
    }

    private static boolean sameSpelling(@Nullable Name first, @Nullable Name second) {
        if (first == null || second == null) {
            return first == second;
        }
        return (first.isQuoted() || second.isQuoted()) ? first.equals(second) : first.matches(second);
    }

    private boolean pair(List<Column> first, List<Column> second) {
        if (first.size() != second.size()) {
            return false;
        }
        for (int i = 0; i < first.size(); i++) {
            Column left = first.get(i);
            Column right = second.get(i);
            if (left.isResolved() && right.isResolved()) {
                if (!left.name().equals(right.name())) {
                    return false;
                }
                if (paired == null) {
                    paired = new HashMap<>();
                }
                paired.put(left, right);
            } else if (!sameColumn(left, right)) {
                return false;
            }
            if (!left.type().equals(right.type())) {
                return false;
            }
        }
        return true;
    }

    private static Operand bare(Operand operand) {
        return operand instanceof ValuePredicate wrapper ? wrapper.value() : operand;
    }

    /** A node keeps its own hash, so that hashing each level of a deep tree is linear in all. */
    private static int hash(AstNode node, boolean byIdentity) {
        if (byIdentity != holdsNoRelation(node)) {
            return hashParts(node, byIdentity);
        }
        int hash = node.knownHash;
        if (hash == 0) {
            hash = hashParts(node, byIdentity);
            node.knownHash = hash;
        }
        return hash;
    }

    private static int hashParts(AstNode node, boolean byIdentity) {
        if (node instanceof RelNode relation) {
            return hash(relation.expressions(), hash(relation.children(), hashOperator(node), false), false);
        }
        Operand operand = bare((Operand) node);
        if (operand instanceof AttributeOperand attribute) {
            Column column = attribute.column();
            return column.name().hashCode() + (byIdentity ? column.id() * 0x9E3779B1 : 0);
        }
        int hash = hash(operand.operands(), hashOperator(operand), byIdentity);
        return operand.containsAny(KindSet.SUBQUERIES) && operand instanceof Subquery query
                ? 31 * hash + hash(query.relation(), false)
                : hash;
    }

    private static int hash(List<? extends AstNode> nodes, int seed, boolean byIdentity) {
        int hash = seed;
        for (int i = 0; i < nodes.size(); i++) {
            hash = 1_000_003 * hash + hash(nodes.get(i), byIdentity);
        }
        return hash;
    }

    private static int hashOperator(AstNode node) {
        Object attributes = node.attributes();
        return 31 * Long.numberOfTrailingZeros(node.kind().bit)
                + (attributes instanceof Enum<?> constant ? constant.name().hashCode() : attributes.hashCode());
    }
}
