package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.RowLock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table or a query in a FROM. Its alias is settled when it is printed, and is the wanted one unless that clashes. */
public final class Source implements From {
    @Nullable
    RelationName table;

    @Nullable
    Query query;

    @Nullable
    Fragment function;

    final List<Name> columnNames;
    Name wantedAlias;
    String alias = "";
    boolean readBySubquery;
    int derivations;
    int subqueries;
    boolean only;

    @Nullable
    Fragment sample;

    private @Nullable RowLock lock;

    private final int level;
    private final List<Fragment> columns;
    private List<Fragment> merged = List.of();
    private @Nullable Set<Name> texts;
    private boolean discards;
    private boolean fenced;
    private boolean stored;

    /** {@code inlined} is the query that an engine may merge into the one that reads this. */
    private Source(
            @Nullable RelationName table,
            @Nullable Query query,
            @Nullable Query inlined,
            Name wantedAlias,
            List<Name> columnNames,
            int level) {
        this.table = table;
        this.query = query;
        this.wantedAlias = wantedAlias;
        this.columnNames = columnNames;
        this.level = level;
        this.columns = Lists.map(columnNames, name -> Fragment.column(this, name));
        if (inlined != null) {
            inherit(inlined);
        }
    }

    public static Source table(RelationName table, Name alias, List<Name> columns, int level) {
        Source source = new Source(table, null, null, alias, columns, level);
        source.stored = true;
        return source;
    }

    public static Source derived(Query query, Name alias, List<Name> columns, int level) {
        return new Source(null, query, query, alias, columns, level);
    }

    /** A call in FROM, with all that comes before its alias. */
    public static Source function(Fragment call, Name alias, List<Name> columns, int level) {
        Source source = new Source(null, null, null, alias, columns, level);
        source.function = call;
        return source;
    }

    /** A query with set-returning calls. No engine merges it, but a filter moved into it may meet a row that gives none. */
    public static Source expanded(Query query, Name alias, List<Name> columns, int level) {
        Source source = new Source(null, query, null, alias, columns, level);
        source.discards = true;
        return source;
    }

    /** A read of a WITH query. An {@code opaque} one is never merged into its reader. */
    public static Source named(Query.Named named, boolean opaque, Name alias, int level) {
        Query inlined = opaque ? null : named.query();
        return new Source(new RelationName(null, named.name()), null, inlined, alias, named.columns(), level);
    }

    /** Nothing is merged with a query that has a limit. */
    private void inherit(Query inlined) {
        if (inlined instanceof Query.With with) {
            inherit(with.body());
        } else if (inlined instanceof Query.Compound compound && compound.limit() == null) {
            discards |= !compound.operator().startsWith("UNION");
            compound.branches().forEach(this::inherit);
        } else if (inlined instanceof Query.Select select && select.limit() == null) {
            merged = select.items();
            From from = select.from();
            discards |= select.where() != null || select.having() != null || (from != null && from.discards());
            for (int i = 0; i < columns.size(); i++) {
                Fragment item = select.items().get(i);
                if (item.source() == null || item.has(Fragment.Trait.INLINED)) {
                    Fragment column = columns.get(i).with(Fragment.Trait.INLINED);
                    columns.set(i, item.has(Fragment.Trait.MAY_FAIL) ? column.with(Fragment.Trait.MAY_FAIL) : column);
                }
            }
        }
    }

    @Override
    public boolean discards() {
        return discards;
    }

    /** The column that an engine may put in a plain column's place, as it merges the derived tables between them. */
    public static Fragment origin(Fragment value) {
        Source source = value.source();
        if (source == null || source.fenced || source.merged.isEmpty()) {
            return value;
        }
        Fragment item = source.merged.get(source.columnNames.indexOf(value.columnName()));
        return item.source() == null ? value : origin(item);
    }

    /** The table of the database that this reads directly, or null. */
    public @Nullable RelationName storedTable() {
        return stored ? table : null;
    }

    /** Says how a table is read. {@code tableSample} is the whole clause. */
    public void scanning(boolean withoutHeirs, @Nullable Fragment tableSample, @Nullable RowLock rowLock) {
        only = withoutHeirs;
        sample = tableSample;
        lock = rowLock;
    }

    /** The lock that some clause must take on this table. */
    public @Nullable RowLock lock() {
        return lock;
    }

    public boolean isFenced() {
        return fenced;
    }

    /** Makes this a fenced derived table. {@code fence} is given a SELECT of the same rows, which has no limit. */
    public void fence(Function<Query.Select, Query> fence) {
        if (fenced) {
            return;
        }
        query = fence.apply(query instanceof Query.Select select && select.limit() == null ? select : selectAll());
        table = null;
        function = null;
        scanning(false, null, null);
        discards = false;
        fenced = true;
    }

    /** A SELECT of all the columns of a copy of this. */
    public Query.Select selectAll() {
        Source copy = new Source(table, query, null, wantedAlias, columnNames, level);
        copy.function = function;
        copy.stored = stored;
        copy.scanning(only, sample, lock);
        return new Query.Select(copy.columns, copy);
    }

    public @Nullable Query query() {
        return query;
    }

    public List<Name> columnNames() {
        return columnNames;
    }

    public List<Fragment> columns() {
        return columns;
    }

    /** How many subqueries and laterals enclose this. */
    public int level() {
        return level;
    }

    public void rename(Name wanted) {
        wantedAlias = wanted;
    }

    /** Notes that a subquery reads this, so no item in a subquery may hide its alias. */
    public void readBySubquery() {
        readBySubquery = true;
    }

    /** Notes that one of its columns is stored as text, and so has a collation. */
    public void holdsText(Fragment column) {
        if (texts == null) {
            texts = new HashSet<>();
        }
        texts.add(column.columnName());
    }

    boolean isText(Name column) {
        return texts != null && texts.contains(column);
    }
}
