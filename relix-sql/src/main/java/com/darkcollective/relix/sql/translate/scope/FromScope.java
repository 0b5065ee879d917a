package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one FROM clause, in the order written, and the names by which expressions reach their columns. The
 * condition of a join sees only the tables of that join, which are always the latest to have been added. A name that
 * is not found is sought in the queries around this one.
 */
public final class FromScope {
    /** One occurrence of a relation. Only one with no alias has a schema to be named by. */
    private record Range(@Nullable Name schema, Name name, Scope.Frame frame, RowSource source) {}

    /** Those of the SELECT that this FROM belongs to. They hide the columns of the queries around it. */
    public final SelectAliases aliases = new SelectAliases();

    public final OuterAggregates aggregates;

    private final Translation translation;
    private final @Nullable FromScope outer;
    private final Scope scope = new Scope();
    private final Map<String, List<Range>> ranges = new LinkedHashMap<>();

    /** The columns that USING has merged into others, and which only a qualified name still reaches. */
    private final Set<Column> merged = new HashSet<>();

    /** The positions of each folded name, once there is a merge. Merged ones drop out, so a chain of USING is linear. */
    private final Map<String, NavigableSet<Integer>> unmerged = new HashMap<>();

    /** The columns of the functions that give no row, but a plain value. */
    private final List<Column> scalars = new ArrayList<>(0);

    /** The tables that are in no join, whose system columns a bare name reaches. */
    private final List<Range> unjoined = new ArrayList<>(1);

    /** What each merged column that is not simply one of its pair is computed as. */
    private final Map<Column, Operand> mergedValues = new HashMap<>(0);

    private int indexed;

    /** The tables before this are outside the aliased join being read, which hides its own tables' names from them. */
    private int namedFrom;

    private int visibleFrom;

    public FromScope(Translation translation, @Nullable FromScope outer) {
        this.translation = translation;
        this.outer = outer;
        this.aggregates = new OuterAggregates(translation, outer == null ? null : outer.aggregates);
    }

    public @Nullable FromScope outer() {
        return outer;
    }

    /** Adds a relation, which may have no name. */
    public void add(@Nullable Name schema, @Nullable Name name, List<Column> columns, int at) {
        add(schema, name, columns, new RowSource(at, null, Map.of()), true);
    }

    public void add(
            @Nullable Name schema, @Nullable Name name, List<Column> columns, RowSource source, boolean joined) {
        int start = scope.size();
        columns.forEach(column -> scope.push(column, name, column.name()));
        if (name == null) {
            return;
        }
        List<Range> namesakes = ranges.computeIfAbsent(name.folded(), key -> new ArrayList<>(1));
        for (Range other : namesakes) {
            if (other.frame().start() >= namedFrom
                    && translation.semantics.refersTo(name, other.name())
                    && (schema == null || other.schema() == null || schema.matches(other.schema()))) {
                throw translation.error("two tables in FROM are named " + name + "; give one an alias", source.at());
            }
        }
        Range range = new Range(schema, name, new Scope.Frame(start, scope.size(), null), source);
        namesakes.add(range);
        if (!joined && source.relation() instanceof Table) {
            unjoined.add(range);
        }
    }

    /** Reads the tables of an aliased join, whose names may repeat those outside it. */
    public <T> T apart(Supplier<T> work) {
        int before = namedFrom;
        namedFrom = scope.size();
        T result = work.get();
        namedFrom = before;
        return result;
    }

    public void computes(Column merged, Operand value) {
        mergedValues.put(merged, value);
    }

    /** What a merged column is computed as, or null for any other column. */
    public @Nullable Operand valueOf(Column column) {
        return mergedValues.get(column);
    }

    /** Has a bare name reach {@code survivor}, which is one of the two or a new column, instead of both. */
    public void merge(Column left, Column right, Column survivor) {
        merged.add(left);
        merged.add(right);
        if (!merged.remove(survivor)) {
            scope.push(survivor, null, survivor.name());
        }
    }

    /** Has the name of a function in FROM stand for its one column. */
    public void noteScalar(Column column) {
        scalars.add(column);
    }

