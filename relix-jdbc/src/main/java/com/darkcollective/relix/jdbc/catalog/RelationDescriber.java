package com.darkcollective.relix.jdbc.catalog;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.catalog.StoredView;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.jdbc.Link;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes a relation, between two stamps that must agree. */
record RelationDescriber(LiveCatalog catalog, Database database, Link link, Transaction transaction) {
    private static final String FOUND = """
            SELECT nspname, relname, pg_table_is_visible(c.oid), has_table_privilege(c.oid, 'SELECT'), relkind = 'p'
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE c.oid = to_regclass(?) AND relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname NOT IN ('pg_catalog', 'information_schema')""";

    /** What a relation reads, with the heirs of those and all their parents. The last column says which need a stamp: a mere partition, of which there may be thousands, does not. */
    private static final String RELATED = """
            WITH RECURSIVE reached AS (
              SELECT to_regclass(?)::oid AS oid
              UNION SELECT refobjid FROM reached JOIN pg_rewrite r ON ev_class = reached.oid
                JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refclassid = 'pg_class'::regclass),
            heirs AS (SELECT oid FROM reached UNION SELECT inhrelid FROM heirs JOIN pg_inherits ON inhparent = oid),
            kin AS (SELECT oid FROM heirs UNION SELECT inhparent FROM kin JOIN pg_inherits ON inhrelid = oid)
            SELECT nspname, relname, pg_table_is_visible(c.oid), c.oid, c.oid IN (TABLE reached) OR NOT relispartition OR relkind = 'p'
            FROM kin JOIN pg_class c USING (oid) JOIN pg_namespace n ON n.oid = relnamespace ORDER BY c.oid""";

    /** Null if the quoted name finds no table or view of a user's. */
    @Nullable
    RelationDescription describe(String quoted, String session) throws SQLException {
        link.connection();
        transaction.run("SET LOCAL jit = off; SET LOCAL lock_timeout = "
                + catalog.lockTimeout().toMillis());
        if (link.lookUp(FOUND, quoted).isEmpty()) {
            return null;
        }
        // The lock keeps a key from coming and going between the stamps. The statement fails for a view that
        // locks rows, or whose owner may no longer read its tables.
        transaction.run("SELECT FROM " + quoted + " LIMIT 0");
        List<List<String>> related = link.lookUp(RELATED, quoted);
        List<String> stamped = new ArrayList<>(List.of(quoted));
        if (related.size() > 1) {
            related.stream().filter(row -> isTrue(row.get(4))).forEach(row -> stamped.add(row.get(3)));
        }
        Stamps before = catalog.stamps(transaction, stamped);
        List<List<String>> found = link.lookUp(FOUND, quoted);
        if (found.isEmpty() || !before.session().stamp().equals(session)) {
            throw new CatalogChanged();
        }
        Store.Entry entry = entry(found.get(0));
        StoredTable stored = database.describe(entry, nameOf(entry));
        boolean isSame = related.equals(link.lookUp(RELATED, quoted));
        if (!isSame
                || !before.isCurrent()
                || !catalog.stamps(transaction, stamped).confirms(before.relations())) {
            throw new CatalogChanged();
        }
        StoredView view = stored.view();
        List<Store.Entry> reads = view == null ? List.of() : Objects.requireNonNull(view.reads());
        return new RelationDescription(
                distrustingForeignKeys(stored.table()),
                new RelationName(Name.quoted(found.get(0).get(0)), entry.name()),
                view,
                Lists.map(Lists.concat(reads, Lists.map(related, RelationDescriber::entry)), RelationDescriber::nameOf),
                isTrue(found.get(0).get(4)),
                isTrue(found.get(0).get(3)) && !stored.table().hasRowSecurity(),
                before.relations());
    }

    /** Rows that were written with triggers off, as by a restore or a replica, break a foreign key and leave no trace. */
    private static Table distrustingForeignKeys(Table table) {
        return table.withForeignKeys(Lists.map(table.foreignKeys(), key -> key.withEnforced(false)));
    }

    private static Store.Entry entry(List<String> row) {
        return new Store.Entry(row.get(0), Name.quoted(row.get(1)), isTrue(row.get(2)));
    }

    private static RelationName nameOf(Store.Entry entry) {
        String schema = entry.schema();
        return new RelationName(
                entry.isDefault() || schema == null ? null : Name.quoted(schema),
                Name.quoted(entry.name().text()));
    }

    private static boolean isTrue(String text) {
        return text.startsWith("t");
    }
}
