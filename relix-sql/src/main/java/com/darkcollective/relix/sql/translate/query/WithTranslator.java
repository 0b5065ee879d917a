package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.translate.scope.Translation;
import com.darkcollective.relix.sql.translate.scope.WithScope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Turns a WITH into its definitions around its body. Under RECURSIVE, a union that reads itself is a recursion. */
final class WithTranslator {
    private final Translation translation;
    private final QueryTranslator queries;

    WithTranslator(Translation translation, QueryTranslator queries) {
        this.translation = translation;
        this.queries = queries;
    }

    RelNode translate(QueryExpr.With with) {
        return around(with, () -> queries.translate(with.body()));
    }

    /** A WITH query that nothing reads is checked, and then left out, since it is never evaluated. */
    private RelNode around(QueryExpr.With with, Supplier<RelNode> body) {
        requireDistinctNames(with);
        List<WithScope.Definition> reserved = new ArrayList<>();
        if (with.recursive() && translation.semantics.has(Convention.RECURSIVE_NAMES_REACH_BACK)) {
            with.definitions()
                    .forEach(each ->
                            reserved.add(translation.withs.reserve(each.name().name())));
        }
        List<RelNode> definitions = new ArrayList<>();
        List<WithScope.Definition> opened = new ArrayList<>();
        List<QueryExpr.Definition> written =
                reserved.size() > 1 ? inOrderOfUse(with.definitions()) : with.definitions();
        for (QueryExpr.Definition definition : written) {
            RelNode plan = with.recursive() ? recursive(definition) : plain(definition.name(), definition.query());
            if (SearchAndCycle.isAskedFor(definition) && !(with.recursive() && plan.contains(Kind.RECURSION))) {
                throw translation.error(
                        "SEARCH and CYCLE need a recursive query, which "
                                + definition.name().name() + " is not",
                        definition.name().at());
            }
            definitions.add(plan);
            translation.hugeInts.note(definition.name().name(), plan);
            opened.add(translation.withs.open(definition.name().name(), plan));
        }
        RelNode plan = body.get();
        boolean readsDropped = false;
        for (int i = opened.size() - 1; i >= 0; i--) {
            translation.withs.close(opened.get(i));
            int reads = opened.get(i).reads;
            if (reads == 0) {
                readsDropped = true;
                continue;
            }
            // Two reads make a fence too, even if one of them has just been left out.
            boolean fenced = written.get(i).materialized()
                    || (reads > 1 && readsDropped && !written.get(i).inlinable());
            SourceLocation at = translation.source.at(written.get(i).name().at());
            RelNode definition = definitions.get(i);
            WithNode named = new WithNode(
                    opened.get(i).name, fenced ? QueryTranslator.fenced(definition, at) : definition, plan, at);
            plan = written.get(i).inlinable() ? named.asInlinable() : named;
        }
        reserved.forEach(translation.withs::close);
        return plan;
    }

    /** Each query after those that it reads. A complement on the stack marks one whose reads are all placed. */
    private List<QueryExpr.Definition> inOrderOfUse(List<QueryExpr.Definition> definitions) {
        Map<String, Integer> positions = new HashMap<>();
        definitions.forEach(each -> positions.put(each.name().name().text(), positions.size()));
        BitSet entered = new BitSet();
        List<QueryExpr.Definition> ordered = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        for (int root = 0; root < definitions.size(); root++) {
            open.push(root);
            while (!open.isEmpty()) {
                int next = open.pop();
                if (next < 0) {
                    ordered.add(definitions.get(~next));
                } else if (!entered.get(next)) {
                    entered.set(next);
                    open.push(~next);
                    definitions.get(next).reads().stream()
                            .map(name -> positions.get(name.text()))
                            .filter(Objects::nonNull)
                            .forEach(open::push);
                }
            }
        }
        return ordered;
    }

    private void requireDistinctNames(QueryExpr.With with) {
        Set<Name> names = new HashSet<>();
        for (QueryExpr.Definition definition : with.definitions()) {
            Name name = definition.name().name();
            if (!names.add(name.isQuoted() ? name : Name.of(name.folded()))) {
                throw translation.error(
                        "this WITH has two queries named " + name,
                        definition.name().at());
            }
        }
    }

