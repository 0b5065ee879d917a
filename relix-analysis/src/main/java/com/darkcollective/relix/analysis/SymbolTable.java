package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.binding.RowFilter;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.FunctionLibrary;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables, views, table functions and functions that a query can name. Immutable. */
public final class SymbolTable {
    private static final SymbolTable EMPTY =
            new SymbolTable(Namespace.EMPTY, FunctionLibrary.standard(), List.of(), Routines.NONE, false, null);

    private final Namespace names;
    private final FunctionLibrary functions;
    private final List<RowFilter> rowFilters;
    private final Routines routines;
    private final boolean keepsViews;
    private final @Nullable Measures measures;

    private SymbolTable(
            Namespace names,
            FunctionLibrary functions,
            List<RowFilter> rowFilters,
            Routines routines,
            boolean keepsViews,
            @Nullable Measures measures) {
        this.measures = measures;
        this.keepsViews = keepsViews;
        this.routines = routines;
        this.rowFilters = rowFilters;
        this.names = names;
        this.functions = functions;
    }

    /** The built-in functions, and nothing else. */
    public static SymbolTable empty() {
        return EMPTY;
    }

    public static SymbolTable of(Script script) {
        return EMPTY.with(script.declarations());
    }

    public static SymbolTable of(Declaration... declarations) {
        return EMPTY.with(declarations);
    }

    /** Adds declarations. Each hides an earlier one of its name, but two of these may not share one. */
    public SymbolTable with(List<? extends Declaration> added) {
        return withNames(names.with(added, rowFilters));
    }

    /** Adds declarations, as {@link #with(List)} does. */
    public SymbolTable with(Declaration... added) {
        return with(List.of(added));
    }

    /**
     * Takes declarations away.
     *
     * @throws BindingException if there is a row filter, which must go on meaning what it meant
     */
    public SymbolTable without(List<? extends Declaration> removed) {
        if (hasRowFilters() && !removed.isEmpty()) {
            Declaration first = removed.get(0);
            throw new BindingException(
                    first.name() + " cannot be dropped or renamed while there is a row filter", first.location());
        }
        return withNames(names.without(removed));
    }

    /** Asks a function what each name stands for, in place of the declarations. It is for a reader that is changing those. */
    public SymbolTable asking(Function<RelationName, List<Declaration>> declared) {
        return withNames(names.asking(declared));
    }

    /** Looks in a catalog, in place of any earlier one, for each name that no declaration has. */
    public SymbolTable with(Catalog tables) {
        return withNames(names.in(tables));
    }

    /** Adds functions, operators and types that the engine has besides its built-in ones. SQL can then name them. */
    public SymbolTable with(Routines more) {
        return more == Routines.NONE
                ? this
                : new SymbolTable(names, functions, rowFilters, routines.with(more), keepsViews, measures);
    }

    /** Has these routines and types in place of those that were added. */
    public SymbolTable withOnly(Routines all) {
        return all == routines ? this : new SymbolTable(names, functions, rowFilters, all, keepsViews, measures);
    }

    public SymbolTable with(ScalarFunction function) {
        return new SymbolTable(names, functions.with(function), rowFilters, routines, keepsViews, measures);
    }

    public SymbolTable with(AggregateFunction function) {
        return new SymbolTable(names, functions.with(function), rowFilters, routines, keepsViews, measures);
    }

    /**
     * Hides the rows of a table for which a condition is not true, behind a security barrier, wherever a query reaches
     * the table. The condition reads the table's columns by name. It may have named parameters, such as {@code $tenant}.
     * Several on one table must all hold. The names of
     * the other relations that it reads cannot be declared again.
     *
     * @throws BindingException if there is no such table, or the condition has a numbered parameter or does not bind against it
     */
    public SymbolTable withRowFilter(RelationName table, Operand condition) {
        if (!(resolve(table, condition.location()) instanceof Table filtered)) {
            throw new BindingException(table + " is not a table", condition.location());
        }
        Table mark = filtered.withRows(filtered.rows());
        RowFilter filter = new RowFilter(mark, Predicates.of(condition));
        RelNode guarded = Binder.bind(
                        new RelationNode(table, null, condition.location()),
                        withFilters(Lists.map(plus(filter).rowFilters, RowFilter::withoutValues)))
                .plan();
        if (!Trees.parameters(guarded).isEmpty()) {
            throw new BindingException(
                    "a row filter cannot have a parameter with a number, since the query's values would fill it; give it a name",
                    condition.location());
        }
        return plus(filter.reading(guarded));
    }

    /**
     * Gives values to named parameters of the row filters, in place of any that they had. Binding then puts them into
     * each plan as constants. Text is read as the parameter's type.
     *
     * @throws RelixException if no filter has a parameter of some name, or its type cannot hold the value exactly
     */
    public SymbolTable withFilterValues(Map<String, ? extends @Nullable Object> values) {
        for (String name : values.keySet()) {
            if (!Lists.any(rowFilters, filter -> Lists.any(filter.parameters(), each -> name.equals(each.name())))) {
                throw new BindingException("no row filter has a parameter named " + name, SourceLocation.NONE);
            }
        }
        return values.isEmpty() ? this : withFilters(Lists.map(rowFilters, filter -> filter.withValues(values)));
    }

