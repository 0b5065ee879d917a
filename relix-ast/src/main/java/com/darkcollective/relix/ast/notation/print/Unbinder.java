package com.darkcollective.relix.ast.notation.print;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.internal.InputFact;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.notation.print.Spellings.Entry;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BinaryNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The inverse of binding: replaces each identity by a name that binding will resolve to it. Like the binder it walks
 * bottom-up, and each relation leaves its heading on top of the scope. What is already unbound stays as it was written.
 */
public final class Unbinder {
    private final Spellings names = new Spellings();
    private final ComputingUnbinder computing = new ComputingUnbinder(names);

    private Unbinder() {}

    public static AstNode unbind(AstNode node) {
        return node instanceof RelNode relation
                ? new Unbinder().relation(relation, null)
                : new Unbinder().expression((Operand) node, new Scope.Frame(0, 0, null));
    }

    private RelNode relation(RelNode node, Scope.@Nullable Frame outer) {
        int start = names.top();
        if (node instanceof LeafNode leaf) {
            return leaf(leaf, expressions(node, frameFrom(start, outer)));
        }
        if (node instanceof BinaryNode binary) {
            return binary(binary, start, outer);
        }
        RelNode input = relation(((UnaryNode) node).input(), outer);
        Scope.Frame frame = frameFrom(start, outer);
        if (node instanceof RenameNode rename
                && rename.declaredColumns().stream().anyMatch(Column::isResolved)) {
            return rename.expressions().isEmpty()
                    ? computing.renameByPosition(rename, input, start)
                    : computing.rename(rename, input, frame);
        }
        List<Operand> expressions = expressions(node, frame);
        return node instanceof ComputingNode items && node.kind() != Kind.RENAME
                ? computing.items(items, expressions, input, start)
                : ((UnaryNode) node.with(expressions, node.declaredColumns())).withInput(input);
    }

    private RelNode leaf(LeafNode node, List<Operand> expressions) {
        SourceLocation at = node.location();
        if (node instanceof RelationNode scan) {
            push(node, scan.alias(), scan.name().name());
            List<Column> listed =
                    scan.isNarrowed() ? Lists.map(scan.declaredColumns(), column -> declared(column, null)) : List.of();
            return new RelationNode(scan.name(), scan.alias(), null, listed, scan.isNarrowed(), at)
                    .withOptions(scan.options().with(expressions));
        }
        if (node instanceof ViewNode view) {
            push(node, view.alias(), view.name().name());
            return new RelationNode(view.name(), view.alias(), at)
                    .withOptions(new ScanOptions(false, null, view.lock()));
        }
        if (node instanceof WithReferenceNode reference) {
            push(node, reference.alias(), reference.name());
            return new RelationNode(new RelationName(null, reference.name()), reference.alias(), at);
        }
        if (node instanceof RelationFunctionCall call) {
            push(node, call.alias(), call.name());
            return new RelationFunctionCall(call.name(), call.alias(), expressions, at);
        }
        node.declaredColumns().forEach(column -> names.push(new Entry(column, column.qualifier(), column.name())));
        return node.with(
                expressions, Lists.map(node.declaredColumns(), column -> declared(column, column.qualifier())));
    }

    private void push(LeafNode node, @Nullable Name alias, Name name) {
        node.declaredColumns()
                .forEach(column -> names.push(new Entry(column, alias == null ? name : alias, column.name())));
    }

    private static Column declared(Column column, @Nullable Name qualifier) {
        if (!column.isResolved()) {
            return column;
        }
        Entry plain = new Entry(column, qualifier, column.name());
        return Column.declared(plain.qualifier(), plain.name(), column.type());
    }

    private RelNode binary(BinaryNode node, int start, Scope.@Nullable Frame outer) {
        RelNode left = relation(node.left(), outer);
        int middle = names.top();
        RelNode right = relation(node.right(), node instanceof LateralJoinNode ? frameFrom(start, outer) : outer);
        if (node instanceof ConditionalJoinNode join) {
            Predicate condition = Predicates.of(expression(join.condition(), frameFrom(start, outer)));
            if (!RelOperator.onRight(node, InputFact.KEEPS_COLUMNS)) {
                names.pop(middle);
            }
            return ConditionalJoinNode.of(node.kind(), left, condition, right, node.location());
        }
        if (node instanceof NameJoinNode join) {
            drop(join.sharedOnRight(), middle);
            if (node.kind() != Kind.NATURAL_JOIN) {
                drop(join.sharedOnLeft(), start);
            }
            return NameJoinNode.of(node.kind(), left, right, null, node.location());
        }
        if (!(node instanceof JoinNode)) {
            List<Entry> rightHeading = names.pop(middle);
            List<Entry> leftHeading = names.pop(start);
            (node instanceof WithNode ? rightHeading : merged(node.declaredColumns(), leftHeading, rightHeading))
                    .forEach(names::push);
        }
        return node.withInputs(left, right);
    }

    private void drop(List<Column> shared, int start) {
        Set<Column> dropped = new HashSet<>(shared);
        names.pop(start).stream()
                .filter(entry -> !dropped.contains(entry.column()))
                .forEach(names::push);
    }

    /** The columns of a set operation or a recursion are named after the left input's, and those of ⊔ then after the right's. */
    private static List<Entry> merged(List<Column> columns, List<Entry> left, List<Entry> right) {
        List<Entry> heading = new ArrayList<>();
        Iterator<Entry> unread = right.iterator();
        for (Column column : columns) {
            Entry model = heading.size() < left.size() ? left.get(heading.size()) : nextNamed(column, unread);
            heading.add(new Entry(column, model.qualifier(), model.name()));
        }
        return heading;
    }

    private static Entry nextNamed(Column column, Iterator<Entry> entries) {
        while (entries.hasNext()) {
            Entry entry = entries.next();
            if (entry.name().equals(column.name())) {
                return entry;
            }
        }
        return new Entry(column, column.qualifier(), column.name());
    }

    private List<Operand> expressions(RelNode node, Scope.Frame frame) {
        return Lists.rewrite(node.expressions(), expression -> expression(expression, frame));
    }

    private Operand expression(Operand operand, Scope.Frame frame) {
        if (operand instanceof AttributeOperand attribute && attribute.column().isResolved()) {
            return names.reference(attribute.column(), frame, operand.location());
        }
        Operand named = operand.mapOperands(part -> expression(part, frame));
        if (named instanceof Subquery subquery) {
            int start = names.top();
            RelNode relation = relation(subquery.relation(), frame);
            names.pop(start);
            return subquery.withRelation(relation);
        }
        return named;
    }

    private Scope.Frame frameFrom(int start, Scope.@Nullable Frame outer) {
        return new Scope.Frame(start, names.top(), outer);
    }
}
