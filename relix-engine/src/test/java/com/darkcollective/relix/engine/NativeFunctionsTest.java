package com.darkcollective.relix.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.function.AggregateFunction;
import com.darkcollective.relix.analysis.function.ScalarFunction;
import com.darkcollective.relix.analysis.function.Typing;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A function that only one engine has runs there, or nowhere. */
class NativeFunctionsTest {
    private static Shop shop;
    private static SymbolTable symbols;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = new Shop(
                folder,
                "CREATE TABLE tag (id INTEGER, name TEXT); INSERT INTO tag VALUES (2, 'a'), (3, 'b');",
                "CREATE TABLE item (id INTEGER); INSERT INTO item VALUES (2), (3), (4);");
        Typing text = Typing.fixed(List.of(Type.STRING), Type.STRING, FunctionTraits.PURE.asStrict());
        symbols = shop.federation
                .symbols()
                .with(ScalarFunction.of("quote", text)
                        .implementedBy((arguments, type) -> "never used")
                        .nativeTo("SQLite"))
                .with(AggregateFunction.of(
                                "product", Typing.fixed(List.of(Type.INTEGER), Type.DOUBLE, FunctionTraits.PURE))
                        .nativeTo("DuckDB"))
                .with(ScalarFunction.of("Digits", text)
                        .readAs("DuckDB:in_digits")
                        .spelled("SQLite,DuckDB HEX({0})"));
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    private static RelNode plan(String query) {
        RelNode read = Sql.reader(InputDialect.DUCKDB)
                .read(new SourceText("query", query), symbols)
                .queries()
                .get(0);
        return QueryOptimizer.standard().optimize(read, symbols).plan();
    }

    @Test
    void itIsNeitherFoldedNorEvaluated() {
        RelNode plan = plan("SELECT quote('a' || 'b') AS q");
        assertThat(Sql.writer(SqlDialect.SQLITE).write(plan).text()).contains("QUOTE('ab')");
        assertThatThrownBy(() -> ReferenceEvaluator.over(symbols).evaluate(plan))
                .hasMessageContaining("quote has no implementation");
    }

    @Test
    void anotherDialectRefusesItByName() {
        assertThatThrownBy(() -> Sql.writer(SqlDialect.DUCKDB).write(plan("SELECT quote(name) FROM tag")))
                .isInstanceOf(UnsupportedSqlException.class)
                .hasMessageContaining("cannot write quote for DuckDB: only SQLite has that function");
        assertThatThrownBy(() -> Sql.writer(SqlDialect.SQLITE).write(plan("SELECT product(id) FROM item")))
                .hasMessageContaining("cannot write product for SQLite: only DuckDB has that function");
    }

    @Test
    void aSourceIsSentItsOwnAndNoOther() {
        Shop.Run own = shop.run(symbols, "SELECT item.id FROM tag JOIN item USING (id) WHERE quote(name) = $$'b'$$");
        assertThat(own.texts()).containsExactly("[3]");
        assertThat(own.sql(0)).contains("QUOTE(");

        Shop.Run other = shop.run(symbols, "SELECT product(CAST(id AS INTEGER)) FROM tag");
        assertThat(other.texts()).containsExactly("[6.0]");
        assertThat(other.sql(0)).doesNotContain("PRODUCT");
    }

    @Test
    void aUsersFunctionMayHaveNamesAndSpellingsOfItsOwn() {
        RelNode plan = plan("SELECT in_digits('a') AS d");
        assertThat(Sql.writer(SqlDialect.SQLITE).write(plan).text()).contains("HEX('a')");
        assertThatThrownBy(() -> Sql.writer(SqlDialect.POSTGRESQL).write(plan))
                .hasMessageContaining("cannot write Digits for PostgreSQL");
    }
}
