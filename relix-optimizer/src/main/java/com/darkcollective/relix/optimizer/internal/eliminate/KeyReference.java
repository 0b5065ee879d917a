package com.darkcollective.relix.optimizer.internal.eliminate;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Projections;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.internal.driver.RuleScope;
import com.darkcollective.relix.optimizer.internal.precondition.Gates;
import com.darkcollective.relix.optimizer.internal.precondition.Indexes;
import com.darkcollective.relix.optimizer.internal.trace.Brief;
import com.darkcollective.relix.optimizer.internal.trace.Reason;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Equalities that match each row of a child with just one row of a parent, unless the child's side is NULL. The child
 * can then stand in for the parent: for its key, along a foreign key, and for all its columns, in a self-join.
 */
final class KeyReference {
    /** A child is searched for a column that it does not hand on only up to this size. */
    private static final int LARGEST_CHILD = 2_000;

    private final RuleScope scope;
    private final PlainScan parent;
    private final RelationNode child;

    /** Null in a self-join. */
    private final @Nullable ForeignKey key;

    private final List<ReferenceFinder.Pair> pairs;

    /** The columns of the child's scan that stand in, beside the partners. */
    private final Set<Column> borrowed = new LinkedHashSet<>();

    private @Nullable Reason closed;
    private boolean readsMore;

    KeyReference(
            RuleScope scope,
            PlainScan parent,
            RelationNode child,
            @Nullable ForeignKey key,
            List<ReferenceFinder.Pair> pairs) {
        this.scope = scope;
        this.parent = parent;
        this.child = child;
        this.key = key;
        this.pairs = pairs;
        closed = Reason.either(parent.incomplete, key == null ? null : distrust(key));
        if (key != null && parent.scan.table().hasRowSecurity()) {
            close(() -> "row-level security may hide rows of " + Brief.of(parent.scan));
        }
        if (!scope.symbols().areInOneDatabase(child.table(), parent.scan.table())) {
            close(() -> "nothing enforces a foreign key between two sources");
        }
        for (ReferenceFinder.Pair pair : pairs) {
            if (!compareAlike(pair.key().type(), pair.partner().type())) {
                close(() -> pair.partner() + " and " + pair.key() + " may not compare as the key does");
            }
        }
        parent.filters.forEach(filter -> close(Gates.pure(filter)));
    }

    private static @Nullable Reason distrust(ForeignKey key) {
        return key.isTrusted()
                ? null
                : () -> "the foreign key "
                        + (!key.isValidated()
                                ? "is NOT VALID"
                                : key.isDeferrable()
                                        ? "is deferrable"
                                        : "is not enforced for the rows that can be seen");
    }

    /** IS NOT NULL means something else of a record, which an unknown type may be. */
    private static boolean compareAlike(Type first, Type second) {
        return (first.isExactNumeric() && second.isExactNumeric())
                || (first.isPlainText() && second.isPlainText())
                || (first.equals(second)
                        && (!first.isOpaque() || first.comparesAsItsText() || first.kind() == TypeKind.ENUM));
    }

    boolean holds() {
        return closed == null;
    }

    private OptimizationCode code() {
        return key == null ? OptimizationCode.JOIN_010 : OptimizationCode.JOIN_009;
    }

    List<Column> partners() {
        return Lists.map(pairs, ReferenceFinder.Pair::partner);
    }

    /** Whether this conjunct is one of the equalities. */
    boolean restsOn(Operand conjunct) {
        return Lists.any(pairs, pair -> pair.equality() == conjunct);
    }

    void close(@Nullable Reason reason) {
        closed = Reason.either(closed, reason);
    }

    /** What is left of the equalities: the tests that a row of the child has a parent. */
    List<Predicate> nullTests(RelNode rows) {
        List<Predicate> tests = new ArrayList<>();
        for (ReferenceFinder.Pair pair : pairs) {
            Operand partner =
                    new AttributeOperand(pair.partner(), pair.equality().location());
            if (!scope.properties().isNotNull(rows, partner)) {
                tests.add(new NullPredicate(partner, true, partner.location()));
            }
        }
        return tests;
    }

    /** The conjuncts other than the equalities, over the child. */
    List<Predicate> rest(List<? extends Operand> conjuncts) {
        return conjuncts.stream()
                .filter(conjunct -> !restsOn(conjunct))
                .map(conjunct -> Predicates.of(overChild(conjunct, true)))
                .toList();
    }

