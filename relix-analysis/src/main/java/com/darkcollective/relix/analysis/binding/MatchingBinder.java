package com.darkcollective.relix.analysis.binding;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.coercion.Widening;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Binds the operators that match the columns of two inputs, by position or by name. */
final class MatchingBinder {
    private final BindingEnvironment environment;
    private final RelationBinder relations;

    MatchingBinder(BindingEnvironment environment, RelationBinder relations) {
        this.environment = environment;
        this.relations = relations;
    }

    RelNode setOperation(SetOperationNode node) {
        int start = environment.top();
        RelNode left = relations.bind(node.left());
        int middle = environment.top();
        RelNode right = relations.bind(node.right());
        if (node.kind() != Kind.OUTER_UNION && haveTheSameTypes(start, middle)) {
            environment.discard(start);
            return over(node, left, right, left.heading());
        }
        int[] partners = node.kind() == Kind.OUTER_UNION
                ? partnersByName(node, start, middle)
                : partnersByPosition(node, start, middle);
        List<Column> rightHeading = environment.pop(middle);
        List<Column> leftHeading = environment.pop(start);

        List<Type> leftTypes = Lists.map(leftHeading, Column::type);
        List<Type> rightTypes = Lists.map(rightHeading, Column::type);
        List<Column> unmatched = new ArrayList<>();
        for (int i = 0; i < partners.length; i++) {
            if (partners[i] < 0) {
                unmatched.add(rightHeading.get(i));
                continue;
            }
            Column partner = leftHeading.get(partners[i]);
            Type common = CommonTypes.of(partner.type(), rightTypes.get(i));
            if (common == null) {
                throw mismatch(partner, rightHeading.get(i), node);
            }
            leftTypes.set(partners[i], common);
            rightTypes.set(i, common);
        }
        RelNode wideLeft = Widening.to(leftTypes, left, environment.factory, environment.coercions);
        RelNode wideRight = Widening.to(rightTypes, right, environment.factory, environment.coercions);
        List<Column> models = unmatched.isEmpty() ? wideLeft.heading() : Lists.concat(wideLeft.heading(), unmatched);
        return over(node, wideLeft, wideRight, models);
    }

    private RelNode over(SetOperationNode node, RelNode left, RelNode right, List<Column> models) {
        return SetOperationNode.of(
                node.kind(),
                left,
                right,
                environment.defineLike(models, null, node.declaredColumns()),
                node.location());
    }

    /** Whether the two headings on top of the scope need no widening. */
    private boolean haveTheSameTypes(int start, int middle) {
        boolean same = environment.top() - middle == middle - start;
        for (int i = 0; same && start + i < middle; i++) {
            same = environment.columnAt(start + i).type()
                    == environment.columnAt(middle + i).type();
        }
        return same;
    }

    RelNode byName(NameJoinNode node) {
        int start = environment.top();
        RelNode left = relations.bind(node.left());
        int middle = environment.top();
        RelNode right = relations.bind(node.right());
        int[] partners = partnersByName(node, start, middle);
        List<Column> rightHeading = environment.pop(middle);

        List<Operand> matches = new ArrayList<>();
        Set<Column> shared = new HashSet<>();
        for (int i = 0; i < partners.length; i++) {
            Column column = rightHeading.get(i);
            if (partners[i] >= 0) {
                Column partner = environment.columnAt(start + partners[i]);
                matches.add(match(partner, column, node));
                shared.add(partner);
            } else if (node.kind() == Kind.DIVISION) {
                throw new BindingException(
                        "the divisor has a column " + column.name() + " that the dividend lacks", node.location());
            } else {
                environment.push(column);
            }
        }
        if (node.kind() != Kind.NATURAL_JOIN) {
            environment.pop(start).stream()
                    .filter(column -> !shared.contains(column))
                    .forEach(environment::push);
        }
        return NameJoinNode.of(node.kind(), left, right, matches, node.location());
    }

    private static Operand match(Column left, Column right, RelNode node) {
        if (!Coercions.comparable(left.type(), right.type())) {
            throw mismatch(left, right, node);
        }
        SourceLocation location = node.location();
        return new ComparisonPredicate(
                ComparisonOperator.EQUAL,
                new AttributeOperand(left, location),
                new AttributeOperand(right, location),
                location);
    }

    private int[] partnersByPosition(RelNode node, int start, int middle) {
        int[] partners = new int[environment.top() - middle];
        if (partners.length != middle - start) {
            throw new BindingException(
                    "the inputs of this set operation have " + (middle - start) + " and " + partners.length
                            + " columns",
                    node.location());
        }
        Arrays.setAll(partners, position -> position);
        return partners;
    }

    /** For each right column, the position in the left heading of the one with its name, or -1. */
    private int[] partnersByName(RelNode node, int start, int middle) {
        Scope.Frame left = new Scope.Frame(start, middle, null);
        int[] partners = new int[environment.top() - middle];
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < partners.length; i++) {
            Name name = Name.of(environment.columnAt(middle + i).name().text());
            int position = environment.find(name, left);
            if (position == Scope.AMBIGUOUS || (position >= 0 && !taken.add(position))) {
                throw new BindingException(
                        "the shared name " + name + " is ambiguous: one input has it twice", node.location());
            }
            partners[i] = position < 0 ? -1 : position - start;
        }
        return partners;
    }

    private static BindingException mismatch(Column left, Column right, RelNode node) {
        return new BindingException(
                "cannot match " + left + ", which is " + left.type() + ", with " + right + ", which is " + right.type(),
                node.location());
    }
}
