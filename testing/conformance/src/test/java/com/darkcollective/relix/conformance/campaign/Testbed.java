package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.conformance.oracle.Setup;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.RuleFiring;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.random.Dice;
import com.darkcollective.relix.testkit.source.Folders;
import com.darkcollective.relix.testkit.source.MySqlServer;
import com.darkcollective.relix.testkit.source.PostgresServer;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** One thread's engines, which hold one random database at a time: whole in each, and dealt out among sources. */
final class Testbed implements AutoCloseable {
    private enum Place {
        SERVER,
        DUCK,
        LITE,
        INLINE;

        /** Whether it has types that hold a table's values as PostgreSQL's do. */
        boolean holds(Table table) {
            return table.columns().stream().map(TableColumn::type).allMatch(type -> switch (type.kind()) {
                case CHAR -> this == SERVER || this == INLINE;
                case DECIMAL ->
                    this == LITE
                            ? type.precision() > 0 && type.precision() <= 15
                            : this != DUCK || type.precision() > 0;
                case REAL, TIMESTAMPTZ -> this != LITE;
                case DOUBLE ->
                    this != LITE
                            || table.rows().stream()
                                    .flatMap(List::stream)
                                    .noneMatch(value -> value instanceof Double number && !Double.isFinite(number));
                default -> true;
            });
        }
    }

    private final JdbcEngine oracle;
    private final JdbcEngine reversed;

    private final JdbcEngine server;
    private final JdbcEngine sqlite = new JdbcEngine(SqlDialect.SQLITE, "jdbc:sqlite::memory:");
    private final Map<Place, List<Table>> places = new EnumMap<>(Place.class);
    private final Map<MySqlServer, JdbcEngine> mySqls = new EnumMap<>(MySqlServer.class);
    private final Set<MySqlServer> loaded = EnumSet.noneOf(MySqlServer.class);
    private JdbcEngine duckDb = Engines.newDuckDb();
    private JdbcEngine duckSource = Engines.newDuckDb();
    private Federation federation = Federation.of();
    private Path folder = Files.createTempDirectory("relix-campaign");
    private List<Table> tables;
    private SymbolTable declared;
    private SymbolTable spread;
    private String zone;
    private List<RuleFiring> trace = List.of();

    Testbed(PostgresServer postgres) throws IOException {
        oracle = Engines.newPostgres(postgres.newCodePointDatabase());
        reversed = Engines.newPostgres(postgres.newCodePointDatabase());
        server = Engines.newPostgres(postgres.newDatabase());

        reversed.execute("SET enable_hashagg = off; SET enable_hashjoin = off");
    }

    void load(RandomPostgresSql database, long seed) throws IOException {
        load(database.script(), database.hasTimes(), seed);
    }

    void load(String script, boolean hasTimes, long seed) throws IOException {
        Dice dice = new Dice(seed);
        Setup setup = Setup.of(script);
        setup.load(oracle);
        setup.reversed().load(reversed);
        zone = hasTimes ? dice.oneOf("America/New_York", "America/New_York", "Asia/Kolkata", "UTC") : "UTC";
        declared = Plans.declare(SymbolTable.empty(), setup.script());
        tables = declared.declarations().stream()
                .filter(Table.class::isInstance)
                .map(Table.class::cast)
                .toList();
        if (offers(Route.DUCKDB)) {
            duckDb.load(declared);
        }
        if (offers(Route.SQLITE)) {
            sqlite.load(declared);
        }
        loaded.clear();
        deal(dice, setup);
    }

    /** One time in six, all the tables go to one place if they can. */
    private void deal(Dice dice, Setup setup) throws IOException {
        federation.close();
        Folders.delete(folder);
        folder = Files.createTempDirectory("relix-campaign");
        Place common = dice.chance(16) ? dice.oneOf(Place.values()) : null;
        Stream.of(Place.values()).forEach(place -> places.put(place, new ArrayList<>()));
        for (Table table : tables) {
            List<Place> fit = Stream.of(Place.values())
                    .filter(place -> place.holds(table))
                    .toList();
            places.get(common != null && fit.contains(common) ? common : dice.pick(fit))
                    .add(table);
        }
        setup.load(server, names(Place.SERVER));
        String lite = "jdbc:sqlite:" + folder.resolve("lite.sqlite");
        try (JdbcEngine file = new JdbcEngine(SqlDialect.SQLITE, lite, "PRAGMA synchronous = OFF")) {
            places.get(Place.LITE).forEach(file::createInFull);
        }
        duckSource.close();
        duckSource = Engines.newDuckDb();
        places.get(Place.DUCK).forEach(duckSource::createInFull);
        federation = Federation.of(
                Source.database("server", SqlDialect.POSTGRESQL, Lender.of(server.connection())),
                Source.database("duck", SqlDialect.DUCKDB, Lender.of(duckSource.connection())),
                Source.jdbc("lite", lite));
        spread = Plans.declare(federation.symbols().with(places.get(Place.INLINE)), setup.views());
    }

    private List<String> names(Place place) {
        return places.get(place).stream()
                .map(table -> table.name().name().text())
                .toList();
    }

    /** Whether the route's engine can hold this database. */
    boolean offers(Route route) {
        return switch (route) {
            case DUCKDB -> tables.stream().allMatch(Place.DUCK::holds);
            case SQLITE -> tables.stream().allMatch(Place.LITE::holds);
            case MYSQL, MARIADB -> tables.stream().allMatch(Testbed::fitsMySql);
            default -> true;
        };
    }

