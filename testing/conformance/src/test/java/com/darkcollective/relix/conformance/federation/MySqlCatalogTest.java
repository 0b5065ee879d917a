package com.darkcollective.relix.conformance.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.build.Plans;
import com.darkcollective.relix.ast.script.ColumnStatistics;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.Federation;
import com.darkcollective.relix.engine.Source;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.source.MySqlServer;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the catalogs of MySQL and MariaDB tell, and how far it is trusted. */
class MySqlCatalogTest {
    @ParameterizedTest
    @EnumSource
    void aConstraintCountsOnlyIfEveryRowKeepsIt(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE shop (id int PRIMARY KEY, `Co``de` text, a int, b int, UNIQUE (`Co``de`(5)), KEY ab (a, b DESC));
                CREATE TABLE sale (id int NOT NULL, shop int NOT NULL, FOREIGN KEY (shop) REFERENCES shop (id));
                SET foreign_key_checks = 0; INSERT INTO sale VALUES (1, 7);
                CREATE TABLE one (id int PRIMARY KEY) ENGINE MyISAM; CREATE TABLE two LIKE one;
                INSERT INTO one VALUES (1); INSERT INTO two VALUES (1);
                CREATE TABLE merged (id int PRIMARY KEY) ENGINE MERGE UNION (one, two)""")) {
            Table shop = table(db.federation, "shop");
            assertThat(shop.primaryKey()).containsExactly(0);
            assertThat(shop.uniqueKeys()).containsExactly(List.of(0), List.of(1));
            assertThat(shop.indexes())
                    .singleElement()
                    .satisfies(index -> assertThat(index.keys())
                            .extracting(key -> key.order().isDescending())
                            .containsExactly(false, true));
            assertThat(table(db.federation, "sale").foreignKeys())
                    .singleElement()
                    .matches(key -> !key.isTrusted() && key.referencedTable().equals(shop.name()));
            assertThat(db.values("SELECT sale.id FROM sale JOIN shop ON shop.id = sale.shop"))
                    .isEmpty();
            assertThat(table(db.federation, "merged").uniqueKeys()).isEmpty();
            assertThat(db.values("SELECT id FROM " + db.name() + ".one")).containsExactly(1L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void statisticsComeFromIndexesAndHistograms(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE t (id int PRIMARY KEY, kind varchar(5), day date, e enum('x', 'y'), price decimal(6, 2));
                INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400)
                SELECT i, CASE i % 4 WHEN 0 THEN NULL WHEN 1 THEN 'é' ELSE 'b' END, DATE '2024-01-01' + INTERVAL i DAY, 'y', i / 4 FROM n""")) {
            assertThat(table(db.federation, "t").statistics().rows()).hasValue(400);
            assertThat(column(db, "id").histogram()).containsExactly(1L, 400L);
            for (String analyze : server == MySqlServer.MYSQL
                    ? List.of("ANALYZE TABLE t; ANALYZE TABLE t UPDATE HISTOGRAM ON kind, day, e, price")
                    : List.of(
                            "SET histogram_type = DOUBLE_PREC_HB; ANALYZE TABLE t PERSISTENT FOR ALL",
                            "SET histogram_type = JSON_HB; ANALYZE TABLE t PERSISTENT FOR ALL")) {
                db.execute(analyze);
                assertThat(column(db, "id").distinct()).hasValue(400);
                assertThat(column(db, "kind").nulls()).hasValue(0.25);
                assertThat(column(db, "kind").distinct()).hasValue(2);
                assertThat(column(db, "e").common().keySet()).isSubsetOf("y");
                assertThat(column(db, "day").histogram())
                        .startsWith(LocalDate.of(2024, 1, 2))
                        .endsWith(LocalDate.of(2025, 2, 4));
                List<Object> prices = column(db, "price").histogram();
                assertThat(((Number) prices.get(prices.size() / 2)).doubleValue())
                        .isCloseTo(50, within(2.0));
            }
            assertThat(column(db, "kind").common().get("é")).isCloseTo(0.25, within(1e-6));
        }
    }

    @ParameterizedTest
    @EnumSource
    void noViewGoesPastARowFilter(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE sale (id int) ENGINE MyISAM; INSERT INTO sale VALUES (1), (2);
                CREATE TABLE other (id int); INSERT INTO other VALUES (3);
                CREATE VIEW plain AS SELECT * FROM sale; CREATE VIEW nested AS SELECT * FROM plain;
                CREATE VIEW listed AS SELECT s.id FROM other, sale s;
                CREATE VIEW tricky AS SELECT 'from `' AS a, (SELECT max(id) FROM sale) AS id FROM other;
                CREATE VIEW shadowed AS WITH other AS (SELECT * FROM sale) SELECT * FROM other;
                CREATE FUNCTION sales() RETURNS int READS SQL DATA RETURN (SELECT count(*) FROM sale);
                CREATE VIEW called AS SELECT sales() AS id;
                CREATE TABLE merged (id int) ENGINE MERGE UNION (sale);
                CREATE VIEW over_merged AS SELECT * FROM merged;
                CREATE VIEW apart AS WITH w AS (SELECT * FROM other) SELECT w.id FROM w JOIN (SELECT 1 FROM other) d;
                SET sql_quote_show_create = 0; CREATE VIEW unquoted AS SELECT * FROM sale""")) {
            assertThat(filtered(db.federation, "sale")).containsExactly(2L);
            assertThat(filtered(db.federation, "apart")).containsExactly(3L);
            assertRefused(
                    db.federation,
                    "plain",
                    "nested",
                    "listed",
                    "tricky",
                    "shadowed",
                    "called",
                    "merged",
                    "over_merged",
                    "unquoted");

            // This user sees no definition but that of nested, and not the view beneath it.
            String user = db.name().substring(0, 12);
            db.execute(
                    "CREATE USER @ IDENTIFIED BY 'a+b'; GRANT SELECT ON sale TO @; GRANT SELECT ON listed TO @; GRANT SELECT, SHOW VIEW ON nested TO @"
                            .replace("@", user + "@'127.0.0.1'"));
            try (Federation guest = Federation.of(Source.jdbc("db", db.url.replace("root", user + "&password=a+b")))) {
                assertThat(Run.of(guest, "SELECT id FROM listed").values()).containsExactlyInAnyOrder(1L, 2L);
                assertThat(filtered(guest, "sale")).containsExactly(2L);
                assertRefused(guest, "listed", "nested");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aChangeOfSchemaIsNoticed(MySqlServer server) {
        try (MySqlDatabase db = new MySqlDatabase(server, """
                CREATE TABLE sale (id int); CREATE TABLE t (id int, UNIQUE KEY once (id)); INSERT INTO t VALUES (1);
                CREATE VIEW beneath AS SELECT id FROM t; CREATE VIEW above AS SELECT id FROM beneath""")) {
            assertThat(db.values("SELECT DISTINCT id FROM t WHERE id > 0")).containsExactly(1L);
            assertThat(filtered(db.federation, "above")).containsExactly(1L);
            db.execute(
                    "ALTER TABLE t DROP KEY once; INSERT INTO t VALUES (1); ALTER VIEW beneath AS SELECT id FROM sale");
            assertThat(db.values("SELECT DISTINCT id FROM t WHERE id > 0")).containsExactly(1L);
            assertRefused(db.federation, "above");
        }
    }

    private static void assertRefused(Federation federation, String... views) {
        for (String view : views) {
            assertThatThrownBy(() -> filtered(federation, view), view)
                    .hasMessageContaining(view + " needs a row filter of its own");
        }
    }

    private static List<Object> filtered(Federation federation, String relation) {
        SymbolTable symbols = federation
                .symbols()
                .withRowFilter(RelationName.of("sale"), Plans.column("id").eq(2).build());
        return Run.of(federation.plan(QueryOptimizer.standard()
                        .optimize(
                                Sql.reader(InputDialect.POSTGRESQL).readQuery("SELECT id FROM " + relation, symbols),
                                symbols)
                        .plan()))
                .values();
    }

    private static ColumnStatistics column(MySqlDatabase db, String name) {
        try (Federation anew = Federation.of(Source.jdbc("db", db.url))) {
            return table(anew, "t").statistics().columns().get(Name.of(name));
        }
    }

    private static Table table(Federation federation, String name) {
        return (Table) federation.symbols().find(RelationName.of(name));
    }
}