    /** An expression over the parent's scan, as one over the child. An index may serve one that is {@code sought}. */
    Operand overChild(Operand expression, boolean sought) {
        if (expression instanceof AttributeOperand read) {
            return parent.scan.declaredColumns().contains(read.column()) ? standIn(read, sought) : read;
        }
        // Exact numbers of any two types compare as they are.
        boolean compares = (expression.kind() == Kind.COMPARISON
                        || expression.kind() == Kind.IN
                        || expression.kind() == Kind.NULL_TEST)
                && Lists.all(expression.operands(), part -> part.type().isExactNumeric());
        Operand moved = expression.mapOperands(part -> {
            Operand partner = compares && part instanceof AttributeOperand read ? partnerOf(read) : null;
            return partner != null ? partner : overChild(part, sought);
        });
        return moved instanceof Subquery subquery ? subquery.withRelation(overChild(subquery.relation())) : moved;
    }

    private RelNode overChild(RelNode subquery) {
        return subquery.mapChildren(this::overChild).mapExpressions(expression -> overChild(expression, true));
    }

    private @Nullable Operand partnerOf(AttributeOperand read) {
        for (ReferenceFinder.Pair pair : pairs) {
            if (pair.key() == read.column()) {
                return new AttributeOperand(pair.partner(), read.location());
            }
        }
        return null;
    }

    private Operand standIn(AttributeOperand read, boolean sought) {
        Type type = read.type();
        Operand partner = partnerOf(read);
        if (partner != null) {
            if (key != null
                    && (type.hasDistinguishableEquals() || !partner.type().alwaysCastsTo(type))) {
                close(() -> read + " is read, and " + partner + " may hold its value in another form");
            }
            if (partner.type().equals(type)) {
                return partner;
            }
            if (sought && type.isNumeric() && mayBeIndexed()) {
                close(Reason.cost(
                        () -> partner + " would need a cast to stand for " + read + ", which hides an index"));
            }
            return new CastOperand(partner, type, read.location());
        }
        for (Column twin : key == null ? child.declaredColumns() : List.<Column>of()) {
            if (twin.name().equals(read.column().name())) {
                borrowed.add(twin);
                return new AttributeOperand(twin, read.location());
            }
        }
        readsMore = true;
        return read;
    }

    private boolean mayBeIndexed() {
        return (scope.target().has(Planner.Skill.SUBQUERY_LOOKUPS)
                        && !child.table().listsEveryIndex())
                || Lists.any(pairs, pair -> Indexes.hold(child, pair.stored()));
    }

    /** Whether nothing but the parent's key has been read. */
    boolean readsOnlyTheKey() {
        return borrowed.isEmpty() && !readsMore;
    }

    /** The child's rows, with the columns that stand in. Its projections hand on more only if it {@code mayWiden}. */
    RelNode supplying(RelNode rows, boolean mayWiden) {
        RelNode wider = rows;
        for (Column column : borrowed) {
            RelNode with = rows.size() > LARGEST_CHILD ? null : handingOn(wider, column);
            readsMore |= with == null || (with != wider && !mayWiden);
            wider = with == null ? wider : with;
        }
        return wider;
    }

    private static @Nullable RelNode handingOn(RelNode node, Column column) {
        if (node.declaredColumns().contains(column)) {
            return node;
        }
        if (node instanceof SelectionNode || Projections.isProjection(node)) {
            RelNode input = handingOn(((UnaryNode) node).input(), column);
            if (input == null || node instanceof SelectionNode) {
                return input == null ? null : ((UnaryNode) node).withInput(input);
            }
            return new ProjectionNode(
                    Lists.concat(node.expressions(), List.of(new AttributeOperand(column, node.location()))),
                    Lists.concat(node.declaredColumns(), List.of(column)),
                    input,
                    node.location());
        }
        if (node instanceof ConditionalJoinNode || node instanceof ProductNode) {
            JoinNode join = (JoinNode) node;
            RelNode left = handingOn(join.left(), column);
            if (left != null) {
                return join.withInputs(left, join.right());
            }
            RelNode right = RelOperator.onRight(join, InputFact.KEEPS_COLUMNS) ? handingOn(join.right(), column) : null;
            return right == null ? null : join.withInputs(join.left(), right);
        }
        return null;
    }

    /** Whether the parent goes, now that all that reads it has been restated. One that gives more than its key is no near miss. */
    boolean fires() {
        Operand subject = pairs.get(0).equality();
        String name = Brief.of(parent.scan);
        if (readsMore
                || !scope.trace().isOn(code())
                || !scope.trace().admits(code(), subject, () -> "the join to " + name + " stayed", closed)) {
            return false;
        }
        scope.trace()
                .fired(
                        code(),
                        subject,
                        () -> "dropped the join to " + name + ": "
                                + (key == null
                                        ? "it pairs each row with itself"
                                        : "a foreign key of " + Brief.of(child)
                                                + " finds its row, and only the key is read"));
        return true;
    }
}
