package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.columns.ColumnDefinitions;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Barriers;
import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.semantics.Semantics;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.OrderKey;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.ImplicitColumns;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a query into a plan: set operations, VALUES, and the limits around any of them. */
public final class QueryTranslator {
    private static final KindSet EXPANDED = KindSet.of(Kind.VIEW, Kind.RELATION_FUNCTION_CALL, Kind.RECURSION);

    private final Translation translation;
    private final @Nullable FromScope outer;

    public QueryTranslator(Translation translation, @Nullable FromScope outer) {
        this.translation = translation;
        this.outer = outer;
    }

    /** The bound plan of a query. */
    public static RelNode plan(QueryExpr query, SourceText source, Semantics semantics, SymbolTable symbols) {
        return DeepStack.restartable(() -> {
            record Translated(Translation translation, RelNode plan) {}
            Translated translated = ImplicitColumns.settled(implicit -> {
                Translation attempt = new Translation(source, semantics, symbols);
                attempt.implicitColumns = semantics.has(Convention.NATIVE_FORMS) ? implicit : null;
                return new Translated(attempt, new QueryTranslator(attempt, null).translate(query));
            });
            Translation translation = translated.translation();
            RelNode plan = translated.plan();
            Limits.checkNodes(plan.size(), plan.location());
            RelNode bound = translation.callsSets || needsExpansion(plan, symbols)
                    ? Binder.bind(plan, symbols).plan()
                    : plan;
            new Binding(symbols, translation.columns.count(), null).attachTo(bound);
            if (!translation.sizes.isEmpty()) {
                Binding.addSizes(bound, translation.sizes.of(plan.heading(), semantics.name()));
            }
            return bound;
        });
    }

    /**
     * Translation resolves every name and type. What it leaves to the binder is to add row filters, to give each use of
     * a view or of a repeated subquery columns of its own, and to rename WITH queries apart.
     */
    private static boolean needsExpansion(RelNode plan, SymbolTable symbols) {
        return symbols.hasRowFilters()
                || plan.containsAny(EXPANDED)
                || (plan.containsAny(KindSet.SUBQUERIES) && ColumnDefinitions.hasRepeats(plan))
                || (plan.contains(Kind.WITH) && reusesAName(plan, symbols));
    }

    private static boolean reusesAName(RelNode plan, SymbolTable symbols) {
        Set<String> names = new HashSet<>();
        return Lists.any(
                Trees.operators(plan),
                node -> node instanceof WithNode with
                        && (symbols.declares(with.name())
                                || !names.add(with.name().folded())));
    }

    public RelNode translate(QueryExpr query) {
        SourceLocation location = translation.enter(query.at());
        RelNode plan;
        if (query instanceof QueryExpr.Select select) {
            plan = new SelectTranslator(
                            translation, outer, select, List.of(), new LockingClauses(translation, List.of()))
                    .plan();
        } else if (query instanceof QueryExpr.SetOperation operation) {
            plan = setOperation(operation.kind(), translate(operation.left()), translate(operation.right()), location);
        } else if (query instanceof QueryExpr.Values values) {
            plan = values(values, location);
        } else if (query instanceof QueryExpr.Ordered ordered) {
            RelNode rows = sorted(ordered.body(), ordered.order(), new LockingClauses(translation, ordered.locks()));
            plan = new LimitTranslator(translation, outer).limited(ordered, rows, location);
        } else {
            plan = new WithTranslator(translation, this).translate((QueryExpr.With) query);
        }
        translation.leave();
        return plan;
    }

    private RelNode sorted(QueryExpr body, List<OrderKey> order, LockingClauses locks) {
        if (body instanceof QueryExpr.Select select) {
            return new SelectTranslator(translation, outer, select, order, locks).plan();
        }
        locks.refuseIf(true, body instanceof QueryExpr.Values ? "VALUES" : "a set operation");
        RelNode plan = translate(body);
        if (order.isEmpty()) {
            return plan;
        }
        FromScope scope = new FromScope(translation, outer);
        scope.add(null, null, plan.heading(), body.at());
        List<Output> outputs = Lists.map(
                plan.heading(), column -> new Output(new AttributeOperand(column, plan.location()), column.name()));
        ExprTranslator expressions = new ExprTranslator(translation, scope);
        List<SortKey> keys = new OutputNames(translation, outputs)
                .sortKeys(order, expr -> expressions.perRow(expr, "the ORDER BY of a set operation"));
        return scope.aggregates.checked(
                new SortNode(keys, plan, keys.get(0).value().location()));
    }

    /** {@code OFFSET 0}, {@code LIMIT ALL} and {@code AS MATERIALIZED} are how SQL spells a barrier. */
    static RelNode fenced(RelNode input, SourceLocation location) {
        return input instanceof BarrierNode ? input : Barriers.over(input, location);
    }

    RelNode setOperation(Kind kind, RelNode left, RelNode right, SourceLocation location) {
        List<Operand> leftValues = values(left);
        List<Operand> rightValues = values(right);
        requireSameWidth(leftValues.size(), rightValues.size(), location);
        List<Type> types = new ArrayList<>(leftValues.size());
        for (int i = 0; i < leftValues.size(); i++) {
            types.add(translation.coercions.requireCommonType(
                    List.of(leftValues.get(i), rightValues.get(i)), "match, in column " + (i + 1) + ",", location));
        }
        RelNode wideLeft = translation.widened(types, left);
        RelNode wideRight = translation.widened(types, right);
        return SetOperationNode.of(
                kind, wideLeft, wideRight, Lists.map(wideLeft.heading(), translation.columns::copy), location);
    }

    static void requireSameWidth(int left, int right, SourceLocation location) {
        if (left != right) {
            throw new BindingException(
                    "the sides of this set operation have " + left + " and " + right + " columns", location);
        }
    }

    /** What each column of a branch is. A string literal there can still take the other branch's type. */
    static List<Operand> values(RelNode branch) {
        if (branch instanceof WithNode with) {
            return values(with.right());
        }
        return branch instanceof ProjectionNode
                ? branch.expressions()
                : Lists.map(branch.heading(), column -> new AttributeOperand(column, branch.location()));
    }

    private RelNode values(QueryExpr.Values values, SourceLocation location) {
        ExprTranslator expressions = new ExprTranslator(translation, new FromScope(translation, outer));
        int width = -1;
        List<Operand> cells = new ArrayList<>();
        for (List<Expr> written : values.rows()) {
            int at = written.get(0).at();
            List<Operand> row = expressions.rows.fields(new Expr.Row(written, at));
            if (width >= 0 && row.size() != width) {
                throw translation.error("this row has " + row.size() + " values, but the first has " + width, at);
            }
            width = row.size();
            row.forEach(cell -> cells.add(AggregatePlacement.perRow(cell, "VALUES")));
        }
        return typed(cells, width, values.rows().size(), location);
    }

    private RelNode typed(List<Operand> cells, int width, int rows, SourceLocation location) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            List<Operand> column = IntStream.iterate(i, cell -> cell < cells.size(), cell -> cell + width)
                    .mapToObj(cells::get)
                    .toList();
            Type type = translation.coercions.requireCommonType(column, "mix, in one column,", location);
            for (int cell = i; cell < cells.size(); cell += width) {
                cells.set(cell, translation.coercions.to(type, cells.get(cell)));
            }
            columns.add(translation.columns.create(null, Name.of(translation.semantics.valuesColumn(i)), type));
        }
        return new ValuesNode(columns, rows, cells, location);
    }
}