    private RelNode plain(Alias name, QueryExpr query) {
        return named(queries.translate(query), name);
    }

    /** A union may have a WITH of its own, or an ORDER BY or a limit. Under those its name never means a table. */
    private RelNode recursive(QueryExpr.Definition definition) {
        Alias name = definition.name();
        QueryExpr query = definition.query();
        if (query instanceof QueryExpr.SetOperation union && isUnion(union)) {
            return recursion(definition, union);
        }
        QueryExpr body = query instanceof QueryExpr.With with ? with.body() : query;
        if (!isUnion(body instanceof QueryExpr.Ordered ordered ? ordered.body() : body)) {
            return plain(name, query);
        }
        WithScope.Definition reserved = translation.withs.reserve(name.name());
        RelNode plan = query instanceof QueryExpr.With with
                        && body instanceof QueryExpr.SetOperation union
                        && !hides(with, name)
                ? around(with, () -> recursion(definition, union))
                : plain(name, query);
        translation.withs.close(reserved);
        return plan;
    }

    private static boolean isUnion(QueryExpr query) {
        return query instanceof QueryExpr.SetOperation operation
                && (operation.kind() == Kind.UNION || operation.kind() == Kind.UNION_ALL);
    }

    private boolean hides(QueryExpr.With with, Alias outer) {
        return translation.semantics.has(Convention.INNER_WITH_HIDES_RECURSION)
                && with.definitions().stream()
                        .anyMatch(each -> translation.semantics.refersTo(
                                outer.name(), each.name().name()));
    }

    private RelNode named(RelNode plan, Alias name) {
        return name.columns().isEmpty() ? plan : translation.renamed(plan, name);
    }

    private RelNode recursion(QueryExpr.Definition definition, QueryExpr.SetOperation union) {
        Alias name = definition.name();
        SearchAndCycle searchAndCycle = new SearchAndCycle(translation, definition);
        SourceLocation location = translation.source.at(union.at());
        RelNode seed = named(queries.translate(union.left()), name);
        RelNode plan = recursion(name, union, searchAndCycle.seed(seed), searchAndCycle, location);
        return searchAndCycle.result(plan);
    }

    private RelNode recursion(
            Alias name,
            QueryExpr.SetOperation union,
            RelNode seed,
            SearchAndCycle searchAndCycle,
            SourceLocation location) {
        WithScope.Definition working = translation.withs.open(name.name(), seed);
        RelNode step = queries.translate(union.right());
        translation.withs.close(working);
        if (working.reads == 0 && searchAndCycle.isEmpty()) {
            return queries.setOperation(union.kind(), seed, step, location);
        }
        step = searchAndCycle.step(step, seed);
        List<Type> types = Lists.map(seed.heading(), Column::type);
        List<Operand> stepped = QueryTranslator.values(step);
        QueryTranslator.requireSameWidth(types.size(), stepped.size(), location);
        List<Type> wide = Lists.zip(types, stepped, this::columnType);
        if (!wide.equals(types)) {
            return recursion(name, union, translation.widened(wide, seed), searchAndCycle, location);
        }
        for (int i = 0; i < types.size(); i++) {
            Type type = stepped.get(i).type();
            if (!translation.coercions.fits(types.get(i), stepped.get(i))
                    && !(type.isNumeric() && types.get(i).isNumeric())) {
                throw translation.error(
                        "column " + (i + 1) + " of " + name.name() + " is " + types.get(i) + " at first, but " + type
                                + " in the recursive step",
                        union.at());
            }
        }
        MaterializationMode mode = union.kind() == Kind.UNION ? MaterializationMode.SET : MaterializationMode.BAG;
        return new RecursionNode(
                name.name(),
                seed,
                translation.widened(types, step),
                mode,
                Lists.map(seed.heading(), translation.columns::copy),
                location);
    }

    /** Where decimals are unbounded, the digits of a seed do not bound what its step gives. */
    private Type columnType(Type seed, Operand step) {
        boolean decimals = seed.kind() == TypeKind.DECIMAL
                ? !step.type().equals(seed)
                : seed.isInteger() && step.type().kind() == TypeKind.DECIMAL;
        return decimals && translation.semantics.has(Convention.UNBOUNDED_DECIMALS) ? Type.NUMBER : seed;
    }
}
