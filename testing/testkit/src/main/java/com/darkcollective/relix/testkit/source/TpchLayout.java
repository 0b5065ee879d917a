package com.darkcollective.relix.testkit.source;

import java.util.List;
import java.util.Locale;

/** How large the tables of TPC-H are, and where each is. */
public record TpchLayout(
        double scale, List<String> inServer, List<String> inDuckDb, List<String> inSqlite, List<String> inParquet) {
    /** Three of the four large tables are together. */
    public static final TpchLayout KIND = new TpchLayout(
            0.01,
            List.of("lineitem", "partsupp", "customer"),
            List.of("orders", "supplier"),
            List.of("nation", "region"),
            List.of("part"));

    /** No table is with one that it refers to. */
    public static final TpchLayout SCATTERED = new TpchLayout(
            0.1,
            List.of("lineitem", "nation"),
            List.of("orders", "partsupp"),
            List.of("customer", "part"),
            List.of("supplier", "region"));

    public static TpchLayout named(String name) {
        return switch (name) {
            case "kind" -> KIND;
            case "scattered" -> SCATTERED;
            default -> throw new IllegalArgumentException("no layout is called " + name);
        };
    }

    public TpchLayout atScale(double other) {
        return new TpchLayout(other, inServer, inDuckDb, inSqlite, inParquet);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "scale %s; PostgreSQL: %s; DuckDB: %s; SQLite: %s; Parquet: %s",
                scale,
                String.join(", ", inServer),
                String.join(", ", inDuckDb),
                String.join(", ", inSqlite),
                String.join(", ", inParquet));
    }
}
