package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or a query in a FROM. Its alias is settled when it is printed, and is the wanted one unless that clashes. */
public final class Source implements From {
    final @Nullable RelationName table;
    final @Nullable Query query;
    final List<Name> columnNames;
    Name wantedAlias;
    String alias = "";
    boolean readBySubquery;

    private final int level;
    private final List<Fragment> columns;

    private Source(
            @Nullable RelationName table, @Nullable Query query, Name wantedAlias, List<Name> columnNames, int level) {
        this.table = table;
        this.query = query;
        this.wantedAlias = wantedAlias;
        this.columnNames = columnNames;
        this.level = level;
        this.columns = Lists.map(columnNames, name -> Fragment.column(this, name));
    }

    public static Source table(RelationName table, Name alias, List<Name> columns, int level) {
        return new Source(table, null, alias, columns, level);
    }

    public static Source derived(Query query, Name alias, List<Name> columns, int level) {
        return new Source(null, query, alias, columns, level);
    }

    public @Nullable Query query() {
        return query;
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
}
