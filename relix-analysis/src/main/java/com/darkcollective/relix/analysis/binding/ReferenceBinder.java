package com.darkcollective.relix.analysis.binding;

import static java.util.Objects.requireNonNull;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RowLocks;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.LeafNode;
import com.darkcollective.relix.ast.relation.LockNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RowLock;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds the use of a name: a table, a view or a table function, unless a {@link WithBinder} has that name in scope. */
final class ReferenceBinder {
    private final BindingEnvironment environment;
    private final RelationBinder relations;
    private final ExpressionBinder expressions;
    private final List<RowFilter> rowFilters;

    /** The table that stands for a view, if views are read by their names. */
    private final @Nullable BiFunction<View, SourceLocation, Table> keptViews;

    /** Made at the first WITH or recursion, which most queries lack. */
    private @Nullable WithBinder withs;

    /** The views and functions being expanded, outermost first. */
    private final Set<RelationName> expanding = new LinkedHashSet<>();

    ReferenceBinder(
            BindingEnvironment environment,
            RelationBinder relations,
            ExpressionBinder expressions,
            List<RowFilter> rowFilters,
            @Nullable BiFunction<View, SourceLocation, Table> keptViews) {
        this.keptViews = keptViews;
        this.rowFilters = rowFilters;
        this.environment = environment;
        this.relations = relations;
        this.expressions = expressions;
    }

    RelNode named(LeafNode node) {
        if (node instanceof WithReferenceNode reference) {
            RelNode bound = withReference(reference.name(), reference.alias(), node);
            if (bound == null) {
                throw new BindingException("unknown relation " + reference.name(), node.location());
            }
            return bound;
        }
        if (node instanceof ViewNode view) {
            return declared(view.name(), view.alias(), node);
        }
        RelationNode relation = (RelationNode) node;
        boolean mayBeWith = !relation.isBound() && relation.name().schema() == null;
        RelNode bound = mayBeWith ? withReference(relation.name().name(), relation.alias(), node) : null;
        if (bound != null && relation.options().sample() != null) {
            throw new BindingException(
                    "TABLESAMPLE takes a table, and " + relation.name() + " is a WITH query", node.location());
        }
        return bound != null ? bound : declared(relation.name(), relation.alias(), node);
    }

    private RelNode declared(RelationName name, @Nullable Name alias, LeafNode node) {
        Declaration declaration = opened(environment.symbols.resolve(name, node.location()), node);
        Name qualifier = alias == null ? name.name() : alias;
        ScanOptions options = options(node);
        if (declaration instanceof View view && keptViews != null && options.sample() == null) {
            return kept(keptViews.apply(view, node.location()), name, alias, options, node);
        }
        if (declaration instanceof Table table) {
            if (table.definition() != null && !rowFilters.isEmpty()) {
                throw new BindingException(
                        "the view " + name
                                + " cannot be read under a row filter, since relix does not know which tables it reads",
                        node.location());
            }
            if (environment.symbols.hasRowFilters() && SystemCatalogs.holds(table.name())) {
                throw new BindingException(
                        table.name()
                                + " cannot be read under a row filter, since the system catalogs tell of hidden rows",
                        node.location());
            }
            boolean narrowed = node instanceof RelationNode scan
                    && (scan.isNarrowed()
                            || (scan.isBound()
                                    && scan.table() != table
                                    && !scan.table().columns().equals(table.columns())));
            List<RowFilter> filters = rowFilters.isEmpty()
                    ? FixedList.of()
                    : rowFilters.stream().filter(filter -> filter.guards(table)).toList();
            if (filters.isEmpty()) {
                return new RelationNode(
                                name,
                                alias,
                                table,
                                scanColumns(table, qualifier, narrowed, node),
                                narrowed,
                                node.location())
                        .withOptions(options);
            }
            RowFilter last = filters.get(filters.size() - 1);
            if (node instanceof RelationNode scan && scan.isBound() && scan.table() == last.mark()) {
                return new RelationNode(
                                name,
                                alias,
                                last.marked(table),
                                scanColumns(table, qualifier, narrowed, node),
                                narrowed,
                                node.location())
                        .withOptions(options);
            }
            return guarded(table, filters, options, qualifier, narrowed, node);
        }
        if (!(declaration instanceof View view)) {
            throw new BindingException(name + " is a table function, and needs arguments", node.location());
        }
        refuseNarrowing(node);
        if (options.sample() != null) {
            throw new BindingException("TABLESAMPLE takes a table, and " + name + " is a view", node.location());
        }
        RowLock lock = options.lock();
        RelNode body =
                expand(view, lock == null ? view.body() : locked(view, lock, node.location()), FixedList.of(), node);
        ViewNode use = new ViewNode(
                name,
                alias,
                body,
                environment.defineLike(body.heading(), qualifier, node.declaredColumns()),
                node.location());
        return lock == null ? use : use.locked(lock);
    }

