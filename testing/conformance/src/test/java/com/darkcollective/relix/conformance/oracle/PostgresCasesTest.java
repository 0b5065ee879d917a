package com.darkcollective.relix.conformance.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.conformance.engine.JdbcEngine;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.cases.CaseFile;
import com.darkcollective.relix.testkit.cases.Cases;
import com.darkcollective.relix.testkit.cases.RowText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case has PostgreSQL's rows, and keeps them on every path. {@code -Drelix.case} chooses by a part of the name. */
class PostgresCasesTest {
    private static final List<String> URLS = new ArrayList<>();
    private static final List<JdbcEngine> DATABASES = new ArrayList<>();

    /** What the refusal names. */
    private static final Map<String, String> REFUSED_OUTSIDE_POSTGRESQL = Map.of(
            "case-insensitive-collation-ignored.sql", "any_case",
            "citext-compared-case-sensitively.sql", "citext",
            "interval-with-spaced-sign-passed-on-as-text.sql", "interval",
            "jsonb-concatenation-read-as-text.sql", "jsonb");

    /** A case's query is its last statement. */
    record Case(CaseFile file, Setup setup, String query) {
        static Case of(CaseFile file) {
            List<String> statements = Setup.of(file.text()).statements();
            int last = statements.size() - 1;
            return new Case(file, new Setup(statements.subList(0, last)), statements.get(last));
        }

        void check(Reply reply) {
            List<String> expected =
                    file.rows().orElseThrow().stream().map(Case::byValue).toList();
            List<String> found =
                    reply.rows().stream().map(row -> text(row, reply.types())).toList();
            if (file.isOrdered()) {
                assertThat(found).as(file.name()).containsExactlyElementsOf(expected);
            } else {
                assertThat(found).as(file.name()).containsExactlyInAnyOrderElementsOf(expected);
            }
        }

        /** relix holds a REAL in a Double. */
        private static String text(List<Object> row, List<String> types) {
            return byValue(RowText.of(IntStream.range(0, row.size())
                    .mapToObj(i ->
                            row.get(i) instanceof Double real && types.get(i).equals("REAL")
                                    ? Float.valueOf(real.floatValue())
                                    : row.get(i))
                    .toList()));
        }

        /** Without the zeros that end a fraction. */
        private static String byValue(String row) {
            return row.replaceAll("(?:(\\.\\d*[1-9])|\\.)0+(?=\\||$)", "$1");
        }

        @Override
        public String toString() {
            return file.name();
        }
    }

    static Stream<Case> cases() {
        return Stream.of("safety", "rewrites", "language")
                .flatMap(folder -> Cases.in("cases/postgresql/" + folder).stream())
                .filter(file -> file.name().contains(System.getProperty("relix.case", "")))
                .map(Case::of);
    }

    @ParameterizedTest(name = "{displayName} {0}")
    @MethodSource("cases")
    void writtenBackAndOptimizedAgain(Case given) throws SQLException {
        JdbcEngine postgres = database(0);
        given.setup().load(postgres);
        postgres.execute("SET TIME ZONE '" + given.file().zone() + "'");
        Reply original = Reply.of(postgres.connection(), given.query());
        given.check(original);
        SymbolTable symbols = Plans.declare(SymbolTable.empty(), given.setup().script());
        Agreement agreement = new Agreement(given.file().isOrdered(), false);
        String sql = given.query();
        for (int round = 1; round <= 2; round++) {
            sql = Plans.written(sql, symbols, QueryOptimizer.standard(), SqlDialect.POSTGRESQL);
            try {
                assertThat(agreement.inText(original, Reply.of(postgres.connection(), sql)))
                        .as("%s, round %d:%n%s%n", given, round, sql)
                        .isEmpty();
            } catch (SQLException failure) {
                throw new AssertionError(
                        given + ", round " + round + ": " + failure.getMessage() + "\n" + sql, failure);
            }
        }
    }

    @ParameterizedTest(name = "{displayName} {0}")
    @MethodSource("cases")
    void runFromOneSourceThatHoldsTheViews(Case given) {
        given.setup().load(database(0));
        run(given, "", Source.jdbc("one", URLS.get(0)));
    }

    @ParameterizedTest(name = "{displayName} {0}")
    @MethodSource("cases")
    void runFromOneSource(Case given) {
        given.setup().load(database(0), given.setup().tables());
        run(given, given.setup().views(), Source.jdbc("one", URLS.get(0)));
    }

    @ParameterizedTest(name = "{displayName} {0}")
    @MethodSource("cases")
    void runFromTwoSources(Case given) {
        List<String> tables = given.setup().tables();
        for (int half : List.of(0, 1)) {
            List<String> share = IntStream.range(0, tables.size())
                    .filter(i -> i % 2 == half)
                    .mapToObj(tables::get)
                    .toList();
            given.setup().load(database(half), share);
        }
        run(given, given.setup().views(), Source.jdbc("one", URLS.get(0)), Source.jdbc("two", URLS.get(1)));
    }

    @ParameterizedTest(name = "{displayName} {0}")
    @MethodSource("cases")
    void runFromItsOwnRows(Case given) {
        String refusal = REFUSED_OUTSIDE_POSTGRESQL.get(given.file().name());
        if (refusal == null) {
            run(given, given.setup().script());
        } else {
            assertThatThrownBy(() -> run(given, given.setup().script()))
                    .isInstanceOf(UnsupportedSqlException.class)
                    .hasMessageContaining(refusal);
        }
    }

    private static void run(Case given, String declarations, Source... sources) {
        try (Federation federation =
                Federation.of(List.of(sources), given.file().zone())) {
            SymbolTable symbols = Plans.declare(federation.symbols(), declarations);
            given.check(Reply.of(federation.plan(Plans.optimized(given.query(), symbols))));
        }
    }

    private static JdbcEngine database(int index) {
        while (DATABASES.size() <= index) {
            String url = Engines.postgres().newDatabase();
            URLS.add(url);
            DATABASES.add(Engines.newPostgres(url));
        }
        return DATABASES.get(index);
    }

    @AfterAll
    static void disconnect() {
        DATABASES.forEach(JdbcEngine::close);
        DATABASES.clear();
        URLS.clear();
    }
}
