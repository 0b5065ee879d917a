package com.darkcollective.relix.conformance.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.conformance.engine.Engines;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.source.Lender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A database under a user's profile is sent what the profile lists, and the rest is computed here. */
class UsersSourceTest {
    private final List<String> sent = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void isSentWhatItsProfileLists(boolean postgres, @TempDir Path folder) throws SQLException, IOException {
        Path wanted = Files.writeString(folder.resolve("wanted.csv"), "id,weight\n2,0.5e0\n3,9e0\n");
        try (Lender pool = new Lender(postgres ? Engines.postgres().url() : "jdbc:duckdb:")) {
            pool.execute(
                    "CREATE SCHEMA own_profile",
                    "SET search_path = 'own_profile'",
                    "CREATE TABLE an_item (id INTEGER, name VARCHAR, price DECIMAL(6,2), weight FLOAT8, sold DATE)",
                    "CREATE TABLE anxitem (other INTEGER)",
                    """
                    INSERT INTO an_item VALUES
                    (1, 'it''s', 1.50, 0.5, '2024-02-29'), (2, 'b', 2.25, 1.5, NULL), (3, 'B', 4, 2.5, '2025-01-01')""");
            try (Federation federation = Federation.of(
                    Source.database("shop", new StandardSql(), pool.dataSource()), Source.files("wanted", wanted))) {
                assertThat(rows(federation, "SELECT * FROM an_item WHERE name = 'it''s' AND sold < DATE '2025-01-01'"))
                        .containsExactly("[1, it's, 1.50, 0.5, 2024-02-29]");
                assertThat(sent).singleElement().asString().contains("'it''s'", "CAST('2025-01-01' AS DATE)");

                assertThat(rows(federation, "SELECT sum(price) FROM an_item")).containsExactly("[7.75]");

                assertThat(rows(federation, "SELECT id FROM an_item WHERE upper(name) = 'B' AND weight < 2 AND id > 1"))
                        .containsExactly("[2]");
                assertThat(sent).singleElement().asString().endsWith("WHERE \"id\" > 1");

                assertThat(rows(federation, "SELECT name FROM an_item JOIN wanted USING (id) ORDER BY 1"))
                        .containsExactly("[B]", "[b]");
                assertThat(sent).singleElement().asString().contains("IN (2, 3)");

                assertThat(rows(federation, "SELECT name FROM an_item JOIN wanted USING (weight)"))
                        .containsExactly("[it's]");
            } finally {
                pool.execute("DROP SCHEMA own_profile CASCADE");
            }
            assertThat(pool.connection().getAutoCommit()).isTrue();
        }
    }

    private List<String> rows(Federation federation, String sql) {
        SymbolTable symbols = federation.symbols();
        RelNode query = Sql.reader(InputDialect.POSTGRESQL).readQuery(sql, symbols);
        try (Result result = federation
                .plan(QueryOptimizer.standard().optimize(query, symbols).plan())
                .run()) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.row().toString());
            }
            sent.clear();
            result.fetches().stream()
                    .filter(fetch -> fetch.source().equals("shop"))
                    .map(Fetch::sql)
                    .flatMap(Optional::stream)
                    .forEach(sent::add);
            return rows;
        }
    }
}
