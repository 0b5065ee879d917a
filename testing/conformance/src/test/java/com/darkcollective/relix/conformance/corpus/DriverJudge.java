package com.darkcollective.relix.conformance.corpus;

import com.darkcollective.relix.conformance.corpus.CorpusSet.Outcome;
import com.darkcollective.relix.conformance.corpus.CorpusSet.Query;
import com.darkcollective.relix.conformance.corpus.CorpusSet.Verdict;
import com.darkcollective.relix.conformance.driver.ThroughRelix;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.postgresql.PGConnection;

/**
 * Runs a query through the JDBC driver and without it. Both use one session and one transaction, so the clock stands still
 * between them. A query that fails must fail in the same words.
 */
final class DriverJudge implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 20;

    /** The rest is the metadata and the warnings, or else the error. */
    private record Reply(Answer answer, List<Object> rest) {}

    private final Connection throughRelix;
    private final Connection direct;
    private final boolean filtered;
    private final BiFunction<String, Integer, List<Integer>> sortedBy;

    /**
     * @param filtered whether to set a row filter on a table that no query reads. Then only relix's own text is run, and the
     *     sessions are two, since the real connection is not given away.
     * @param sortedBy gives the columns by which a query of some width is sorted
     */
    DriverJudge(String url, boolean filtered, BiFunction<String, Integer, List<Integer>> sortedBy) throws SQLException {
        this.filtered = filtered;
        this.sortedBy = sortedBy;
        // Values that come in binary, as after a few executions, are shown as other text.
        String textual = url + "&binaryTransfer=false";
        try (Connection owner = DriverManager.getConnection(url);
                Statement statement = owner.createStatement()) {
            statement.execute("CREATE TABLE relix_unread (n int)");
            statement.execute("ALTER DATABASE " + owner.getCatalog() + " SET max_parallel_workers_per_gather = 0");
        }
        throughRelix = DriverManager.getConnection(
                ThroughRelix.url(textual) + (filtered ? "&relix.rowFilter=relix_unread+WHERE+n+IS+NULL" : ""));
        direct = filtered ? DriverManager.getConnection(textual) : (Connection) throughRelix.unwrap(PGConnection.class);
        if (!filtered) {
            try (Statement statement = throughRelix.createStatement()) {
                statement.execute("SET TimeZone = 'America/Los_Angeles'");
            }
        }
        throughRelix.setAutoCommit(false);
        direct.setAutoCommit(false);
    }

    /** As a plain statement, then as a prepared one, and again from the cache. */
    Verdict judge(Query query) throws SQLException {
        long before = ThroughRelix.rewritten();
        Reply failure = null;
        try {
            for (boolean prepared : List.of(false, true, true)) {
                Reply expected = reply(direct, query.sql(), prepared);
                Reply actual = reply(throughRelix, query.sql(), prepared);
                if (filtered
                        && actual.answer() == null
                        && actual.rest().toString().startsWith("[42501 relix")) {
                    return new Verdict(Outcome.REFUSED, false, actual.rest().toString());
                }
                String difference = difference(expected, actual, query);
                if (difference != null && filtered && readsTheClock(query, prepared, expected)) {
                    return new Verdict(Outcome.UNRUNNABLE, false, "it has another answer in each transaction");
                }
                if (difference != null) {
                    return new Verdict(
                            Outcome.DIFFERENT,
                            ThroughRelix.rewritten() > before,
                            (prepared ? "prepared, " : "") + difference);
                }
                failure = expected.answer() == null && !prepared ? expected : failure;
            }
            return failure == null
                    ? new Verdict(Outcome.SAME, ThroughRelix.rewritten() > before, "")
                    : new Verdict(Outcome.UNRUNNABLE, false, failure.rest().toString());
        } catch (RuntimeException crash) {
            return new Verdict(Outcome.FAILING, false, crash + " at " + crash.getStackTrace()[0]);
        } finally {
            throughRelix.rollback();
            direct.rollback();
        }
    }

    private boolean readsTheClock(Query query, boolean prepared, Reply earlier) throws SQLException {
        direct.rollback();
        return difference(earlier, reply(direct, query.sql(), prepared), query) != null;
    }

    private String difference(Reply expected, Reply actual, Query query) {
        // Under a filter, the metadata and the words of an error are those of relix's text.
        if (filtered
                ? (expected.answer() == null) != (actual.answer() == null)
                : !expected.rest().equals(actual.rest())) {
            return expected.rest() + " became " + actual.rest();
        }
        Answer answer = expected.answer();
        return answer == null
                ? null
                : answer.difference(
                        actual.answer(),
                        sortedBy.apply(query.sql(), answer.columns().size()));
    }

    private static Reply reply(Connection connection, String sql, boolean prepared) throws SQLException {
        Savepoint before = connection.setSavepoint();
        try (Statement statement = prepared ? connection.prepareStatement(sql) : connection.createStatement()) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            try (ResultSet rows = statement instanceof PreparedStatement query && prepared
                    ? query.executeQuery()
                    : statement.executeQuery(sql)) {
                List<Object> rest = metadata(rows.getMetaData());
                for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
                    rest.add(each.getSQLState() + " " + each.getMessage());
                }
                return new Reply(Answer.of(rows), rest);
            }
        } catch (SQLException failure) {
            return new Reply(null, List.of(failure.getSQLState() + " " + failure.getMessage()));
        } finally {
            connection.rollback(before);
            connection.releaseSavepoint(before);
        }
    }

    private static List<Object> metadata(ResultSetMetaData heading) throws SQLException {
        List<Object> columns = new ArrayList<>();
        for (int i = 1; i <= heading.getColumnCount(); i++) {
            columns.add(List.of(
                    heading.getColumnName(i),
                    heading.getTableName(i),
                    heading.getColumnTypeName(i),
                    heading.getColumnType(i),
                    heading.isNullable(i),
                    heading.isAutoIncrement(i)));
        }
        return columns;
    }

    @Override
    public void close() throws SQLException {
        throughRelix.close();
        direct.close();
    }
}
