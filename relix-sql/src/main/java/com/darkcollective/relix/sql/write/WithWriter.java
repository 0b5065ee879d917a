package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.sql.Capability;
import com.darkcollective.relix.sql.lower.PlanSurvey;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import com.darkcollective.relix.sql.text.UniqueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes WITH queries and recursions once each: at the head of the statement, or in place if they read an outer row. */
final class WithWriter {
    /** Writes one read of a WITH query. */
    private interface Definition {
        Block read(@Nullable Name alias, List<Column> columns, RelNode reader);
    }

    private static final KindSet CORRELATING = KindSet.of(
            Kind.EXISTS, Kind.QUANTIFIED, Kind.SCALAR_SUBQUERY, Kind.SEMI_JOIN, Kind.ANTI_JOIN, Kind.LATERAL_JOIN);

    private final QueryWriter writer;
    private final Bindings bindings;
    private final UniqueNames names;
    private Map<String, Definition> inScope = new HashMap<>();
    private List<Query.Named> definitions = new ArrayList<>();
    private int enclosingSteps;

    WithWriter(QueryWriter writer, PlanSurvey survey) {
        this.writer = writer;
        this.bindings = writer.bindings;
        this.names = new UniqueNames(survey::hasTable);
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
        return (inPlace(node.definition()) && !isRepeated(node.definition()))
                ? local(node, () -> defineAndRead(node))
                : defineAndRead(node);
    }

    private Block defineAndRead(WithNode node) {
        Definition named = isRepeated(node.definition()) ? repeated(node) : repeatedIfDeep(node);
        int correlated = bindings.readsOuterRow(node.definition()) ? 1 : 0;
        bindings.correlatedWiths += correlated;
        Block body = reading(node.name(), named, () -> writer.block(node.body()));
        bindings.correlatedWiths -= correlated;
        return body;
    }

    /** DuckDB 1.5 gives wrong rows for a correlated WITH query that a subquery reads, so each read gets a copy. */
    private boolean isRepeated(RelNode definition) {
        return writer.guards.isUnnested(definition) && canRepeat(definition);
    }

    private boolean canRepeat(RelNode definition) {
        return !definition.isVolatile() && !mayReadWorkingTable(definition);
    }

    /** DuckDB 1.5 may fail on any WITH query that a subquery of a subquery reads. */
    private Definition repeatedIfDeep(WithNode node) {
        Definition named = node.definition() instanceof RecursionNode recursion ? define(recursion) : define(node);
        if (!writer.guards.unnests()
                || !canRepeat(node.definition())
                || !node.body().containsAny(CORRELATING)
                || failsInPlace(node.definition())) {
            return named;
        }
        Definition copied = repeated(node);
        return (alias, columns, reader) -> (bindings.level > 1 ? copied : named).read(alias, columns, reader);
    }

    /** DuckDB 1.5 fails on a recursion with a correlated subquery of its own, if it is defined inside a subquery. */
    private static boolean failsInPlace(RelNode definition) {
        return definition.contains(Kind.RECURSION) && definition.containsAny(CORRELATING);
    }

    private Definition repeated(WithNode node) {
        Map<String, Definition> scope = new HashMap<>();
        if (node.definition().contains(Kind.WITH_REFERENCE)) {
            Parts.visit(node.definition(), part -> {
                if (part instanceof WithReferenceNode read) {
                    scope.computeIfAbsent(read.name().folded(), inScope::get);
                }
            });
        }
        List<Column> heading = node.definition().heading();
        return (alias, columns, reader) -> {
            Map<String, Definition> readers = inScope;
            inScope = scope;
            Block copy =
                    local(heading, alias == null ? node.name() : alias, columns, () -> writer.block(node.definition()));
            inScope = readers;
            return copy;
        };
    }

    /** A barrier is MATERIALIZED, and has a fence inside where that is not one. */
    private Definition define(WithNode node) {
        RelNode definition = node.definition();
        boolean materialized = (definition instanceof BarrierNode || definition.isVolatile())
                && writer.dialect.can(Capability.MATERIALIZED);
        boolean suffices = writer.dialect.can(Capability.MATERIALIZED_FENCE) && !bindings.readsOuterRow(definition);
        Block block = suffices && definition instanceof BarrierNode barrier
                ? writer.inside(barrier)
                : writer.underJoin(true, () -> writer.block(definition));
        Bindings.Export export = bindings.export(block, definition.heading(), false);
        Query.Storage storage = materialized
                ? Query.Storage.MATERIALIZED
                : node.isInlinable() && writer.dialect.can(Capability.MATERIALIZED)
                        ? Query.Storage.NOT_MATERIALIZED
                        : Query.Storage.UNSTATED;
        Query.Named named = new Query.Named(names.take(node.name()), export.names(), export.query(), false, storage);
        definitions.add(named);
        return byName(named, export, materialized && writer.dialect.can(Capability.MATERIALIZED_FENCE), definition);
    }