    public boolean isMerged(Column column) {
        return merged.contains(column);
    }

    /** Marks the place of the next table to be added. */
    public int mark() {
        return scope.size();
    }

    /** Forgets the tables since a mark. */
    public void forget(int mark) {
        for (; indexed > mark; indexed--) {
            positionsOf(scope.name(indexed - 1)).remove(indexed - 1);
        }
        scope.truncate(mark);
        ranges.values()
                .forEach(namesakes -> namesakes.removeIf(range -> range.frame().start() >= mark));
    }

    /** Hides the tables before a mark while some work is done. */
    public <T> T since(int mark, Supplier<T> work) {
        int before = visibleFrom;
        visibleFrom = mark;
        T result = work.get();
        visibleFrom = before;
        return result;
    }

    /** The columns of {@code table.*}. */
    public List<Column> columns(RelationName table, int at) {
        for (FromScope level = this; level != null; level = level.outer) {
            Range range = level.range(table, at);
            if (range != null) {
                range.source().requireKnownColumns(translation, at);
                return level.columnsOf(range);
            }
        }
        throw unknownTable(table, at);
    }

    /** Refuses a {@code *} whose columns depend on the server's version. */
    public void requireKnownColumns(int at) {
        ranges.values().forEach(all -> all.forEach(range -> range.source().requireKnownColumns(translation, at)));
    }

    /** The whole row of a table, or null if none in scope has that name. */
    public @Nullable Column row(RelationName table, int at) {
        for (FromScope level = this; level != null; level = level.outer) {
            Range range = level.range(table, at);
            if (range != null) {
                range.source().requireKnownColumns(translation, at);
                List<Column> columns = level.columnsOf(range);
                return columns.size() == 1 && level.scalars.contains(columns.get(0))
                        ? columns.get(0)
                        : implicit(range, ImplicitColumns.ROW, range.source().rowType(columns, translation));
            }
        }
        return null;
    }

    /** Whether a bare name is that of a table, and of no column. */
    public boolean namesARow(Expr.Reference reference) {
        boolean table = false;
        for (FromScope level = this; level != null && reference.table() == null; level = level.outer) {
            if (level.findLocal(reference) != null) {
                return false;
            }
            table |= level.range(new RelationName(null, reference.name()), reference.at()) != null;
        }
        return table && translation.implicitColumns != null;
    }

    /** Until the item has been given the column, any of its type will do. */
    private @Nullable Column implicit(Range range, Name name, Type type) {
        ImplicitColumns wanted = translation.implicitColumns;
        Column given = range.source().implicit().get(name);
        if (given != null || wanted == null || wanted.isSettledOn(range.source().at(), name)) {
            return given;
        }
        wanted.add(range.source().at(), name);
        return translation.columns.create(range.name(), name, type);
    }

    private @Nullable Column systemColumn(Range range, Expr.Reference reference) {
        TableColumn column = range.source().relation() instanceof Table table && table.positionOf(reference.name()) < 0
                ? table.column(reference.name())
                : null;
        return column == null ? null : implicit(range, column.name(), column.type());
    }

    private @Nullable Column systemColumn(Expr.Reference reference) {
        Column found = null;
        for (Range range : unjoined) {
            Column column = range.frame().start() < visibleFrom ? null : systemColumn(range, reference);
            if (column != null && found != null) {
                throw translation.error(reference.name() + " is ambiguous: every table has one", reference.at());
            }
            found = column == null ? found : column;
        }
        return found;
    }

    private List<Column> columnsOf(Range range) {
        return between(range.frame().start(), range.frame().end());
    }

    /** The column of this FROM that a bare name means between two marks, or null. */
    public @Nullable Column find(Expr.Reference reference, int start, int end) {
        return only(reference, null, new Scope.Frame(start, end, null));
    }

