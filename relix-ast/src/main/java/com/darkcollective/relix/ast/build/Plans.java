package com.darkcollective.relix.ast.build;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where plans and expressions begin. Import these statically:
 *
 * <pre>{@code
 * RelNode plan = table("Orders").as("o").where(column("amount").gt(100)).project("id").build();
 * }</pre>
 *
 * <p>Names are taken as they are, and never parsed. Wherever an {@code Object} stands for a value, it may be an {@link
 * Expression}, an {@link Operand}, or a constant that {@link LiteralOperand#of} takes; so a string is a constant.
 */
public final class Plans {
    private Plans() {}

    /** A table, a view, or a name given by {@link #with} or {@link #recursive}. */
    public static Relation table(String name) {
        return relation(new RelationNode(RelationName.of(name), null, SourceLocation.NONE));
    }

    public static Relation table(String schema, String name) {
        return relation(new RelationNode(new RelationName(Name.of(schema), Name.of(name)), null, SourceLocation.NONE));
    }

    public static Relation tableFunction(String name, @Nullable Object... arguments) {
        return relation(
                new RelationFunctionCall(Name.of(name), null, Expression.operands(arguments), SourceLocation.NONE));
    }

    /** Rows written out, with the types that their values have in common. */
    public static Relation values(List<String> names, List<? extends List<?>> rows) {
        List<Operand> cells = new ArrayList<>();
        for (List<?> row : rows) {
            if (row.size() != names.size()) {
                throw new IllegalArgumentException("every row needs one value for each of " + names);
            }
            cells.addAll(Expression.operands(row.toArray()));
        }
        return relation(new ValuesNode(Lists.map(names, Plans::named), rows.size(), cells, SourceLocation.NONE));
    }

    /** The relation with no rows. Each column is {@linkplain Column#declared declared} with its type. */
    public static Relation empty(Column... heading) {
        return relation(ValuesNode.empty(List.of(heading), SourceLocation.NONE));
    }

    /** A body that reads one evaluation of the definition as {@code table(name)}. */
    public static Relation with(String name, Relation definition, Relation body) {
        return relation(new WithNode(Name.of(name), definition.build(), body.build(), SourceLocation.NONE));
    }

    /** A fixed point, whose step reads the last rows found as {@code table(name)}. */
    public static Relation recursive(String name, Relation seed, Relation step, MaterializationMode mode) {
        return relation(
                new RecursionNode(Name.of(name), seed.build(), step.build(), mode, List.of(), SourceLocation.NONE));
    }

    /** Goes on from a tree that was parsed, bound or made by hand. */
    public static Relation relation(RelNode node) {
        return new Relation(node);
    }

    public static Expression column(String name) {
        return value(new AttributeOperand(named(name), SourceLocation.NONE));
    }

    public static Expression column(String qualifier, String name) {
        return value(new AttributeOperand(Column.named(Name.of(qualifier), Name.of(name)), SourceLocation.NONE));
    }

    public static Expression value(@Nullable Object value) {
        return new Expression(Expression.operand(value));
    }

    /** {@code $number}, from 1. */
    public static Expression parameter(int number) {
        if (number < 1) {
            throw new IllegalArgumentException("parameters are numbered from 1");
        }
        return value(new ParameterOperand(number, Type.NULL, SourceLocation.NONE));
    }

    /** A call of a scalar function, an aggregate or a window function. */
    public static Expression call(String name, @Nullable Object... arguments) {
        return value(new FunctionCall(Name.of(name), Expression.operands(arguments), SourceLocation.NONE));
    }

    /** {@code COUNT(*)}. */
    public static Expression countRows() {
        return value(new AggregateCall(Name.of("COUNT"), List.of(), false, List.of(), null, SourceLocation.NONE));
    }

    /** A CASE: each condition and its result in turn, then the fallback. */
    public static Expression cases(@Nullable Object... branches) {
        return value(new CaseOperand(Expression.operands(branches), Type.UNRESOLVED, SourceLocation.NONE));
    }

    public static Expression not(Expression condition) {
        return value(new NotPredicate(condition.build(), SourceLocation.NONE));
    }

    public static Expression exists(Relation subquery) {
        return value(new ExistsPredicate(subquery.build(), SourceLocation.NONE));
    }

    public static Expression scalar(Relation subquery) {
        return value(new ScalarSubquery(subquery.build(), Type.UNRESOLVED, SourceLocation.NONE));
    }

    static Column named(String name) {
        return Column.named(null, Name.of(name));
    }
}
