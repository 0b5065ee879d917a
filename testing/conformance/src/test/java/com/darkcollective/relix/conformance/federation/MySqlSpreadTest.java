package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.conformance.engine.Engine;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.conformance.federation.Spread.Place;
import com.darkcollective.relix.conformance.tpc.TpchData;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.answer.OriginalQuery;
import com.darkcollective.relix.testkit.answer.Rows;
import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import com.darkcollective.relix.testkit.source.MySqlServer;
import com.darkcollective.relix.testkit.source.SpreadTpch;
import com.darkcollective.relix.testkit.sql.RandomSql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tables that are held in MySQL or MariaDB, or spread over them, give PostgreSQL's answers.
 * {@code -Drelix.spread.seed} and {@code -Drelix.spread.count} choose the random queries.
 */
class MySqlSpreadTest {
    private static final long FIRST_SEED = Long.getLong("relix.spread.seed", 0);
    private static final int COUNT = Integer.getInteger("relix.spread.count", 30);
    private static final int QUERIES_TO_A_SPREAD = 10;
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);

    @TempDir
    Path folder;

    @BeforeEach
    void requireBothServers() {
        Stream.of(MySqlServer.values()).forEach(Engines::require);
    }

    static List<CaseFile> cases() {
        return Cases.in("cases/sql");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCaseGivesItsRows(CaseFile file) throws IOException {
        Script script = READER.read(file.source(), SymbolTable.empty());
        for (Place place : List.of(Place.MYSQL, Place.MARIADB)) {
            try (Spread spread = new Spread(SymbolTable.of(script), 0, folder, null, List.of(place))) {
                SymbolTable symbols = spread.symbols()
                        .with(script.declarations().stream()
                                .filter(each -> !(each instanceof Table))
                                .toList());
                RelNode plan = QueryOptimizer.standard()
                        .optimize(script.queries().get(0), symbols)
                        .plan();
                Run run = Run.of(spread.federation().plan(plan));
                file.checkRows(run.rows());
            }
        }
    }

    @Test
    void randomSql() throws IOException {
        Engine judge = Engines.of(SqlDialect.POSTGRESQL);
        List<Place> places = List.of(Place.MYSQL, Place.MARIADB, Place.MYSQL, Place.MARIADB, Place.DUCK);
        List<String> faults = new ArrayList<>();
        int compared = 0;
        for (long first = FIRST_SEED; first < FIRST_SEED + COUNT; first += QUERIES_TO_A_SPREAD) {
            SymbolTable tables = READER.readSchema(RandomSql.of(first).tables());
            judge.load(tables);
            try (Spread spread = new Spread(tables, first, folder, null, places)) {
                for (long seed = first; seed < first + QUERIES_TO_A_SPREAD; seed++) {
                    RandomSql sql = RandomSql.of(seed);
                    try {
                        List<List<Object>> expected = judge.query(sql.query());
                        OptimizationResult result = QueryOptimizer.standard()
                                .optimize(READER.readQuery(sql.query(), spread.symbols()), spread.symbols());
                        for (RelNode plan : List.of(result.plan(), result.original())) {
                            Run run = Run.of(spread.federation().plan(plan));
                            Rows.assertSame(run.rows(), expected, sql.isOrdered(), run.statements());
                        }
                        compared++;
                    } catch (Engine.Failure | UnsupportedSqlException noAnswer) {
                        // How often this happens shows in the count of comparisons.
                    } catch (AssertionError | RuntimeException e) {
                        faults.add("seed " + seed + ", " + spread + "\n" + sql.query() + "\n" + e);
                    }
                }
            }
        }
        assertThat(faults)
                .withFailMessage(() -> faults.size() + " faults\n\n" + String.join("\n\n", faults))
                .isEmpty();
        assertThat(compared).as("queries compared").isGreaterThanOrEqualTo(COUNT * 85 / 100);
    }

    @Test
    void tpch() throws IOException {
        SymbolTable tables =
                TpchData.fill(READER.readSchema(SpreadTpch.schema().replaceAll("(?i)\\bchar\\(", "varchar(")));
        List<String> inMySql = List.of("lineitem", "part", "nation", "customer");
        try (MySqlDatabase mySql = new MySqlDatabase(MySqlServer.MYSQL, "DO 1");
                MySqlDatabase mariaDb = new MySqlDatabase(MySqlServer.MARIADB, "DO 1");
                JdbcEngine judge = Engines.newPostgres(Engines.postgres().newDatabase());
                Federation both = Federation.of(Source.jdbc("my", mySql.url), Source.jdbc("maria", mariaDb.url))) {
            for (Table table :
                    tables.declarations().stream().map(Table.class::cast).toList()) {
                String name = table.name().name().text();
                JdbcEngine home = (inMySql.contains(name) ? mySql : mariaDb).admin;
                home.createInFull(table);
                home.execute("ANALYZE TABLE " + name);
                judge.createInFull(table);
            }
            for (JdbcEngine engine : List.of(judge, mySql.admin)) {
                engine.execute("CREATE INDEX by_part ON lineitem (l_partkey)");
            }
            judge.execute("ANALYZE");
            for (int number = 1; number <= 22; number++) {
                try (InputStream in = getClass().getResourceAsStream("/io/trino/tpch/queries/q" + number + ".sql")) {
                    String sql = new String(in.readAllBytes(), StandardCharsets.UTF_8);
                    Run run = Run.of(both, sql);
                    int view = sql.contains("CREATE") ? sql.indexOf(";\n", sql.indexOf("CREATE")) + 1 : 0;
                    if (view > 0) {
                        judge.execute(sql.substring(0, view));
                    }
                    new OriginalQuery(sql.substring(view), judge::query)
                            .check(run.rows(), "q" + number + "\n" + run.statements());
                }
            }
        }
    }
}
