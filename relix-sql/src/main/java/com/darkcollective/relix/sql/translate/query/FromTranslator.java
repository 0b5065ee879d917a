package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.NamedColumns;
import com.darkcollective.relix.sql.translate.scope.RelationLookup;
import com.darkcollective.relix.sql.translate.scope.RowSource;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a FROM clause into scans and joins, and adds its tables to the scope. */
final class FromTranslator {
    private final Translation translation;
    private final FromScope scope;
    private final ExprTranslator expressions;
    private final RelationLookup relations;
    private final NamedColumns read;
    private final Ranges ranges;
    private final LockingClauses locks;

    /** The columns of this FROM that laterals read, and that no join has yet supplied to them. */
    private final Set<Column> unsupplied = new HashSet<>();

    private final int firstColumn;

    /** How many columns the NATURAL joins, and the joins that compute a merged column, have listed. */
    private int listed;

    private final List<RelationNode> scans = new ArrayList<>();

    FromTranslator(
            Translation translation,
            FromScope scope,
            ExprTranslator expressions,
            LockingClauses locks,
            NamedColumns read) {
        this.read = read;
        this.locks = locks;
        this.translation = translation;
        this.scope = scope;
        this.expressions = expressions;
        this.relations = new RelationLookup(translation);
        this.ranges = new Ranges(translation, scope);
        this.firstColumn = translation.columns.count();
    }

    /** The scans that stand directly in the clause. */
    List<RelationNode> scans() {
        return scans;
    }

    /** The left-deep product of the items. That of none is one row with no columns. */
    FromPart product(List<FromItem> items, SourceLocation select) {
        if (items.isEmpty()) {
            return FromPart.of(new ValuesNode(List.of(), 1, List.of(), select));
        }
        FromPart product = item(items.get(0));
        for (FromItem item : items.subList(1, items.size())) {
            int firstOfRight = translation.columns.count();
            FromPart right = item(item);
            SourceLocation location = right.plan().location();
            RelNode plan = readsLeft(firstColumn, firstOfRight, right)
                    ? new LateralJoinNode(product.plan(), right.plan(), false, location)
                    : new ProductNode(product.plan(), right.plan(), location);
            product = FromPart.of(plan, product, right);
            Limits.checkDepth(plan.depth(), location);
        }
        return product;
    }

    /** Whether the right side reads a column of the left, whose ids lie between the two given. */
    private boolean readsLeft(int firstOfLeft, int firstOfRight, FromPart right) {
        return !unsupplied.isEmpty()
                && right.plan().freeColumns().stream()
                        .anyMatch(column -> column.id() >= firstOfLeft && column.id() < firstOfRight);
    }

    private FromPart item(FromItem written) {
        FromItem item = FromFunctions.orTableFunction(written, translation);
        SourceLocation location = translation.enter(item.at());
        FromPart joined;
        if (item instanceof FromItem.Join join) {
            ranges.joins++;
            joined = join(join, location);
            ranges.joins--;
        } else if (item instanceof FromItem.UsingAlias using) {
            FromPart join = item(using.join());
            List<Column> merged = Lists.map(using.join().using(), name -> merged(join, name));
            RelNode plan = ranges.add(
                    null, using.name(), join.plan(), merged, new RowSource(using.at(), null, new HashMap<>()));
            joined = new FromPart(plan, join.own(), join.standIns(), join.left(), join.right());
        } else if (item instanceof FromItem.Named named) {
            joined = named(named, location);
        } else if (item instanceof FromItem.Derived derived) {
            boolean lateral = derived.lateral() || translation.semantics.has(Convention.LATERAL_BY_DEFAULT);
            RelNode plan = new QueryTranslator(translation, lateral ? scope : scope.outer()).translate(derived.query());
            plan = locks.applyTo(
                    plan, derived.alias() == null ? null : derived.alias().name());
            joined = add(lateral ? noteReads(plan) : plan, derived.alias(), item.at());
        } else if (item instanceof FromItem.Functions listed) {
            FromFunctions functions = new FromFunctions(translation, expressions, listed);
            RelNode plan = noteReads(functions.plan(location));
            RowSource source = new RowSource(item.at(), null, functions.rowType(), new HashMap<>(0));
            List<Column> own = plan.heading();
            joined = new FromPart(ranges.add(null, functions.name, plan, own, source), own, Map.of(), null, null);
            if (functions.isScalar()) {
                scope.noteScalar(joined.own().get(0));
            }
        } else if (item instanceof FromItem.Call call) {
            RelNode plan = noteReads(relations.call(
                    call, Lists.map(call.arguments(), argument -> expressions.perRow(argument, "FROM")), location));
            joined = add(
                    plan,
                    call.alias() == null ? new Alias(call.function(), List.of(), item.at()) : call.alias(),
                    item.at());
        } else {
            joined = aliased((FromItem.Aliased) item);
        }
        translation.hugeInts.note(joined.plan());
        translation.leave();
        return joined;
    }