    /**
     * Lays statistics over those that the tables have, in place of any laid before. They also hold for a catalog's tables,
     * and for those that are declared later.
     */
    public SymbolTable withStatistics(Statistics statistics) {
        Measures laid = new Measures(statistics, Collections.synchronizedMap(new WeakHashMap<>()));
        List<RowFilter> filters = Lists.map(
                rowFilters, filter -> filter.withMark(statistics.laidOver(filter.mark(), nameAtHome(filter.mark()))));
        return new SymbolTable(names, functions, filters, routines, keepsViews, laid);
    }

    /** Keeps each table that it has laid statistics over, so that a name stands for the same object each time. */
    private record Measures(Statistics statistics, Map<Table, Table> laid) {
        Table of(Table table, RelationName nameAtHome) {
            Table measured = laid.computeIfAbsent(table, bare -> {
                Table with = statistics.laidOver(bare, nameAtHome);
                return with == bare ? null : with;
            });
            return measured == null ? table : measured;
        }
    }

    private SymbolTable plus(RowFilter filter) {
        return withFilters(Lists.concat(rowFilters, List.of(filter)));
    }

    private SymbolTable withNames(Namespace others) {
        return new SymbolTable(others, functions, rowFilters, routines, keepsViews, measures);
    }

    private SymbolTable withFilters(List<RowFilter> filters) {
        return new SymbolTable(names, functions, filters, routines, keepsViews, measures);
    }

    /**
     * Reads each view by its name, for a reader who may use only the view. Its keys and its NULLs are still known, but
     * nothing of its definition enters a plan. A view that reaches a table with a row filter is then refused.
     */
    public SymbolTable withViewsKept() {
        return keepingViews(true);
    }

    SymbolTable keepingViews(boolean kept) {
        return new SymbolTable(names, functions, rowFilters, routines, kept, measures);
    }

    /** Whether views are read by their names. */
    public boolean keepsViews() {
        return keepsViews;
    }

    /** Whether any table has a row filter. */
    public boolean hasRowFilters() {
        return !rowFilters.isEmpty();
    }

    List<RowFilter> rowFilters() {
        return rowFilters;
    }

    /** What {@link #with(Routines)} has added. */
    public Routines routines() {
        return routines;
    }

    /** That of its catalog, or UTC. */
    public ZoneId timeZone() {
        return names.catalog == null ? ZoneOffset.UTC : names.catalog.timeZone();
    }

    public FunctionLibrary functions() {
        return functions;
    }

    /** What has been declared, which leaves out the tables of a catalog. */
    public List<Declaration> declarations() {
        return names.declarations();
    }

    /** The tables that {@linkplain Table#materializing hold the rows of a query}: those declared, then those of the catalog. */
    public List<Table> materializedViews() {
        List<Table> views = new ArrayList<>();
        for (Declaration each : declarations()) {
            if (each instanceof Table table && table.materializedQuery() != null) {
                views.add(table);
            }
        }
        views.addAll(names.catalog == null ? List.of() : names.catalog.materializedViews());
        return Lists.map(views, view -> (Table) measured(view));
    }

    /** What holds the names of the relations of which nothing can be believed. */
    public List<Declaration> doubted() {
        return names.doubted();
    }

    /** Whether there is any relation, here or in the catalog. */
    public boolean declaresAnything() {
        return names.declaresAnything();
    }

    /** Whether anything has this name, in any schema. */
    public boolean declares(Name name) {
        return names.declares(name);
    }

    /**
     * What a name stands for. Without a schema it means what was declared without one, or else the only one so named.
     *
     * @throws BindingException if it stands for nothing, or for two things
     */
    public Declaration resolve(RelationName name, SourceLocation location) {
        return measured(names.resolve(name, location));
    }

    /** What a name stands for, or null if it stands for nothing, or for two things. */
    public @Nullable Declaration find(RelationName name) {
        Declaration found = names.find(name);
        return found == null ? null : measured(found);
    }

    private Declaration measured(Declaration relation) {
        return measures != null && relation instanceof Table table ? measures.of(table, nameAtHome(table)) : relation;
    }

    /** The name of a table or a view in its own database, which a catalog's may not be. */
    public RelationName nameAtHome(Declaration relation) {
        return names.catalog != null && relation instanceof Table table
                ? names.catalog.nameAtHome(table)
                : relation.name();
    }

    /** As {@link Catalog#definitionOf}, but null if views are kept, or if this one has a row filter of its own. */
    public @Nullable RelNode definitionOf(Table view, Planner target) {
        return names.catalog == null || keepsViews || Lists.any(rowFilters, filter -> filter.guards(view))
                ? null
                : names.catalog.definitionOf(view, target);
    }

    /** Where the names that no declaration has are looked up, or null. */
    public @Nullable Catalog catalog() {
        return names.catalog;
    }

    /** False if its catalog has the two tables in different places, so that no foreign key binds them. */
    public boolean areInOneDatabase(Table first, Table second) {
        return names.catalog == null || names.catalog.areInOneDatabase(first, second);
    }
}