    /** A catalog's view is a table, unless the plan has looked inside it, or must, for a row filter to hold there. */
    private Declaration opened(Declaration declaration, LeafNode use) {
        if (!(declaration instanceof Table table) || table.definition() != null) {
            return declaration;
        }
        RelationName bypassed = FilterBypass.through(table, environment.symbols, rowFilters);
        RelNode definition = bypassed != null || use instanceof ViewNode
                ? environment.symbols.definitionOf(table, Planner.NONE)
                : null;
        if (definition != null) {
            return new View(table.name(), definition, table.location());
        }
        if (bypassed != null) {
            throw new BindingException(
                    "the view " + table.name() + " needs a row filter of its own, since it could bypass that of "
                            + bypassed,
                    use.location());
        }
        return table;
    }

    /** A view that locks rows goes under a LOCK ROWS, which keeps the rules from changing which. */
    private RelNode kept(Table standIn, RelationName name, @Nullable Name alias, ScanOptions options, LeafNode node) {
        boolean narrowed = node instanceof RelationNode scan && scan.isNarrowed();
        List<Column> columns = scanColumns(standIn, alias == null ? name.name() : alias, narrowed, node);
        RelNode scan = new RelationNode(name, alias, standIn, columns, narrowed, node.location()).withOptions(options);
        return node instanceof ViewNode
                        && options.lock() == null
                        && requireNonNull(standIn.definition()).contains(Kind.LOCK)
                ? new LockNode(scan, node.location())
                : scan;
    }

    private ScanOptions options(LeafNode node) {
        if (!(node instanceof RelationNode scan)) {
            return node instanceof ViewNode view && view.lock() != null
                    ? ScanOptions.NONE.locked(view.lock())
                    : ScanOptions.NONE;
        }
        return scan.expressions().isEmpty()
                ? scan.options()
                : scan.options()
                        .with(Lists.map(
                                scan.expressions(),
                                argument -> expressions.bind(argument, environment.frameFrom(environment.top()))));
    }

    /** Unlike a fence, a security barrier lets a leakproof filter in before its rows are locked. */
    private static RelNode locked(View view, RowLock lock, SourceLocation at) {
        return view.body() instanceof BarrierNode option && option.location().equals(view.location())
                ? option.mapChildren(rows -> RowLocks.apply(lock, rows, at))
                : RowLocks.apply(lock, view.body(), at);
    }

    /** {@code π (BARRIER (σ filters (table)))}, bound as the body of a view is, so that the query can lend it no names. */
    private RelNode guarded(
            Table table,
            List<RowFilter> filters,
            ScanOptions options,
            Name qualifier,
            boolean narrowed,
            LeafNode node) {
        SourceLocation at = node.location();
        List<Column> all =
                Lists.map(table.columns(), column -> environment.factory.create(null, column.name(), column.type()));
        RelNode scan = new RelationNode(
                table.name(), null, filters.get(filters.size() - 1).mark(), all, false, at);
        RelNode unadorned = expand(
                table,
                new BarrierNode(
                        new SelectionNode(Predicates.and(Lists.map(filters, RowFilter::condition)), scan, at), at),
                FixedList.of(),
                node);
        RelNode body =
                unadorned.mapChildren(filter -> filter.mapChildren(rows -> ((RelationNode) rows).withOptions(options)));
        List<Column> columns = scanColumns(table, qualifier, narrowed, node);
        for (Column column : columns) {
            if (table.positionOf(column.name()) < 0) {
                throw new BindingException(
                        "the system column " + column.name()
                                + " cannot be read under a row filter, since it tells of hidden rows",
                        at);
            }
        }
        return new ProjectionNode(
                Lists.map(
                        columns,
                        column -> new AttributeOperand(body.heading().get(table.positionOf(column.name())), at)),
                columns,
                body,
                at);
    }

