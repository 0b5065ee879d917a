package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.conformance.oracle.Plans;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A foreign key is trusted alike whether a script or the live catalog tells of it. */
class DroppedJoinsTest {
    private static final String SCHEMA = """
            CREATE TABLE p (id int PRIMARY KEY);
            CREATE TABLE plain (n int REFERENCES public.p);
            CREATE TABLE deferred (n int REFERENCES p DEFERRABLE);
            CREATE TABLE unchecked (n int);
            ALTER TABLE unchecked ADD FOREIGN KEY (n) REFERENCES p NOT VALID;
            CREATE TABLE elder (n int REFERENCES p);
            CREATE TABLE heir () INHERITS (elder);
            CREATE TABLE split (n int REFERENCES p) PARTITION BY LIST (n);
            CREATE TABLE piece PARTITION OF split DEFAULT;
            ALTER TABLE piece DISABLE TRIGGER ALL;
            CREATE SCHEMA other;
            CREATE TABLE other.p (id int PRIMARY KEY);
            CREATE TABLE guarded (id int PRIMARY KEY);
            DO $$ BEGIN IF 1 = 1 THEN ALTER TABLE guarded ENABLE ROW LEVEL SECURITY; END IF; END $$;
            CREATE TABLE family (id int PRIMARY KEY);
            CREATE TABLE branch () INHERITS (family);
            CREATE TABLE indexed (id text);
            CREATE UNIQUE INDEX ON indexed (id);
            CREATE TYPE mood AS ENUM ('calm');
            CREATE TABLE moods (id mood PRIMARY KEY);
            CREATE TABLE moments (id timestamptz PRIMARY KEY);
            CREATE TABLE many (a int REFERENCES guarded, b int REFERENCES family, c varchar(9) REFERENCES indexed (id),
              d mood REFERENCES moods, e timestamp REFERENCES moments, f int REFERENCES other.p);
            """;

    private static final List<String> DROPPED = List.of(
            "plain JOIN p ON id = n",
            "many JOIN indexed ON id = c",
            "many JOIN moods ON id = d",
            "many JOIN other.p ON id = f");

    private static final List<String> KEPT = List.of(
            "deferred JOIN p ON id = n",
            "unchecked JOIN p ON id = n",
            "elder JOIN p ON id = n",
            "split JOIN p ON id = n",
            "plain JOIN other.p ON id = n",
            "plain JOIN p TABLESAMPLE SYSTEM (50) REPEATABLE (1) ON id = n",
            "many JOIN guarded ON id = a",
            "many JOIN family ON id = b",
            "many JOIN moments ON id = e");

    @Test
    void byAScript() {
        assertDrops(Plans.declare(SymbolTable.empty(), SCHEMA));
    }

    @Test
    void byTheCatalog(@TempDir Path folder) {
        Source lite = Postgres.sqliteBeside(
                folder,
                "CREATE TABLE kinds (id INTEGER PRIMARY KEY)",
                "CREATE TABLE things (n INTEGER REFERENCES kinds)");
        try (Postgres postgres = new Postgres();
                Federation federation = postgres.after(SCHEMA, lite)) {
            SymbolTable symbols = federation.symbols();
            assertDrops(symbols);
            assertThat(joins("things JOIN kinds ON id = n", symbols)).isTrue();
            assertThat(joins("own JOIN p ON id = n", Plans.declare(symbols, "CREATE TABLE own (n int REFERENCES p)")))
                    .isTrue();
        }
    }

    @Test
    void anOuterJoinThatGoesLeavesAFenceOnlyForWhatReadIt() {
        SymbolTable symbols = Plans.declare(SymbolTable.empty(), """
                CREATE TABLE p (id int PRIMARY KEY, name text);
                CREATE TABLE c (a int REFERENCES p, b int REFERENCES p, d int REFERENCES p, n int);
                CREATE VIEW wide AS SELECT n, x.name, z.id FROM c
                  JOIN p x ON x.id = a JOIN p y ON y.id = b LEFT JOIN p z ON z.id = d""");
        QueryOptimizer optimizer = QueryOptimizer.standard().withTarget(Sql.planner(SqlDialect.POSTGRESQL));

        assertThat(Plans.written("SELECT name FROM wide WHERE n * n > 1", symbols, optimizer, SqlDialect.POSTGRESQL))
                .doesNotContain("LEFT JOIN", "OFFSET", "CASE");
        assertThat(Plans.written("SELECT name FROM wide WHERE 1 / id > 1", symbols, optimizer, SqlDialect.POSTGRESQL))
                .containsAnyOf("LEFT JOIN", "OFFSET", "CASE");
    }

    private static void assertDrops(SymbolTable symbols) {
        assertThat(DROPPED).noneMatch(from -> joins(from, symbols));
        assertThat(KEPT).allMatch(from -> joins(from, symbols));
    }

    private static boolean joins(String from, SymbolTable symbols) {
        return Plans.optimized("SELECT count(*) FROM " + from, symbols).contains(Kind.THETA_JOIN);
    }
}
