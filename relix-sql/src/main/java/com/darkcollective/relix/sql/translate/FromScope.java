package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.Scope;
import com.darkcollective.relix.sql.syntax.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one FROM clause, in the order written, and the names by which expressions reach their columns. The
 * condition of a join sees only the tables of that join, which are always the latest to have been added.
 */
final class FromScope {
    /** One occurrence of a table. Only one with no alias has a schema to be named by. */
    private record Range(@Nullable Name schema, Name name, List<Column> columns, Scope.Frame frame) {}

    private final Translation translation;
    private final Scope scope = new Scope();
    private final Map<String, List<Range>> ranges = new LinkedHashMap<>();
    private int visibleFrom;

    FromScope(Translation translation) {
        this.translation = translation;
    }

    void add(@Nullable Name schema, Name name, List<Column> columns, int at) {
        if (find(name) != null) {
            throw translation.error("two tables in FROM are named " + name + "; give one an alias", at);
        }
        int start = scope.size();
        columns.forEach(scope::push);
        ranges.computeIfAbsent(name.folded(), key -> new ArrayList<>(1))
                .add(new Range(schema, name, columns, new Scope.Frame(start, scope.size(), null)));
    }

    /** Marks the place of the next table to be added. */
    int mark() {
        return scope.size();
    }

    /** Hides the tables before a mark while some work is done. */
    <T> T since(int mark, Supplier<T> work) {
        visibleFrom = mark;
        T result = work.get();
        visibleFrom = 0;
        return result;
    }

    /** The columns of a table, or with null, of all the tables. */
    List<Column> columns(@Nullable RelationName table, int at) {
        if (table != null) {
            return range(table, at).columns();
        }
        List<Column> all = new ArrayList<>();
        for (int i = visibleFrom; i < scope.size(); i++) {
            all.add(scope.column(i));
        }
        return all;
    }

    boolean hasColumn(Name name) {
        return !fitting(null, name).isEmpty();
    }

    Column resolve(Expr.Reference reference) {
        RelationName table = reference.table();
        List<Column> found = fitting(table == null ? null : range(table, reference.at()), reference.name());
        if (found.size() == 1) {
            return found.get(0);
        }
        String written = (table == null ? "" : table + ".") + reference.name();
        if (found.isEmpty()) {
            String hint = Hints.near(reference.name(), Lists.map(columns(table, reference.at()), Column::name));
            throw translation.error("unknown column " + written + hint, reference.at());
        }
        throw translation.error(
                written + " is ambiguous: it fits " + found.get(0) + " and " + found.get(1), reference.at());
    }

    private List<Column> fitting(@Nullable Range range, Name name) {
        List<Integer> positions = range == null
                ? scope.findAll(null, name, new Scope.Frame(visibleFrom, scope.size(), null))
                : scope.findAll(range.name(), name, range.frame());
        List<Column> found = new ArrayList<>(positions.size());
        for (int position : positions) {
            if (translation.semantics.refersTo(name, scope.name(position))) {
                found.add(scope.column(position));
            }
        }
        return found;
    }

    private Range range(RelationName table, int at) {
        Range range = find(table.name());
        if (range == null) {
            List<Name> known = ranges.values().stream()
                    .flatMap(List::stream)
                    .map(Range::name)
                    .toList();
            throw translation.error("no table in scope is named " + table.name() + Hints.near(table.name(), known), at);
        }
        Name schema = table.schema();
        if (schema != null && !translation.semantics.refersTo(schema, range.schema())) {
            throw translation.error("no table in scope is named " + table, at);
        }
        if (range.frame().start() < visibleFrom) {
            throw translation.error(
                    table + " is not part of this join, so its ON cannot read it; JOIN binds tighter than a comma", at);
        }
        return range;
    }

    private @Nullable Range find(Name name) {
        for (Range range : ranges.getOrDefault(name.folded(), List.of())) {
            if (translation.semantics.refersTo(name, range.name())) {
                return range;
            }
        }
        return null;
    }
}
