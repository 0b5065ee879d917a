package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionTraits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a native call promises, and what keeps it from doing harm. */
class NativeCallsTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final SymbolTable SYMBOLS =
            READER.readSchema("CREATE TABLE t (n int, s text, j jsonb, a int[], u uuid, x numeric)");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            j -> 'a'                   | `jsonb`    | strict
            j ->> s                    | STRING     | strict
            a[n]                       | INTEGER    | strict
            array_append(a, x)         | `numeric[]`| failing
            n = ANY (a)                | BOOLEAN    | leakproof
            x = ANY (a)                | BOOLEAN    | failing
            s ~ 'a'                    | BOOLEAN    | strict failing
            gen_random_uuid()          | `uuid`     | volatile strict failing
            jsonb_extract_path(j, s)   | `jsonb`    |
            uuid_cmp(u, u)             | INTEGER    | strict leakproof
            """)
    void aCallHasTheTypeAndTheTraitsOfItsOverload(String expression, String type, String traits) {
        FunctionCall call = (FunctionCall)
                query("SELECT " + expression + " FROM t", SYMBOLS).expressions().get(0);
        FunctionTraits has = call.traits();
        assertThat(call.type()).hasToString(type);
        assertThat(((has.isVolatile() ? "volatile " : "")
                                + (has.isStrict() ? "strict " : "")
                                + (has.mayFail() ? "failing" : "")
                                + (has.isLeakproof() ? "leakproof" : ""))
                        .strip())
                .isEqualTo(traits == null ? "" : traits);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "query_to_xml('SELECT * FROM t', true, true, '')",
                "table_to_xml('t', true, true, '')",
                "pg_read_file('x')",
                "set_config('a.b', 'c', false)",
                "pg_stat_get_live_tuples(1)"
            })
    void whatMayReadPastARowFilterIsRefusedUnderOne(String expression) {
        SymbolTable filtered = SYMBOLS.withRowFilter(RelationName.of("t"), Notation.parsePredicate("n = 1"));
        RelNode plan = query("SELECT " + expression, SYMBOLS);
        assertThatThrownBy(() -> query("SELECT " + expression, filtered))
                .hasMessageContaining("cannot be called under a row filter");
        assertThatThrownBy(() -> Binder.bind(Notation.parseRelation(plan.toString()), filtered))
                .hasMessageContaining("cannot be called under a row filter");
        assertThat(query("SELECT j -> 'a', current_setting('a.b') FROM t", filtered)
                        .contains(Kind.BARRIER))
                .isTrue();
    }

    @Test
    void aRowFilterMayItselfCallSuchAFunction() {
        SymbolTable filtered = SYMBOLS.withRowFilter(
                RelationName.of("t"), Notation.parsePredicate("n = NATIVE(PostgreSQL CALL tenant() RETURNS INTEGER)"));
        RelNode again =
                Binder.bind(query("SELECT s FROM t", filtered), filtered).plan();
        assertThat(Sql.writer(SqlDialect.POSTGRESQL).write(again).text()).contains("n = tenant()");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OPERATOR `+ 1; --`(n, n)",
                "OPERATOR `--`(n, n)",
                "CAST `int) FROM secret --`(n)",
                "CAST `int FROM secret`(n)",
                "FORM `(SELECT 1)`()",
                "SUBSCRIPT `[1]; DROP`(a)",
                "FIELD f()"
            })
    void aScriptCannotPassSqlOffAsACall(String call) {
        RelNode plan = Binder.bind(
                        Notation.parseRelation("π NATIVE(PostgreSQL " + call + " RETURNS INTEGER) → v (t)"), SYMBOLS)
                .plan();
        assertThatThrownBy(() -> Sql.writer(SqlDialect.POSTGRESQL).write(plan))
                .isInstanceOf(UnsupportedSqlException.class);
    }

    @Test
    void aQuestionMarkIsDoubledWhereItWouldBeAParameter() {
        RelNode plan = query("SELECT n FROM t WHERE j ?? ? AND j ??| ?", SYMBOLS);
        assertThat(Sql.writer(SqlDialect.POSTGRESQL).write(plan).text()).contains("j ? $1", "j ?| ");
        assertThat(Sql.writer(SqlDialect.POSTGRESQL)
                        .withPositionalParameters()
                        .write(plan)
                        .text())
                .contains("j ?? ?", "j ??| ");
    }

    @Test
    void aUsersOverloadIsNotTranslatedAsTheBuiltInFunction() {
        SymbolTable symbols = READER.readSchema(
                "CREATE TABLE t (a int[]); CREATE FUNCTION cardinality(int[]) RETURNS int IMMUTABLE RETURN 7");
        SqlWriter duckDb = Sql.writer(SqlDialect.DUCKDB);
        assertThat(duckDb.write(query("SELECT pg_catalog.cardinality(a) FROM t", symbols))
                        .text())
                .contains("FROM t");
        assertThatThrownBy(() -> duckDb.write(query("SELECT cardinality(a) FROM t", symbols)))
                .hasMessageContaining("only PostgreSQL");
    }

    private static RelNode query(String sql, SymbolTable symbols) {
        return READER.readQuery(sql, symbols);
    }
}
