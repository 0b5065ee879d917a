package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.SourceText;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opaque types have a structure, and are one type however they are spelt. */
class StructuredTypesTest {
    private static final SymbolTable SYMBOLS =
            Sql.reader(InputDialect.POSTGRESQL).readSchema("""
            CREATE TYPE public.mood AS ENUM ('sad', 'it''s ok');
            ALTER TYPE public.mood OWNER TO ann;
            CREATE TYPE size AS ENUM ('s');
            CREATE TYPE span AS RANGE (subtype = float8);
            CREATE DOMAIN postcode AS text NOT NULL CHECK (VALUE ~ '^[0-9]+$');
            CREATE TYPE address AS (street text COLLATE "C", code postcode);
            CREATE TABLE t (m "mood", ms mood[], a address, p postcode, ns int4[], u UUID, j jsonb, s size, r span);
            ALTER TYPE size ADD VALUE 'l';
            """);

    @Test
    void aColumnHasTheStructureThatItsTypeWasDeclaredWith() {
        assertThat(type("m").labels()).containsExactly("sad", "it's ok");
        assertThat(type("ms").element().labels()).hasSize(2);
        assertThat(type("a").fields()).extracting(Type.Field::name).containsExactly("street", "code");
        assertThat(List.of(type("p"), type("(a).code"))).containsOnly(Type.STRING);
        assertThat(type("ns").element()).isEqualTo(Type.INTEGER);
        assertThat(type("u")).isEqualTo(Type.UUID);
        assertThat(type("j")).isEqualTo(Type.JSONB).isNotEqualTo(Type.JSON);
    }

    @Test
    void anAlteredEnumStaysOneAndATypeOfAnotherKindKeepsItsName() {
        assertThat(type("s").kind()).isEqualTo(TypeKind.ENUM);
        assertThat(type("r").name()).isEqualTo("span");
    }

    @Test
    void duckDbSpellsTheStructureInTheName() {
        Type struct = Type.named("STRUCT(\"a, b\" DECIMAL(5,2)[], e ENUM('x)', 'y''s'))");

        assertThat(struct.fields()).extracting(Type.Field::name).containsExactly("a, b", "e");
        assertThat(struct.fields().get(0).type().element()).isEqualTo(Type.decimal(5, 2));
        assertThat(struct.fields().get(1).type().labels()).containsExactly("x)", "y's");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            m  | mood
            m  | public.mood
            m  | "public"."mood"
            ms | public.MOOD[]
            ns | integer[]
            ns | pg_catalog.int4 ARRAY
            u  | "uuid"
            """)
    void everySpellingIsOneTypeInSqlAndInTheNotation(String column, String spelling) {
        RelNode plan = query("SELECT 1 FROM t WHERE " + column + " = CAST($1 AS " + spelling + ")");

        assertThat(type("CAST(NULL AS " + spelling + ")"))
                .isEqualTo(type(column))
                .hasSameHashCodeAs(type(column));
        assertThat(Binder.bind(Notation.parseRelation(plan.toString()), SYMBOLS).plan())
                .isEqualTo(plan);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"m|other.mood", "m|\"Mood\"", "m|size", "ns|bigint[]", "j|json"})
    void anotherNameIsAnotherType(String column, String spelling) {
        assertThatThrownBy(() -> query("SELECT " + column + " = CAST($1 AS " + spelling + ") FROM t"))
                .hasMessageContaining("cannot compare");
    }

    @Test
    void aCastIsWrittenWithTheNameThatItWasGiven() {
        assertThat(Sql.writer(SqlDialect.POSTGRESQL)
                        .write(query("SELECT 'sad'::public.mood"))
                        .text())
                .contains("CAST('sad' AS public.mood)");
    }

    @Test
    void aCastToAnArrayDoesNotLoseTheSizeOfItsElements() {
        assertThat(Sql.writer(SqlDialect.POSTGRESQL)
                        .write(query("SELECT ns::numeric(3,1)[] FROM t"))
                        .text())
                .contains("CAST(ns AS numeric(3,1)[])");
    }

    private static Type type(String expression) {
        return query("SELECT " + expression + " FROM t").heading().get(0).type();
    }

    private static RelNode query(String sql) {
        return read(sql, SYMBOLS).queries().get(0);
    }

    private static Script read(String sql, SymbolTable symbols) {
        return Sql.reader(InputDialect.POSTGRESQL).read(new SourceText("test.sql", sql), symbols);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT p > 'x' FROM t
            SELECT p IN ('1', NULL) FROM t
            SELECT coalesce(p, 'none') FROM t
            SELECT CASE WHEN u IS NULL THEN p END FROM t
            SELECT p FROM t UNION ALL SELECT NULL
            """)
    void aValueThatMeetsADomainIsNotHeldToItsChecks(String text) {
        String written = Sql.writer(SqlDialect.POSTGRESQL).write(query(text)).text();
        assertThat(written).doesNotContain("postcode");
    }

    @Test
    void aNullIsNotHeldToADomainsNotNull() {
        RelNode plan = query("SELECT p FROM t").mapExpressions(p -> new LiteralOperand(null, p.type(), p.location()));
        assertThat(Sql.writer(SqlDialect.POSTGRESQL).write(plan).text()).startsWith("SELECT CAST(NULL AS TEXT) AS p");
    }
}
