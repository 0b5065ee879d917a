package com.darkcollective.relix.conformance.federation;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.testkit.source.Folders;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Tables dealt at random to the kinds of source. One time in four they all go to the same one. */
final class Spread implements AutoCloseable {
    enum Place {
        SERVER,
        DUCK,
        LITE,
        PARQUET,
        CONNECTOR,
        INLINE,
        MYSQL,
        MARIADB;

        static final List<Place> WITHOUT_MYSQL = List.of(SERVER, DUCK, LITE, PARQUET, CONNECTOR, INLINE);
    }

    private final Path folder;
    private final String postgres;
    private final Map<Place, List<Table>> places = new EnumMap<>(Place.class);
    private final Federation federation;

    /** {@code postgres} is the URL of a database to overwrite. If it is null, a DuckDB file stands in. */
    Spread(SymbolTable tables, long seed, Path parent, String postgres) throws IOException {
        this(tables, seed, parent, postgres, Place.WITHOUT_MYSQL);
    }

    Spread(SymbolTable tables, long seed, Path parent, String postgres, List<Place> choices) throws IOException {
        this.folder = Files.createTempDirectory(parent, "spread");
        this.postgres = postgres;
        SplittableRandom random = new SplittableRandom(seed);
        Supplier<Place> any = () -> choices.get(random.nextInt(choices.size()));
        Place common = random.nextInt(4) == 0 ? any.get() : null;
        for (Declaration declaration : tables.declarations()) {
            if (declaration instanceof Table table) {
                places.computeIfAbsent(common == null ? any.get() : common, place -> new ArrayList<>())
                        .add(table);
            }
        }
        this.federation = Federation.of(
                places.keySet().stream().flatMap(place -> store(place).stream()).toList());
    }

    Federation federation() {
        return federation;
    }

    /** The tables as their sources describe them. */
    SymbolTable symbols() {
        return federation.symbols().with(places.getOrDefault(Place.INLINE, List.of()));
    }

    private List<Source> store(Place place) {
        return switch (place) {
            case SERVER ->
                postgres == null
                        ? database(place, SqlDialect.DUCKDB, "jdbc:duckdb:" + folder.resolve("large.duckdb"))
                        : database(
                                place,
                                SqlDialect.POSTGRESQL,
                                postgres,
                                "DROP SCHEMA public CASCADE",
                                "CREATE SCHEMA public");
            case DUCK -> database(place, SqlDialect.DUCKDB, "jdbc:duckdb:" + folder.resolve("small.duckdb"));
            case LITE ->
                database(
                        place,
                        SqlDialect.SQLITE,
                        "jdbc:sqlite:" + folder.resolve("small.sqlite"),
                        "PRAGMA synchronous = OFF");
            case MYSQL, MARIADB ->
                database(
                        place,
                        SqlDialect.MYSQL,
                        MySqlServer.valueOf(place.name()).newDatabase(),
                        "SET time_zone = '+00:00', sql_mode = 'NO_BACKSLASH_ESCAPES,TRADITIONAL'");
            case PARQUET -> parquet(places.get(place));
            case CONNECTOR ->
                List.of(Source.connector(
                        "api",
                        () -> places.get(place).stream()
                                .collect(Collectors.toMap(
                                        table -> table.name().name().text(), ListedTable::new))));
            case INLINE -> List.of();
        };
    }

    private List<Source> database(Place place, SqlDialect dialect, String url, String... setUp) {
        try (JdbcEngine engine = new JdbcEngine(dialect, url, setUp)) {
            places.get(place).forEach(engine::createInFull);
        }
        return List.of(Source.jdbc(place.name().toLowerCase(Locale.ROOT), url));
    }

    private List<Source> parquet(List<Table> tables) {
        List<Source> files = new ArrayList<>();
        try (JdbcEngine engine = Engines.newDuckDb()) {
            for (Table table : tables) {
                String name = table.name().name().text();
                Path file = folder.resolve(name + ".parquet");
                engine.createInFull(table);
                engine.execute("COPY " + name + " TO '" + file.toString().replace("'", "''") + "'");
                files.add(Source.files(name, file));
            }
        }
        return files;
    }

    @Override
    public void close() {
        federation.close();
        Folders.delete(folder);
    }

    @Override
    public String toString() {
        return places.entrySet().stream()
                .map(entry -> entry.getKey() + ": "
                        + entry.getValue().stream().map(Table::name).toList())
                .collect(Collectors.joining(", "));
    }
}
