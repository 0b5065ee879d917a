package com.darkcollective.relix.conformance.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.optimizer.Phase;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.optimizer.Rule;
import com.darkcollective.relix.optimizer.RuleContext;
import com.darkcollective.relix.testkit.source.PostgresServer;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql.Query;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CampaignTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    /** Takes every bag for a set. */
    private record DropDistinct(String code, Phase phase) implements Rule {
        @Override
        public RelNode rewrite(RelNode node, RuleContext context) {
            return node instanceof DistinctNode distinct ? distinct.input() : node;
        }
    }

    private record SwapBranches(String code, Phase phase) implements Rule {
        @Override
        public RelNode rewrite(RelNode node, RuleContext context) {
            return node.kind() == Kind.UNION && node.children().get(0).contains(Kind.RELATION)
                    ? node.mapChildren(
                            child -> node.children().get(1 - node.children().indexOf(child)))
                    : node;
        }
    }

    /** Once for each permit, waits until it is interrupted. */
    private record Stall(String code, Phase phase, Semaphore stalls) implements Rule {
        @Override
        public RelNode rewrite(RelNode node, RuleContext context) {
            if (stalls.tryAcquire()) {
                while (!Thread.currentThread().isInterrupted()) {
                    LockSupport.park();
                }
            }
            return node;
        }
    }

    @Test
    void aShortCampaignFindsNoDifference() {
        String engines = Engines.hasPostgres() ? "duckdb,postgresql" : "duckdb";
        int status = run(QueryOptimizer.standard(), "--count 300 --threads 2 --engine-every 25 --engines " + engines);
        assertThat(status).as("%s%s", out, err).isZero();
        assertThat(out.toString())
                .containsPattern("SEL-005 +[1-9]")
                .contains(" 300  random plans", " 0  differences")
                .containsPattern("[1-9]\\d*  random SQL queries")
                .containsPattern("[1-9]\\d*  compared on DuckDB");
        assertThat(err.toString()).contains("300 of 300 seeds");
    }

    @Test
    void aWrongRuleIsReportedEachTimeWithACommandThatShowsItAgain() {
        QueryOptimizer wrong = QueryOptimizer.standard().with(new DropDistinct("WRONG-001", Phase.PREAMBLE));
        assertThat(run(wrong, "--count 240 --engines none")).isOne();
        List<String> reruns = Pattern.compile("rerun: testing/conformance/campaign (.*)")
                .matcher(out.toString())
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(reruns).hasSizeGreaterThan(1);

        String last = reruns.get(reruns.size() - 1);
        assertThat(run(wrong, last)).isOne();
        assertThat(run(QueryOptimizer.standard(), last)).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void aShortCampaignOfSqlAgreesOn(Route route) {
        Assumptions.assumeTrue(Engines.hasPostgres(), route + " runs only under -Pengines");
        Assumptions.assumeTrue(route.server().isInstalled(), route.server().absence());
        assertThat(run(
                        QueryOptimizer.standard(),
                        "sql --count 100 --every 10 --routes " + route.name().toLowerCase(Locale.ROOT)))
                .as("%s%s", out, err)
                .isZero();
        assertThat(out.toString()).containsPattern(route.label + "\\R +\\d+ +[6-9]\\d\\.\\d+% agree");
    }

    @Test
    void aShortCampaignOfSqlAgreesWithPostgres() {
        Assumptions.assumeTrue(Engines.hasPostgres(), "POSTGRESQL runs only under -Pengines");
        assertThat(run(QueryOptimizer.standard(), "sql --count 200 --every 10"))
                .as("%s%s", out, err)
                .isZero();
        assertThat(out.toString())
                .containsPattern(" (19\\d|200)  queries judged by PostgreSQL, 1\\d\\d of them with rows");
        for (Route route : EnumSet.range(Route.POSTGRESQL, Route.SQLITE)) {
            // SQLite is refused about a quarter of the queries, and DuckDB a tenth.
            String share = route == Route.SQLITE || route == Route.DUCKDB ? "[6-9]\\d" : "9[5-9]";
            assertThat(out.toString()).containsPattern(route.label + "\\R +\\d+ +(" + share + "|100)\\.\\d+% agree");
        }
    }

    @Test
    void postgresShowsUpAWrongRuleInASmallQuery() {
        Assumptions.assumeTrue(Engines.hasPostgres(), "POSTGRESQL runs only under -Pengines");
        QueryOptimizer wrong = QueryOptimizer.standard().with(new DropDistinct("WRONG-001", Phase.PREAMBLE));
        assertThat(run(wrong, "sql --count 200 --routes postgresql --shrink")).isOne();
        assertThat(out.toString())
                .containsPattern("(?m)^SELECT.{0,40}DISTINCT.{1,80};\\Rthe rows differ")
                .containsPattern("rerun: testing/conformance/campaign sql --seed \\d+ --count 1 --routes postgresql");
    }

    /** Of CHARs of unlike lengths that are equal, PostgreSQL keeps another than DuckDB. */
    @Test
    void eitherOfTwoEqualValuesIsARightAnswer() throws IOException {
        Assumptions.assumeTrue(Engines.hasPostgres(), "POSTGRESQL runs only under -Pengines");
        try (PostgresServer postgres = PostgresServer.start();
                Testbed testbed = new Testbed(postgres)) {
            testbed.load("CREATE TABLE t (h CHAR(2));\nINSERT INTO t VALUES ('ab'), ('b');\n", false, 0);
            // The optimizer is made to swap the branches, and so to keep the other value.
            Query union = new Query("SELECT h FROM t UNION SELECT CAST('ab' AS CHAR(4))", false, Optional.empty());
            QueryOptimizer swapping = QueryOptimizer.standard().with(new SwapBranches("SWAP-001", Phase.PREAMBLE));
            assertThat(new Judge(testbed, union, swapping, Steering.of(0))
                            .rule(Route.POSTGRESQL)
                            .outcome())
                    .isEqualTo(Ruling.Outcome.SEVERAL_ANSWERS);
        }
    }

    @Test
    void aRouteThatNeverAnswersIsAFaultAndTheNextIsStillJudged() {
        Assumptions.assumeTrue(Engines.hasPostgres(), "POSTGRESQL runs only under -Pengines");
        QueryOptimizer stuck = QueryOptimizer.standard().with(new Stall("WRONG-002", Phase.PREAMBLE, new Semaphore(1)));

        assertThat(run(stuck, "sql --count 1 --routes postgresql,again --deadline 2"))
                .isOne();
        assertThat(out.toString())
                .contains("no answer by the deadline; seeds [0]", "1  written back, and optimized again");
    }

    @Test
    void refusesACountOfNothing() {
        assertThat(run(QueryOptimizer.standard(), "--count 0")).isEqualTo(2);
        assertThat(err.toString()).contains("must be at least 1");
    }

    private int run(QueryOptimizer optimizer, String arguments) {
        return Campaign.commandLine(optimizer)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments.split(" ", -1));
    }
}