    private List<Column> scanColumns(Table table, Name qualifier, boolean narrowed, LeafNode node) {
        return environment.defineStored(
                narrowed ? listed(table, node) : table.columns(), qualifier, node.declaredColumns());
    }

    private static List<TableColumn> listed(Table table, LeafNode scan) {
        Set<Name> listed = new HashSet<>();
        return Lists.map(scan.declaredColumns(), column -> {
            TableColumn stored = table.column(column.name());
            if (stored == null || !listed.add(stored.name())) {
                String problem = stored == null ? " has no column " : " lists twice its column ";
                throw new BindingException(table.name() + problem + column.name(), scan.location());
            }
            return stored;
        });
    }

    static void refuseNarrowing(LeafNode node) {
        if (node instanceof RelationNode relation && relation.isNarrowed()) {
            throw new BindingException("only a table takes a list of columns; use π", node.location());
        }
    }

    RelNode call(RelationFunctionCall node) {
        Declaration declaration = environment.symbols.resolve(new RelationName(null, node.name()), node.location());
        if (!(declaration instanceof TableFunction function)) {
            throw new BindingException(node.name() + " is not a table function", node.location());
        }
        if (function.parameters().size() != node.expressions().size()) {
            throw new BindingException(
                    node.name() + " takes " + function.parameters().size() + " argument(s), not "
                            + node.expressions().size(),
                    node.location());
        }
        int start = environment.top();
        List<Operand> arguments = new ArrayList<>();
        for (Column parameter : function.parameters()) {
            Operand argument = expressions.bind(node.expressions().get(arguments.size()), environment.frameFrom(start));
            boolean anyNumber =
                    parameter.type().equals(Type.NUMBER) && argument.type().isNumeric();
            if (!anyNumber && !environment.coercions.fits(parameter.type(), argument)) {
                throw new BindingException(
                        "parameter " + parameter + " of " + node.name() + " is " + parameter.type() + ", not "
                                + argument.type(),
                        argument.location());
            }
            arguments.add(environment.coercions.to(parameter.type(), argument));
        }
        List<Column> parameters = environment.defineLike(function.parameters(), null, function.parameters());
        RelNode body = expand(function, function.body(), parameters, node);
        environment.discard(start);
        List<Column> columns = environment.defineLike(
                body.heading(), node.alias() == null ? node.name() : node.alias(), node.declaredColumns());
        return new RelationFunctionCall(
                node.name(), node.alias(), arguments, parameters, body, columns, node.location());
    }

    /** Binds a body that sees nothing but its parameters, which are on top of the scope. */
    private RelNode expand(Declaration declaration, RelNode body, List<Column> parameters, RelNode use) {
        if (!expanding.add(declaration.name())) {
            String cycle = expanding.stream()
                    .dropWhile(name -> !name.equals(declaration.name()))
                    .map(RelationName::toString)
                    .collect(Collectors.joining(" → "));
            throw new BindingException(
                    "the definition of " + declaration.name() + " is cyclic: " + cycle + " → " + declaration.name(),
                    use.location());
        }
        List<Column> around = environment.parameters;
        environment.parameters = parameters;
        int start = environment.top();
        RelNode bound = relations.bindWithin(new Scope.Frame(start - parameters.size(), start, null), body);
        environment.discard(start);
        environment.parameters = around;
        expanding.remove(declaration.name());
        return bound;
    }

    RelNode with(WithNode node) {
        return withs().with(node, expanding.size());
    }

    RelNode recursion(RecursionNode node) {
        return withs().recursion(node, expanding.size());
    }

    private @Nullable RelNode withReference(Name name, @Nullable Name alias, LeafNode node) {
        return withs == null ? null : withs.reference(name, alias, node, expanding.size());
    }

    private WithBinder withs() {
        if (withs == null) {
            withs = new WithBinder(environment, relations);
        }
        return withs;
    }
}