    private Column merged(FromPart join, Expr.Reference name) {
        return join.star(scope).stream()
                .filter(column -> translation.semantics.refersTo(name.name(), column.name()))
                .findFirst()
                .orElseThrow();
    }

    private RelNode noteReads(RelNode lateral) {
        if (scope.mark() > 0) {
            lateral.freeColumns().stream()
                    .filter(column -> column.id() >= firstColumn)
                    .forEach(unsupplied::add);
        }
        return lateral;
    }

    private FromPart add(RelNode plan, @Nullable Alias alias, int at) {
        RelNode named = alias == null ? plan : renamed(plan, alias);
        FromPart joined =
                ranges.add(null, alias == null ? null : alias.name(), named, null, alias == null ? at : alias.at());
        refuseRenumbering(joined.own(), at);
        return joined;
    }

    /** DuckDB calls the second a of a subquery a_1, so an a_1 beside them would no longer be the one that it names. */
    private void refuseRenumbering(List<Column> columns, int at) {
        if (!translation.semantics.has(Convention.NUMBERS_REPEATED_COLUMNS)) {
            return;
        }
        Set<String> names = new HashSet<>();
        Set<String> repeated = new HashSet<>();
        for (Column column : columns) {
            String name = column.name().folded();
            if (!repeated.isEmpty()
                    && !repeated.contains(name)
                    && repeated.contains(name.replaceFirst("_[0-9]+$", ""))) {
                throw translation.unsupported("a column " + column.name() + " after repeated columns of that name", at);
            }
            if (!names.add(name)) {
                repeated.add(name);
            }
        }
    }

    /** VALUES has no names of its own to keep. */
    private RelNode renamed(RelNode plan, Alias alias) {
        RelNode renamed = translation.renamed(plan, alias);
        return plan instanceof ValuesNode values
                ? new ValuesNode(renamed.declaredColumns(), values.rowCount(), values.expressions(), values.location())
                : renamed;
    }

    private FromPart named(FromItem.Named item, SourceLocation location) {
        Alias alias = item.alias();
        int at = alias == null ? item.at() : alias.at();
        LeafNode leaf = (LeafNode) locks.applyTo(
                withOptions(ranges.withSystemColumns(relations.named(item, read, location), at), item),
                alias == null ? item.name().name() : alias.name());
        Declaration relation = leaf instanceof RelationNode scan
                ? scan.table()
                : leaf instanceof WithReferenceNode ? null : relations.declaration(item);
        if (alias != null && !alias.columns().isEmpty()) {
            FromPart joined = ranges.add(null, alias.name(), renamed(leaf, alias), relation, at);
            refuseRenumbering(joined.own(), item.at());
            return joined;
        }
        if (leaf instanceof RelationNode scan) {
            scans.add(scan);
        } else {
            refuseRenumbering(leaf.declaredColumns(), item.at());
        }
        Name schema = alias == null && !(leaf instanceof WithReferenceNode) ? relations.schemaOf(item) : null;
        return ranges.add(schema, alias == null ? item.name().name() : alias.name(), leaf, relation, at);
    }

