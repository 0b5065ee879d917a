package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.function.builtin.ConditionalFunctions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.translate.scalar.Operators;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The pairs of columns that a USING or a NATURAL join equates, and the one column that each pair becomes. */
final class UsingColumns {
    private record Pair(Operand left, Operand right) {}

    private final Translation translation;
    private final FromScope scope;
    private final List<Pair> pairs = new ArrayList<>();

    /** What each left column becomes. */
    private final Map<Column, Column> survivors = new LinkedHashMap<>();

    /** The left side lies between the two marks, and the right after them. */
    UsingColumns(Translation translation, FromScope scope, List<Expr.Reference> names, int start, int middle) {
        this.translation = translation;
        this.scope = scope;
        Set<Column> seen = new HashSet<>();
        for (Expr.Reference name : names) {
            Column left = scope.find(name, start, middle);
            Column right = scope.find(name, middle, scope.mark());
            if (left == null || right == null) {
                throw translation.error(
                        "the " + (left == null ? "left" : "right") + " side of this join has no column " + name.name(),
                        name.at());
            }
            if (!seen.add(left)) {
                throw translation.error("this join lists " + name.name() + " twice", name.at());
            }
            SourceLocation location = translation.source.at(name.at());
            pairs.add(new Pair(new AttributeOperand(left, location), new AttributeOperand(right, location)));
        }
    }

    static List<Expr.Reference> shared(Translation translation, List<Column> left, List<Column> right, int at) {
        Map<String, List<Column>> byName = right.stream()
                .collect(Collectors.groupingBy(column -> column.name().folded()));
        return left.stream()
                .filter(column -> byName.getOrDefault(column.name().folded(), List.of()).stream()
                        .anyMatch(other -> translation.semantics.refersTo(column.name(), other.name())))
                .map(column -> new Expr.Reference(null, column.name(), at))
                .toList();
    }

    Predicate condition() {
        return Predicates.and(Lists.map(
                pairs,
                pair -> new Operators(translation)
                        .compare(
                                ComparisonOperator.EQUAL,
                                pair.left(),
                                pair.right(),
                                pair.left().location())));
    }

    /** The standard lists the merged columns first. DuckDB leaves each where its left column was. */
    FromPart listed(RelNode plan, FromPart left, FromPart right) {
        return translation.semantics.has(Convention.MERGES_COLUMNS_IN_PLACE)
                ? new FromPart(plan, List.of(), survivors, left, right)
                : new FromPart(plan, List.copyOf(survivors.values()), Map.of(), left, right);
    }

    /** Each merged column is that of the side which is never padded. In a FULL JOIN it is whichever is not NULL. */
    RelNode merge(Kind kind, RelNode join, SourceLocation location) {
        List<Operand> values = new ArrayList<>();
        List<Column> computed = new ArrayList<>();
        for (Pair pair : pairs) {
            List<Operand> both = List.of(pair.left(), pair.right());
            Operand value = kind == Kind.FULL_OUTER_JOIN
                    ? translation.call(ConditionalFunctions.COALESCE, translation.meeting(both), location)
                    : kind == Kind.RIGHT_OUTER_JOIN ? pair.right() : pair.left();
            if (translation.semantics.has(Convention.WIDENS_MERGED_COLUMNS)) {
                Type common = translation.coercions.requireCommonType(both, "merge", location);
                // Either side of an inner join will do, so PostgreSQL takes the one that needs no cast.
                boolean right = kind == Kind.THETA_JOIN
                        && !pair.left().type().equals(common)
                        && pair.right().type().equals(common);
                value = translation.coercions.to(common, right ? pair.right() : value);
            }
            Column left = ((AttributeOperand) pair.left()).column();
            Column survivor = value instanceof AttributeOperand attribute
                    ? attribute.column()
                    : translation.columns.create(null, left.name(), value.type());
            if (!(value instanceof AttributeOperand)) {
                values.add(value);
                computed.add(survivor);
                scope.computes(survivor, value);
            }
            scope.merge(left, ((AttributeOperand) pair.right()).column(), survivor);
            survivors.put(left, survivor);
        }
        return computed.isEmpty() ? join : Ranges.extended(join, values, computed);
    }
}