    /** The column of this FROM that a reference means, or null. */
    public @Nullable Column findLocal(Expr.Reference reference) {
        RelationName table = reference.table();
        if (table == null) {
            Column column = find(reference, visibleFrom, scope.size());
            return column != null ? column : systemColumn(reference);
        }
        Range range = range(table, reference.at());
        Column column = range == null ? null : only(reference, range.name(), range.frame());
        if (range == null || column != null) {
            return column;
        }
        Column system = systemColumn(range, reference);
        if (system == null) {
            throw unknownColumn(reference, columnsOf(range));
        }
        return system;
    }

    public Column resolve(Expr.Reference reference) {
        for (FromScope level = this; level != null; level = level.outer) {
            Column column = level.findLocal(reference);
            if (column != null) {
                return column;
            }
            if (level.aliases.find(reference) != null) {
                throw translation.unsupported("using the alias " + reference.name() + " in a subquery", reference.at());
            }
        }
        RelationName table = reference.table();
        Column row = table == null ? row(new RelationName(null, reference.name()), reference.at()) : null;
        if (row != null) {
            return row;
        }
        throw table == null
                ? unknownColumn(reference, between(visibleFrom, scope.size()))
                : unknownTable(table, reference.at());
    }

    private @Nullable Column only(Expr.Reference reference, @Nullable Name qualifier, Scope.Frame frame) {
        Column found = null;
        for (int position : candidates(qualifier, reference.name(), frame)) {
            Column column = scope.column(position);
            if (column != found && translation.semantics.refersTo(reference.name(), scope.name(position))) {
                if (found != null) {
                    throw translation.error(
                            written(reference) + " is ambiguous: it fits " + found + " and " + column, reference.at());
                }
                found = column;
            }
        }
        return found;
    }

    private Collection<Integer> candidates(@Nullable Name qualifier, Name name, Scope.Frame frame) {
        if (qualifier != null || merged.isEmpty()) {
            // For a quoted name, find would settle a choice that is the dialect's to make.
            int position = name.isQuoted() ? Scope.AMBIGUOUS : scope.find(qualifier, name, frame);
            return switch (position) {
                case Scope.MISSING -> List.of();
                case Scope.AMBIGUOUS -> scope.findAll(qualifier, name, frame);
                default -> List.of(position);
            };
        }
        for (; indexed < scope.size(); indexed++) {
            positionsOf(scope.name(indexed)).add(indexed);
        }
        Set<Integer> positions = positionsOf(name).subSet(frame.start(), frame.end());
        positions.removeIf(position -> merged.contains(scope.column(position)));
        return positions;
    }

    private NavigableSet<Integer> positionsOf(Name name) {
        return unmerged.computeIfAbsent(name.folded(), key -> new TreeSet<>());
    }

    private List<Column> between(int start, int end) {
        return IntStream.range(start, end).mapToObj(scope::column).toList();
    }

    private @Nullable Range range(RelationName table, int at) {
        Name schema = table.schema();
        Range found = null;
        for (Range range : ranges.getOrDefault(table.name().folded(), List.of())) {
            if (range.frame().start() >= visibleFrom
                    && translation.semantics.refersTo(table.name(), range.name())
                    && (schema == null || translation.semantics.refersTo(schema, range.schema()))) {
                if (found != null) {
                    throw translation.error("two tables in FROM are named " + table + "; give the schema", at);
                }
                found = range;
            }
        }
        return found;
    }

    private BindingException unknownColumn(Expr.Reference reference, List<Column> known) {
        return translation.error(
                "unknown column " + written(reference)
                        + NameHints.near(reference.name(), Lists.map(known, Column::name)),
                reference.at());
    }

    public BindingException unknownTable(RelationName table, int at) {
        List<Range> all = ranges.values().stream().flatMap(List::stream).toList();
        if (all.stream()
                .anyMatch(range ->
                        range.frame().start() < visibleFrom && table.name().matches(range.name()))) {
            return translation.error(
                    table + " is not part of this join, so its ON cannot read it; JOIN binds tighter than a comma", at);
        }
        String hint = table.schema() == null ? NameHints.near(table.name(), Lists.map(all, Range::name)) : "";
        return translation.error("no table in scope is named " + table + hint, at);
    }

    private static String written(Expr.Reference reference) {
        return (reference.table() == null ? "" : reference.table() + ".") + reference.name();
    }
}