    /** ONLY means nothing to a view or a WITH query. */
    private RelNode withOptions(RelNode leaf, FromItem.Named item) {
        FromItem.Sample written = item.sample();
        if (written == null) {
            return item.only() && leaf instanceof RelationNode scan
                    ? scan.withOptions(new ScanOptions(true, null, null))
                    : leaf;
        }
        if (!(leaf instanceof RelationNode scan)) {
            throw translation.error("TABLESAMPLE takes a table, and " + item.name() + " is not one", item.at());
        }
        ExprTranslator outside = new ExprTranslator(translation, new FromScope(translation, scope.outer()));
        Function<Expr, Operand> argument = value -> outside.perRow(value, "TABLESAMPLE");
        ScanOptions.TableSample sample = new ScanOptions.TableSample(
                written.method(),
                Lists.map(written.arguments(), argument),
                written.seed() == null ? null : argument.apply(written.seed()));
        return scan.withOptions(new ScanOptions(item.only(), sample, null));
    }

    private FromPart aliased(FromItem.Aliased item) {
        int mark = scope.mark();
        ranges.joins++;
        FromPart inner = scope.apart(() -> item(item.joins()));
        ranges.joins--;
        RelNode plan = ProjectionNode.keeping(inner.star(scope), inner.plan());
        scope.forget(mark);
        return add(plan, item.alias(), item.at());
    }

    private FromPart join(FromItem.Join join, SourceLocation location) {
        int mark = scope.mark();
        int firstOfLeft = translation.columns.count();
        FromPart left = item(join.left());
        int middle = scope.mark();
        int firstOfRight = translation.columns.count();
        FromPart right = item(join.right());
        boolean lateral = readsLeft(firstOfLeft, firstOfRight, right);

        Expr written = join.condition();
        if (written != null) {
            Predicate condition = scope.since(mark, () -> expressions.condition(written, "ON"));
            return FromPart.of(joined(join, left.plan(), condition, right.plan(), lateral), left, right);
        }
        if (join.natural()) {
            left = left.listed(scope);
            right = right.listed(scope);
            listed += left.own().size() + right.own().size();
        }
        UsingColumns using = new UsingColumns(
                translation,
                scope,
                join.natural() ? UsingColumns.shared(translation, left.own(), right.own(), join.at()) : join.using(),
                mark,
                middle);
        RelNode plan =
                using.merge(join.kind(), joined(join, left.plan(), using.condition(), right.plan(), lateral), location);
        listed += plan.declaredColumns().size();
        Limits.checkColumns(listed, location);
        return using.listed(plan, left, right);
    }

    private RelNode joined(FromItem.Join join, RelNode left, Predicate condition, RelNode right, boolean lateral) {
        SourceLocation location = translation.source.at(join.at());
        boolean always = condition.equals(Predicates.TRUE);
        boolean inner = join.kind() == Kind.PRODUCT || join.kind() == Kind.THETA_JOIN;
        if (!lateral) {
            return inner && always
                    ? new ProductNode(left, right, location)
                    : ConditionalJoinNode.of(join.kind(), left, condition, right, location);
        }
        if (!inner && join.kind() != Kind.LEFT_OUTER_JOIN) {
            throw translation.error(
                    "a lateral that reads its left can be joined only by an inner or a LEFT JOIN", join.at());
        }
        if (always || !inner) {
            return new LateralJoinNode(left, always ? right : filtered(right, List.of(condition)), !inner, location);
        }
        // An engine makes a plain test of the left input there, where it may guard what fails.
        Set<Column> own = new HashSet<>(right.heading());
        Map<Boolean, List<Predicate>> onLeft = Predicates.conjuncts(condition).stream()
                .collect(Collectors.partitioningBy(part -> part.isPure()
                        && !part.containsAny(KindSet.SUBQUERIES)
                        && Collections.disjoint(FreeColumns.of(part), own)));
        return new LateralJoinNode(
                filtered(left, onLeft.getOrDefault(true, List.of())),
                filtered(right, onLeft.getOrDefault(false, List.of())),
                false,
                location);
    }

    private static RelNode filtered(RelNode input, List<Predicate> conjuncts) {
        return conjuncts.isEmpty()
                ? input
                : new SelectionNode(
                        Predicates.and(conjuncts), input, conjuncts.get(0).location());
    }
}
