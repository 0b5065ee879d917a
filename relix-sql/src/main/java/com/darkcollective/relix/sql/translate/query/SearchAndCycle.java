package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.ArithmeticOperator;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.Quantifier;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.syntax.TypeName;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * SEARCH and CYCLE, as the further columns of a recursion that they stand for. A depth-first sequence and a path are
 * arrays of the keys of each row on the way. A breadth-first sequence is a row of the depth and the keys.
 */
final class SearchAndCycle {
    private static final Name DEPTH = Name.quoted("*DEPTH*");

    /** A further column: its value in the seed, and in the step, where its own name means that of the row before. */
    private record Added(Name name, Expr first, Expr next) {}

    private final Translation translation;
    private final QueryExpr.Definition definition;
    private final int at;
    private final List<Added> added = new ArrayList<>();

    SearchAndCycle(Translation translation, QueryExpr.Definition definition) {
        this.translation = translation;
        this.definition = definition;
        this.at = definition.name().at();
        QueryExpr.Search search = definition.search();
        QueryExpr.Cycle cycle = definition.cycle();
        Expr deeper = new Expr.Binary(ArithmeticOperator.ADD, read(DEPTH), new Expr.Constant(1L, at), at);
        Expr top = new Expr.Cast(new Expr.Constant(0L, at), new TypeName("bigint", List.of(), at), at);
        if (search != null) {
            added.add(
                    search.depthFirst()
                            ? path(search.sequence(), search.keys())
                            : new Added(
                                    search.sequence(),
                                    row(List.of(top), search.keys()),
                                    row(List.of(deeper), search.keys())));
        }
        if (cycle != null) {
            Expr.Operation equals =
                    new Expr.Operation("", "=", List.of(row(List.of(), cycle.keys()), read(cycle.path())), cycle.at());
            added.add(new Added(
                    cycle.mark(),
                    mark(new Expr.Constant(false, at), cycle),
                    mark(new Expr.OverArray(equals, Quantifier.ANY, at), cycle)));
            added.add(path(cycle.path(), cycle.keys()));
        }
        // PostgreSQL cannot take a field of a record that the working table holds, so the depth is a column too.
        if (search != null && !search.depthFirst()) {
            added.add(new Added(DEPTH, top, deeper));
        }
    }

    static boolean isAskedFor(QueryExpr.Definition definition) {
        return definition.search() != null || definition.cycle() != null;
    }

    boolean isEmpty() {
        return added.isEmpty();
    }

    RelNode seed(RelNode seed) {
        if (isEmpty()) {
            return seed;
        }
        Set<String> names =
                new HashSet<>(Lists.map(seed.heading(), column -> column.name().text()));
        for (Added column : added) {
            if (!names.add(column.name().text())) {
                throw translation.error(definition.name().name() + " already has a column " + column.name(), at);
            }
        }
        return extended(seed, seed.heading(), Added::first);
    }

    /** The step as written, with the columns of {@code seed}. It goes no further from a row that closes a cycle. */
    RelNode step(RelNode written, RelNode seed) {
        if (isEmpty()) {
            return written;
        }
        List<Column> heading = seed.heading();
        int width = heading.size() - added.size();
        RelNode carried = carrying(written, width);
        QueryTranslator.requireSameWidth(width, carried.heading().size() - added.size(), written.location());
        List<Type> types =
                Lists.map(heading, column -> column.type().kind() == TypeKind.DECIMAL ? Type.NUMBER : column.type());
        RelNode step = translation.renamed(
                translation.widened(types, carried),
                new Alias(definition.name().name(), Lists.map(heading, Column::name), at));
        QueryExpr.Cycle cycle = definition.cycle();
        if (cycle != null) {
            Expr open =
                    new Expr.Comparison(ComparisonOperator.NOT_EQUAL, read(cycle.mark()), cycle.found(), cycle.at());
            step = new SelectionNode(
                    ExprTranslator.over(step.heading(), translation, at).condition(open, "CYCLE"),
                    step,
                    step.location());
        }
        return extended(step, step.heading().subList(0, width), Added::next);
    }

    /** The recursion, without the column that only its step reads. */
    RelNode result(RelNode recursion) {
        List<Column> heading = recursion.heading();
        return Lists.any(added, column -> column.name() == DEPTH)
                ? ProjectionNode.keeping(heading.subList(0, heading.size() - 1), recursion)
                : recursion;
    }

    /** The step with the further columns of the working table at its end, and not where a star has put them. */
    private RelNode carrying(RelNode step, int width) {
        if (step instanceof WithNode with) {
            return with.withInputs(with.definition(), carrying(with.body(), width));
        }
        if (step instanceof DistinctNode distinct) {
            return distinct.withInput(carrying(distinct.input(), width));
        }
        ProjectionNode list = step instanceof ProjectionNode own ? own : ProjectionNode.keeping(step.heading(), step);
        List<Column> further = furtherColumns(list.input());
        List<Operand> values = new ArrayList<>();
        for (Operand value : list.expressions()) {
            if (list.expressions().size() == width
                    || !(value instanceof AttributeOperand read && further.contains(read.column()))) {
                values.add(value);
            }
        }
        further.forEach(column -> values.add(new AttributeOperand(column, step.location())));
        return list.with(
                values, Lists.map(values, value -> translation.columns.create(null, Name.of("value"), value.type())));
    }

    private List<Column> furtherColumns(RelNode from) {
        List<Name> names = Lists.map(added, Added::name);
        List<Column> heading = from.heading();
        int start = Collections.lastIndexOfSubList(Lists.map(heading, Column::name), names);
        if (start < 0) {
            throw translation.error(
                    "with SEARCH or CYCLE, the last term of "
                            + definition.name().name() + " must be a SELECT that has it in its own FROM",
                    at);
        }
        return heading.subList(start, start + names.size());
    }

    private RelNode extended(RelNode input, List<Column> kept, Function<Added, Expr> value) {
        ExprTranslator expressions = ExprTranslator.over(input.heading(), translation, at);
        ProjectionNode own = ProjectionNode.keeping(kept, input);
        List<Operand> values = Lists.map(added, column -> expressions.operand(value.apply(column)));
        return own.with(
                Lists.concat(own.expressions(), values),
                Lists.concat(
                        kept,
                        Lists.zip(
                                added,
                                values,
                                (column, operand) -> translation.columns.create(null, column.name(), operand.type()))));
    }

    private Added path(Name name, List<Expr.Reference> keys) {
        Expr last = new Expr.ArrayOf(List.of(row(List.of(), keys)), at);
        return new Added(name, last, new Expr.Concatenation(List.of(read(name), last), at));
    }

    private Expr mark(Expr closes, QueryExpr.Cycle cycle) {
        return new Expr.Case(null, List.of(closes, cycle.found()), cycle.otherwise(), cycle.at());
    }

    private Expr row(List<Expr> first, List<Expr.Reference> keys) {
        return new Expr.Row(Lists.concat(first, keys), at);
    }

    private Expr read(Name column) {
        return new Expr.Reference(null, column, at);
    }
}
