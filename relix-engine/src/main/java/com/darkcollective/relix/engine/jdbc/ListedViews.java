package com.darkcollective.relix.engine.jdbc;

import com.darkcollective.relix.engine.catalog.Store;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a database's views from its tables by asking its driver, so that none has to be described. */
public final class ListedViews {
    private ListedViews() {}

    public static List<Store.Entry> of(Database database) {
        return database.withLink(link -> {
            Set<List<@Nullable String>> views = new HashSet<>();
            link.attempt(() -> {
                try (ResultSet rows = link.connection()
                        .getMetaData()
                        .getTables(null, null, "%", new String[] {"VIEW", "MATERIALIZED VIEW"})) {
                    while (rows.next()) {
                        // MySQL's schemas are its driver's catalogs, and SQLite's driver has neither.
                        String schema = rows.getString("TABLE_SCHEM");
                        views.add(Arrays.asList(
                                schema == null ? rows.getString("TABLE_CAT") : schema, rows.getString("TABLE_NAME")));
                    }
                }
                return views;
            });
            List<Store.Entry> entries = new ArrayList<>(link.vendor().list(link));
            entries.removeIf(entry ->
                    !views.contains(Arrays.asList(entry.schema(), entry.name().text()))
                            && !views.contains(Arrays.asList(null, entry.name().text())));
            return entries;
        });
    }
}
