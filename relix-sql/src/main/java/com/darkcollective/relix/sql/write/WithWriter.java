package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.dialect.Capability;
import com.darkcollective.relix.sql.lower.PlanSurvey;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import com.darkcollective.relix.sql.text.UniqueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes WITH queries and recursions once each: at the head of the statement, or in place if they read an outer row. */
final class WithWriter {
    private final QueryWriter writer;
    private final Bindings bindings;
    private final UniqueNames names;
    private final boolean hasFullJoin;
    private final Map<String, Query.Named> inScope = new HashMap<>();
    private List<Query.Named> definitions = new ArrayList<>();
    private int enclosingSteps;

    WithWriter(QueryWriter writer, PlanSurvey survey) {
        this.writer = writer;
        this.bindings = writer.bindings;
        this.names = new UniqueNames(survey::hasTable);
        this.hasFullJoin = survey.hasFullJoin();
    }

    /** A query, with the definitions that writing it adds in front. */
    Query around(Supplier<Query> body) {
        List<Query.Named> outer = definitions;
        List<Query.Named> own = new ArrayList<>();
        definitions = own;
        Query query = body.get();
        definitions = outer;
        if (own.isEmpty()) {
            return query;
        }
        return query instanceof Query.With inner
                ? new Query.With(Lists.concat(own, inner.definitions()), inner.body())
                : new Query.With(own, query);
    }

    Block with(WithNode node) {
        // In a correlated subquery, DuckDB cannot FULL JOIN a WITH query that is defined outside it.
        boolean mayBeJoinedInFull = bindings.level > 0 && hasFullJoin;
        return (mayBeJoinedInFull || inPlace(node.definition()))
                ? local(node, () -> defineAndRead(node))
                : defineAndRead(node);
    }

    private Block defineAndRead(WithNode node) {
        Query.Named named;
        if (node.definition() instanceof RecursionNode recursion) {
            named = define(recursion);
        } else {
            Query query = writer.query(node.definition());
            boolean sharesDraws = node.definition().isVolatile() && writer.dialect.can(Capability.MATERIALIZED);
            named = new Query.Named(
                    names.take(node.name()),
                    Bindings.names(node.definition().heading(), new UniqueNames()),
                    query,
                    false,
                    sharesDraws);
            definitions.add(named);
        }
        int correlated = bindings.readsOuterRow(node.definition()) ? 1 : 0;
        bindings.correlatedWiths += correlated;
        Block body = reading(node.name(), named, () -> writer.block(node.body()));
        bindings.correlatedWiths -= correlated;
        return body;
    }

    Block recursion(RecursionNode node) {
        Supplier<Block> read = () -> read(define(node), null, node.declaredColumns());
        return inPlace(node) ? local(node, read) : read.get();
    }

    private Query.Named define(RecursionNode node) {
        if (node.mode() == MaterializationMode.SET && !writer.dialect.can(Capability.RECURSIVE_UNION)) {
            throw writer.dialect.unsupported("this recursion", "it has only UNION ALL there", node);
        }
        List<Query> branches = new ArrayList<>();
        Query query = new Query.Compound(
                node.mode() == MaterializationMode.SET ? "UNION" : "UNION ALL", branches, List.of(), List.of(), null);
        Query.Named named = new Query.Named(
                names.take(node.name()), Bindings.names(node.declaredColumns(), new UniqueNames()), query, true, false);
        branches.add(term(node.seed()));
        enclosingSteps++;
        branches.add(reading(node.name(), named, () -> term(node.step())));
        enclosingSteps--;
        definitions.add(named);
        return named;
    }

    /** The seed fixes the types, so both terms state them. */
    private Query term(RelNode node) {
        Block block = writer.block(node).unordered();
        List<Column> heading = node.heading();
        return writer.branch(
                block.select(Lists.map(heading, column -> writer.dialect.exactly(column.type(), bindings.of(column)))),
                node);
    }

    Block reference(WithReferenceNode node) {
        return read(Objects.requireNonNull(inScope.get(node.name().folded())), node.alias(), node.declaredColumns());
    }

    private Block read(Query.Named named, @Nullable Name alias, List<Column> columns) {
        return bindings.read(
                Source.table(
                        new RelationName(null, named.name()),
                        alias == null ? named.name() : alias,
                        named.columns(),
                        bindings.level),
                columns);
    }

    private <T> T reading(Name name, Query.Named named, Supplier<T> work) {
        Query.Named hidden = inScope.put(name.folded(), named);
        T result = work.get();
        inScope.compute(name.folded(), (key, closed) -> hidden);
        return result;
    }

    private boolean inPlace(RelNode definition) {
        return (enclosingSteps > 0 && definition.contains(Kind.WITH_REFERENCE))
                || (bindings.level > 0 && !definition.freeColumns().isEmpty());
    }

    /** A derived table that has its own WITH. An order is carried out of it in extra columns. */
    private Block local(RelNode node, Supplier<Block> body) {
        List<Query.Order> order = new ArrayList<>();
        List<Column> outputs = new ArrayList<>(node.heading());
        int width = outputs.size();
        Query query = around(() -> {
            Block block = body.get();
            Block inner = block.order.isEmpty() ? block : bindings.wrap(block, node.heading());
            for (Query.Order key : inner.order) {
                Column column = writer.lowering.fresh(Column.named(null, Name.of("sort_key")));
                bindings.bind(List.of(column), List.of(key.value()));
                outputs.add(column);
                order.add(key);
            }
            return inner.unordered().select(bindings.of(outputs));
        });
        Block block = bindings.over(query, outputs, null);
        block.order = IntStream.range(0, order.size())
                .mapToObj(i -> new Query.Order(
                        bindings.of(outputs.get(width + i)), order.get(i).suffix()))
                .toList();
        return block;
    }
}
