package com.darkcollective.relix.conformance.corpus;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlReader;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.testkit.source.PostgresServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One set of the corpus, loaded into a database of its own. */
final class CorpusSet implements AutoCloseable {
    enum Outcome {
        SAME,
        DIFFERENT,
        FAILING,
        REFUSED,
        /** The original itself fails on this server. */
        UNRUNNABLE
    }

    /** One with parameters ends with their values, as in {@code -- EXECUTE (1, 'a')}. */
    record Query(String id, String sql) {
        String arguments() {
            int at = sql.lastIndexOf(" -- EXECUTE ");
            return at < 0 ? "" : sql.substring(at + " -- EXECUTE ".length());
        }
    }

    record Verdict(Outcome outcome, boolean rewritten, String detail) {}

    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SqlWriter WRITER = Sql.writer(SqlDialect.POSTGRESQL).withTargetCollation();

    private final Path folder;
    private final String url;
    private final Connection connection;
    private final SymbolTable symbols;

    CorpusSet(Path folder, PostgresServer server) throws IOException, SQLException {
        this.folder = folder;
        url = server.newDatabase();
        load(url, folder.resolve("schema.sql"));
        load(url, folder.resolve("data.sql"));
        connection = DriverManager.getConnection(url + "&preferQueryMode=simple");
        try (Statement statement = connection.createStatement()) {
            statement.execute("ANALYZE; SET TimeZone = 'America/Los_Angeles'; SET max_parallel_workers_per_gather = 0");
        }
        connection.setAutoCommit(false);
        SourceText schema = new SourceText("schema.sql", Files.readString(folder.resolve("schema.sql")));
        symbols = READER.readLeniently(schema, SymbolTable.empty()).symbols();
    }

    /** The same database, to be queried with the JDBC driver and without it. */
    DriverJudge driverJudge(boolean filtered) throws SQLException {
        return new DriverJudge(url, filtered, this::sortedBy);
    }

    /** psql goes on past a statement that the server rejects. A query that needs it is then unrunnable. */
    private static void load(String url, Path script) throws IOException {
        Process psql = new ProcessBuilder("psql", "-Xq", "-f", script.toString(), url.substring("jdbc:".length()))
                .redirectErrorStream(true)
                .start();
        String output = new String(psql.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (psql.onExit().join().exitValue() != 0) {
            throw new IOException("psql could not load " + script + ": " + output);
        }
    }

    /** Those of {@code queries.txt}, one to a line, or else those of {@code queries.jsonl}, which the server parses. */
    List<Query> queries() throws IOException, SQLException {
        if (Files.exists(folder.resolve("queries.txt"))) {
            return Files.readAllLines(folder.resolve("queries.txt")).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("--"))
                    .map(line -> new Query(line, line))
                    .toList();
        }
        List<Query> queries = new ArrayList<>();
        try (PreparedStatement parse =
                connection.prepareStatement("SELECT q ->> 'id', q ->> 'sql' FROM json_array_elements(?::json) AS q")) {
            parse.setString(1, "[" + String.join(",", Files.readAllLines(folder.resolve("queries.jsonl"))) + "]");
            try (ResultSet rows = parse.executeQuery()) {
                while (rows.next()) {
                    queries.add(new Query(rows.getString(1), rows.getString(2)));
                }
            }
        }
        return queries;
    }

    /** A query is the same if it is so when written back, and still when that SQL is read, optimized and written again. */
    Verdict judge(Query query) {
        Answer expected;
        String parameters;
        try {
            parameters = parameterTypes(query.sql(), query);
            expected = answer(query.sql(), query);
        } catch (SQLException failure) {
            return new Verdict(Outcome.UNRUNNABLE, false, failure.getMessage());
        }
        String sql = query.sql();
        boolean rewritten = false;
        List<Integer> sortedBy = List.of();
        for (int round = 0; round < 2; round++) {
            try {
                OptimizationResult result = QueryOptimizer.standard().optimize(READER.readQuery(sql, symbols), symbols);
                if (round == 0) {
                    rewritten = !result.plan().equals(result.original());
                    sortedBy = sortedBy(result.original());
                    if (!Binder.bind(Notation.parseRelation(result.plan().toString()), symbols)
                            .plan()
                            .equals(result.plan())) {
                        return new Verdict(
                                Outcome.FAILING, rewritten, "its printed plan is read as another: " + result.plan());
                    }
                }
                sql = WRITER.writeBack(result.plan(), result.original()).text();
                String inferred = parameterTypes(sql, query);
                String difference = inferred.equals(parameters)
                        ? expected.difference(answer(sql, query), sortedBy)
                        : "the parameters " + parameters + " became " + inferred;
                if (difference != null) {
                    return new Verdict(Outcome.DIFFERENT, rewritten, difference + " in: " + sql);
                }
            } catch (RelixException refusal) {
                return round == 0
                        ? new Verdict(Outcome.REFUSED, false, refusal.getMessage())
                        : new Verdict(Outcome.FAILING, rewritten, refusal.getMessage() + " in its own output: " + sql);
            } catch (SQLException failure) {
                return new Verdict(Outcome.FAILING, rewritten, failure.getMessage() + " in: " + sql);
            } catch (RuntimeException crash) {
                return new Verdict(Outcome.FAILING, rewritten, crash + " at " + crash.getStackTrace()[0]);
            }
        }
        return new Verdict(Outcome.SAME, rewritten, sql);
    }

    /** A query with parameters must have been prepared. */
    private Answer answer(String sql, Query query) throws SQLException {
        return Answer.of(connection, query.arguments().isEmpty() ? sql : "EXECUTE judged " + query.arguments());
    }

    /** Prepares a query that has parameters, and gives the types that the server infers for them. */
    private String parameterTypes(String sql, Query query) throws SQLException {
        if (query.arguments().isEmpty()) {
            return "";
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("DEALLOCATE ALL; PREPARE judged AS " + sql);
            try (ResultSet types = statement.executeQuery("SELECT parameter_types FROM pg_prepared_statements")) {
                types.next();
                return types.getString(1);
            }
        } finally {
            connection.rollback();
        }
    }

    /** A query that relix cannot read goes as it is, so then the order of whole rows is compared. */
    private List<Integer> sortedBy(String sql, int width) {
        try {
            return sortedBy(READER.readQuery(sql, symbols));
        } catch (RelixException unread) {
            return IntStream.range(0, width).boxed().toList();
        }
    }

    /** The columns of a result by which it is sorted. If it does not show a sort key, the order of whole rows is compared. */
    private static List<Integer> sortedBy(RelNode plan) {
        RelNode node = plan;
        while (node instanceof LimitNode || node instanceof ProjectionNode || node instanceof WithNode) {
            node = node.children().get(node.children().size() - 1);
        }
        if (!(node instanceof SortNode)) {
            return List.of();
        }
        List<Integer> positions = node.expressions().stream()
                .map(key ->
                        key instanceof AttributeOperand read ? plan.heading().indexOf(read.column()) : -1)
                .toList();
        return positions.contains(-1)
                ? IntStream.range(0, plan.heading().size()).boxed().toList()
                : positions;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