    /** A derived table that reads a relation from a MATERIALIZED query of its own. */
    Block materialized(RelNode node, Supplier<Block> definition) {
        return local(node, () -> {
            Bindings.Export export = bindings.export(definition.get(), node.heading(), false);
            Query.Named named = new Query.Named(
                    names.take(Name.of("limited")), export.names(), export.query(), false, Query.Storage.MATERIALIZED);
            definitions.add(named);
            return byName(named, export, true, node).read(null, node.heading(), node);
        });
    }

    boolean mayReadWorkingTable(RelNode node) {
        return enclosingSteps > 0 && node.contains(Kind.WITH_REFERENCE);
    }

    Block recursion(RecursionNode node) {
        Supplier<Block> read = () -> define(node).read(null, node.declaredColumns(), node);
        return inPlace(node) ? local(node, read) : read.get();
    }

    private Definition define(RecursionNode node) {
        writer.dialect.require(Capability.RECURSION, "a recursion", node);
        if (node.mode() == MaterializationMode.SET && !writer.dialect.can(Capability.RECURSIVE_UNION)) {
            throw writer.dialect.unsupported("this recursion", "it has only UNION ALL there", node);
        }
        if (!writer.dialect.can(Capability.DEEP_CORRELATION) && bindings.readsOuterRow(node)) {
            throw writer.dialect.unsupported("this recursion", "it cannot read a column of an enclosing query", node);
        }
        List<Query> branches = new ArrayList<>();
        Query query = new Query.Compound(
                node.mode() == MaterializationMode.SET ? "UNION" : "UNION ALL", branches, List.of(), List.of(), null);
        Query.Named named = new Query.Named(
                names.take(node.name()),
                Bindings.names(node.declaredColumns(), new UniqueNames()),
                query,
                true,
                Query.Storage.UNSTATED);
        Definition definition =
                byName(named, new Bindings.Export(query, named.columns(), List.of(), List.of()), true, node);
        branches.add(term(node.seed(), node.step()));
        enclosingSteps++;
        branches.add(reading(node.name(), definition, () -> term(node.step(), node.seed())));
        enclosingSteps--;
        definitions.add(named);
        return definition;
    }

    /** The seed fixes the types, so both terms state them, except where both hold one stored column, with its size. */
    private Query term(RelNode node, RelNode other) {
        Block block = writer.block(node).unordered();
        List<Fragment> items = Lists.zip(
                node.heading(),
                other.heading(),
                (column, partner) -> column.type().isText() && writer.survey.holdOneStoredColumn(column, partner)
                        ? writer.dialect.examined(bindings.of(column), column.type())
                        : writer.dialect.inRecursion(column.type(), bindings.of(column)));
        return writer.sets.branch(block.select(items), node);
    }

    Block reference(WithReferenceNode node) {
        return Objects.requireNonNull(inScope.get(node.name().folded()))
                .read(node.alias(), node.declaredColumns(), node);
    }

    /** An {@code opaque} one is never merged into a query that reads it. */
    private Definition byName(Query.Named named, Bindings.Export export, boolean opaque, RelNode definition) {
        int deepest = writer.guards.isUnnested(definition) ? bindings.level : Integer.MAX_VALUE;
        boolean[] read = {false};
        return (alias, columns, reader) -> {
            if (read[0] && !named.recursive() && definition.isVolatile() && writer.dialect.recomputesVolatile()) {
                throw writer.dialect.unsupported(
                        "a second read of " + named.name(), "it would compute what is volatile there again", reader);
            }
            read[0] = true;
            if (bindings.level > deepest) {
                throw writer.dialect.unsupported(
                        "this read of " + named.name(),
                        "it gives wrong rows where a subquery reads a correlated WITH query, and this one cannot be repeated",
                        reader);
            }
            Source source = Source.named(named, opaque, alias == null ? named.name() : alias, bindings.level);
            return bindings.read(source, columns, export);
        };
    }

    private <T> T reading(Name name, Definition definition, Supplier<T> work) {
        Definition hidden = inScope.put(name.folded(), definition);
        T result = work.get();
        inScope.compute(name.folded(), (key, closed) -> hidden);
        return result;
    }

    private boolean inPlace(RelNode definition) {
        return mayReadWorkingTable(definition) || bindings.readsOuterRow(definition);
    }

    /** A derived table that has its own WITH. An order is carried out of it in extra columns. */
    private Block local(RelNode node, Supplier<Block> body) {
        List<Column> heading = node.heading();
        return local(heading, Bindings.DERIVED, heading, body);
    }

    private Block local(List<Column> heading, Name alias, List<Column> columns, Supplier<Block> body) {
        Bindings.Export[] export = new Bindings.Export[1];
        Query query = around(() -> {
            export[0] = bindings.export(body.get(), heading, false);
            return export[0].query();
        });
        Source source = Source.derived(query, alias, export[0].names(), bindings.level);
        return bindings.read(source, columns, export[0]);
    }
}