    /** It has no infinity and no NaN. */
    private static boolean fitsMySql(Table table) {
        return table.rows().stream()
                .flatMap(List::stream)
                .noneMatch(value -> value instanceof Double number && !Double.isFinite(number));
    }

    /** A server is started, and given the tables, only when a route asks for it. */
    private Connection mySql(MySqlServer server) {
        JdbcEngine engine = mySqls.computeIfAbsent(server, Engines::newMySql);
        if (loaded.add(server)) {
            engine.load(declared);
        }
        return engine.connection();
    }

    /** SQL that returns to PostgreSQL meets a session in any zone. The other routes are in UTC. */
    String zone(Route route) {
        return route.returnsHome() ? zone : "UTC";
    }

    /** PostgreSQL's reply to a text. */
    Reply ask(String sql, String inZone) throws SQLException {
        return ask(oracle, sql, inZone);
    }

    /** The same, with each table's rows stored in reverse, and other ways to join and to group. */
    Reply askReversed(String sql, String inZone) throws SQLException {
        return ask(reversed, sql, inZone);
    }

    private static Reply ask(JdbcEngine postgres, String sql, String inZone) throws SQLException {
        if (!inZone.equals(postgres.connection().unwrap(PGConnection.class).getParameterStatus("TimeZone"))) {
            postgres.execute("SET TimeZone = '" + inZone + "'");
        }
        return Reply.of(postgres.connection(), sql);
    }

    /** relix's reply on a route. The log is given what relix wrote. */
    Reply answer(Route route, String query, QueryOptimizer optimizer, Steering steering, Consumer<String> log)
            throws SQLException {
        if (route == Route.RUN) {
            log.accept(Stream.of(Place.values())
                    .map(place -> place + " " + names(place))
                    .toList()
                    .toString());
            ExecutionPlan plan = federation.plan(Plans.optimized(query, steering.inform(spread, tables), optimizer));
            plan.fetches().forEach(fetch -> log.accept("-- " + fetch.source() + "\n" + fetch.sql()));
            plan.localSql().ifPresent(sql -> log.accept("-- local\n" + sql));
            Federation running = federation;
            CompletableFuture<Void> done = new CompletableFuture<>();
            CompletableFuture<Void> unused = done.orTimeout(Reply.PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .exceptionally(late -> {
                        running.cancel();
                        return null;
                    });
            try {
                return Reply.of(plan);
            } finally {
                done.complete(null);
            }
        }
        SqlDialect target = route.dialect();
        SymbolTable informed = steering.inform(declared, tables);
        QueryOptimizer aimed = steering.aim(optimizer, target);
        if (route.returnsHome() && steering.hasViews()) {
            String views = materialize(query, steering);
            log.accept(views);
            informed = views.isEmpty() ? informed : Plans.declare(informed, views);
            aimed = aimed.withMaterializedViews();
        }
        OptimizationResult result = Plans.optimize(query, informed, aimed);
        trace = result.trace();
        String sql = Plans.written(result, target);
        log.accept(sql);
        if (route == Route.AGAIN) {
            sql = Plans.written(sql, informed, aimed, target);
            log.accept("-- and then\n" + sql);
        }
        return switch (route) {
            case DUCKDB -> onDuckDb(sql);
            case SQLITE -> Reply.of(sqlite.connection(), sql);
            case MYSQL, MARIADB -> Reply.of(mySql(route.server()), sql);
            default -> ask(sql, zone);
        };
    }

    /** DuckDB refuses all work after an internal error. */
    /** Gives PostgreSQL, in place of the last, the views of a query that it can fill, and returns their statements. */
    private String materialize(String query, Steering steering) {
        oracle.execute("SET TimeZone = '" + zone + "'; DROP MATERIALIZED VIEW IF EXISTS stored1, stored2, stored3");
        StringBuilder script = new StringBuilder();
        for (Table view : steering.views(Sql.reader(InputDialect.POSTGRESQL).readQuery(query, declared), declared)) {
            try {
                String statement = "CREATE MATERIALIZED VIEW " + view.name()
                        + view.columns().stream()
                                .map(column -> column.name().text())
                                .collect(Collectors.joining(", ", " (", ") AS "))
                        + Sql.writer(SqlDialect.POSTGRESQL)
                                .withTargetCollation()
                                .write(view.materializedQuery()) + ";\n";
                oracle.execute(statement);
                script.append(statement);
            } catch (UnsupportedSqlException | Engine.Failure noSuchView) {
                // The query does without it.
            }
        }
        return script.toString();
    }

    /** The rules that fired for the last statement that was written, once. */
    List<RuleFiring> takeTrace() {
        List<RuleFiring> last = trace;
        trace = List.of();
        return last;
    }

    private Reply onDuckDb(String sql) throws SQLException {
        try {
            return Reply.of(duckDb.connection(), sql);
        } catch (SQLException failure) {
            if (failure.getMessage().matches("(?s).*(INTERNAL|FATAL) Error.*")) {
                duckDb.close();
                duckDb = Engines.newDuckDb();
                duckDb.load(declared);
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        federation.close();
        Stream.of(oracle, reversed, server, duckDb, duckSource, sqlite).forEach(JdbcEngine::close);
        mySqls.values().forEach(JdbcEngine::close);
        Folders.delete(folder);
    }
}
