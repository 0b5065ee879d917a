package com.darkcollective.relix.bench.execution;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.bench.execution.Finding.Timed;
import com.darkcollective.relix.bench.execution.Rewriter.Rewrite;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrialTest {
    private static final String ENDLESS =
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n";
    private static final String TIED =
            "SELECT column2 FROM (VALUES (1, 'a'), (1, 'b'), (2, 'c')) ORDER BY column1 LIMIT 1";

    @Test
    void otherRowsAreAFaultUnlessTheyAreTied() throws SQLException {
        assertThat(run(TIED, "SELECT 'b'")).isInstanceOf(Timed.class);
        assertThat(run(TIED, "SELECT 'c'")).isEqualTo(new Finding.Fault("the rows differ"));
    }

    @Test
    void aFailureCountsAgainstRelixOnlyIfTheOriginalRuns() throws SQLException {
        assertThat(run("SELECT 1", "SELECT missing")).isInstanceOf(Finding.Fault.class);
        assertThat(run("SELECT missing", "SELECT 1")).isInstanceOf(Finding.LeftOut.class);
    }

    @Test
    void anEndlessQueryIsCapped() throws SQLException {
        Timed lost = (Timed) run("SELECT 1", ENDLESS);
        assertThat(lost.rewritten().capped()).isTrue();
        assertThat(lost.isSlower()).isTrue();
        assertThat(((Timed) run(ENDLESS, "SELECT 1")).original()).isEqualTo(new CpuTime(2e7, true));
    }

    @Test
    void theJudgeAnswersAnOriginalThatWasCapped(@TempDir Path folder) throws SQLException {
        try (Session slow = withView(folder.resolve("slow"), ENDLESS);
                Session quick = withView(folder.resolve("quick"), "SELECT 7")) {
            List<Finding> findings = new Trial(slow, quick, 2e7, 0)
                    .run("SELECT * FROM v", List.of(new Rewrite("SELECT 7", ""), new Rewrite("SELECT 8", "")));
            assertThat(((Timed) findings.get(0)).compared()).isTrue();
            assertThat(findings.get(1)).isEqualTo(new Finding.Fault("the rows differ"));
        }
    }

    private static Session withView(Path file, String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
            connection.createStatement().execute("CREATE VIEW v AS " + query);
        }
        return new Session(Engine.SQLITE, "jdbc:sqlite:" + file);
    }

    private static Finding run(String original, String rewritten) throws SQLException {
        try (Session session = new Session(Engine.SQLITE, "jdbc:sqlite::memory:")) {
            return new Trial(session, session, 2e7, 0)
                    .run(original, List.of(new Rewrite(rewritten, "")))
                    .get(0);
        }
    }
}
