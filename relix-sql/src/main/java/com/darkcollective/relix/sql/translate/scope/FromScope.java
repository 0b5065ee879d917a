package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Scope;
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
    private record Range(@Nullable Name schema, Name name, Scope.Frame frame) {}

    /** Those of the SELECT that this FROM belongs to. They hide the columns of the queries around it. */
    public final SelectAliases aliases = new SelectAliases();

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

    private int indexed;
    private int visibleFrom;

    public FromScope(Translation translation, @Nullable FromScope outer) {
        this.translation = translation;
        this.outer = outer;
    }

    public @Nullable FromScope outer() {
        return outer;
    }

    /** Adds a relation, which may have no name. */
    public void add(@Nullable Name schema, @Nullable Name name, List<Column> columns, int at) {
        int start = scope.size();
        columns.forEach(column -> scope.push(column, name, column.name()));
        if (name == null) {
            return;
        }
        List<Range> namesakes = ranges.computeIfAbsent(name.folded(), key -> new ArrayList<>(1));
        for (Range other : namesakes) {
            if (translation.semantics.refersTo(name, other.name())
                    && (schema == null || other.schema() == null || schema.matches(other.schema()))) {
                throw translation.error("two tables in FROM are named " + name + "; give one an alias", at);
            }
        }
        namesakes.add(new Range(schema, name, new Scope.Frame(start, scope.size(), null)));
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
                return level.between(range.frame().start(), range.frame().end());
            }
        }
        throw unknownTable(table, at);
    }

    /** The column of this FROM that a bare name means between two marks, or null. */
    public @Nullable Column find(Expr.Reference reference, int start, int end) {
        return only(reference, null, new Scope.Frame(start, end, null));
    }

    /** The column of this FROM that a reference means, or null. */
    public @Nullable Column findLocal(Expr.Reference reference) {
        RelationName table = reference.table();
        if (table == null) {
            return find(reference, visibleFrom, scope.size());
        }
        Range range = range(table, reference.at());
        Column column = range == null ? null : only(reference, range.name(), range.frame());
        if (range != null && column == null) {
            throw unknownColumn(
                    reference, between(range.frame().start(), range.frame().end()));
        }
        return column;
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
        for (FromScope level = this; level != null && table == null; level = level.outer) {
            Range range = level.range(new RelationName(null, reference.name()), reference.at());
            if (range != null && range.frame().start() < range.frame().end()) {
                Column first = level.scope.column(range.frame().start());
                if (level.scalars.contains(first)) {
                    return first;
                }
            }
        }
        throw table == null
                ? unknownColumn(reference, between(visibleFrom, scope.size()))
                : unknownTable(table, reference.at());
    }

    private @Nullable Column only(Expr.Reference reference, @Nullable Name qualifier, Scope.Frame frame) {
        Column found = null;
        for (int position : candidates(qualifier, reference.name(), frame)) {
            Column column = scope.column(position);
            if (translation.semantics.refersTo(reference.name(), scope.name(position))) {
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
                "unknown column " + written(reference) + Hints.near(reference.name(), Lists.map(known, Column::name)),
                reference.at());
    }

    private BindingException unknownTable(RelationName table, int at) {
        List<Range> all = ranges.values().stream().flatMap(List::stream).toList();
        if (all.stream()
                .anyMatch(range ->
                        range.frame().start() < visibleFrom && table.name().matches(range.name()))) {
            return translation.error(
                    table + " is not part of this join, so its ON cannot read it; JOIN binds tighter than a comma", at);
        }
        String hint = table.schema() == null ? Hints.near(table.name(), Lists.map(all, Range::name)) : "";
        return translation.error("no table in scope is named " + table + hint, at);
    }

    private static String written(Expr.Reference reference) {
        return (reference.table() == null ? "" : reference.table() + ".") + reference.name();
    }
}
