package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.testkit.cases.RowText;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas that change. A tilde starts another text, and an at sign stands for a table t with a row. */
class MigrationTest {
    private static final SqlReader READER = Sql.reader(InputDialect.POSTGRESQL);
    private static final String TABLE =
            "CREATE TABLE t (a int PRIMARY KEY, b int NOT NULL); INSERT INTO t VALUES (1, 2);";

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            @ CREATE VIEW v AS TABLE t; ALTER TABLE t RENAME b TO c; ALTER TABLE t ADD b int DEFAULT 7 # SELECT b FROM v # 2
            @ CREATE VIEW v AS TABLE t ~ ALTER TABLE t RENAME TO u; CREATE TABLE t (a int) # TABLE v # 1|2
            @ CREATE VIEW v AS SELECT (SELECT max(a) FROM t) m; ALTER TABLE t DROP b, ADD c text # TABLE v # 1
            @ CREATE VIEW v AS TABLE t; CREATE VIEW w AS SELECT b FROM v; ALTER VIEW v RENAME b TO c; ALTER VIEW v RENAME TO x # SELECT w.b, c FROM w, x # 2|2
            @ CREATE VIEW v AS SELECT a FROM t; ALTER TABLE t SET SCHEMA s; ALTER SCHEMA s RENAME TO z # SELECT * FROM v, z.t # 1|1|2
            @ SET search_path = s, public; CREATE TABLE t (n int); INSERT INTO t VALUES (5); CREATE VIEW v AS TABLE t; RESET ALL # SELECT * FROM s.v, t # 5|1|2
            CREATE SCHEMA s CREATE VIEW v AS SELECT count(*) FROM t CREATE TABLE t (n int) # TABLE s.v # 0
            CREATE RECURSIVE VIEW r (n) AS SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3 # SELECT sum(n) FROM r # 6
            CREATE TABLE t (a int, s text); COPY t (s, a) FROM stdin;¶it's\\t;\t1¶\\N\t2¶\\. ¶\\unrestrict k # SELECT a, length(s) FROM t # 1|6 2|NULL
            """)
    void givesItsRows(String schema, String query, String rows) {
        SymbolTable symbols = read(schema);
        Answer answer = ReferenceEvaluator.over(symbols).evaluate(READER.readQuery(query, symbols));
        assertThat(answer.rows().stream().map(RowText::of).sorted().collect(Collectors.joining(" ")))
                .isEqualTo(rows);
    }

    /** Each column of t, with ! if it is NOT NULL, and then the keys. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            @ ALTER TABLE t DROP CONSTRAINT IF EXISTS t_pkey, ALTER b DROP NOT NULL # a! b []
            @ ALTER TABLE t RENAME TO u; ALTER INDEX t_pkey RENAME TO k; ALTER TABLE u DROP CONSTRAINT k; ALTER TABLE u RENAME TO t # a! b! []
            @ ALTER TABLE t DROP CONSTRAINT t_b_not_null, DROP CONSTRAINT IF EXISTS t_b_fkey # a! b [[0]]
            @ ~ ALTER TABLE t DROP CONSTRAINT whatever # a b []
            @ CREATE UNIQUE INDEX i ON t (b); ALTER TABLE t ADD UNIQUE USING INDEX i, DROP a # b! [[0]]
            CREATE TABLE t (a int CONSTRAINT n NOT NULL NO INHERIT, r daterange, PRIMARY KEY (a, r WITHOUT OVERLAPS)) # a! r! [[0, 1]]
            CREATE TABLE t (a numeric(3,-2), b numeric(2,5), CONSTRAINT n NOT NULL b) # a b! []
            CREATE TYPE p AS (a int, b text); CREATE TABLE t OF p (PRIMARY KEY (a), b WITH OPTIONS NOT NULL) # a! b! [[0]]
            CREATE TABLE m (a int PRIMARY KEY); CREATE TABLE t (LIKE m INCLUDING ALL, b int) # a! b [[0]]
            CREATE TABLE m (a int PRIMARY KEY); CREATE TABLE t (x) AS SELECT a, 1 b FROM m # x b []
            CREATE TABLE p (a int NOT NULL) PARTITION BY LIST (a); CREATE TABLE t PARTITION OF p DEFAULT; ALTER TABLE p ADD b int, ALTER a DROP NOT NULL # a b []
            CREATE TYPE e AS ENUM ('x'); CREATE TABLE t (a int, m e); DROP TYPE e CASCADE; DROP SCHEMA IF EXISTS s # a []
            @ DO $$ BEGIN CREATE TYPE e AS ENUM ('x'); EXCEPTION WHEN duplicate_object THEN null; END $$ # a! b! [[0]]
            @ DO $$ BEGIN IF NOT EXISTS (SELECT 1 FROM pg_constraint WHERE conname = 'u') THEN ALTER TABLE t ADD CONSTRAINT u UNIQUE (b); END IF; END $$ # a! b! [[0]]
            @ DO $$ BEGIN IF NOT EXISTS (SELECT FROM information_schema.columns WHERE table_name = 't' AND column_name = 'c') THEN ALTER TABLE t ADD c int; END IF; END $$ # a! b! c [[0]]
            @ DO $$ BEGIN IF random() < 0.5 THEN ALTER TABLE t ALTER b DROP NOT NULL; END IF; END $$ # a! b [[0]]
            @ DO $$ DECLARE n text; BEGIN FOR n IN SELECT 't' LOOP EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', n); END LOOP; END $$ # a! b! [[0]]
            @ DO $$ DECLARE n text; BEGIN FOR n IN SELECT conname FROM pg_constraint LOOP EXECUTE 'ALTER TABLE t DROP CONSTRAINT ' || n; END LOOP; END $$ # a b []
            @ DO $$ BEGIN EXECUTE format('ALTER TABLE %I ADD CONSTRAINT %I UNIQUE (b)', f(), g()); EXECUTE format('DROP POLICY p ON %I', f()); END $$ # a! b! [[0]]
            CREATE TABLE t (a int CONSTRAINT k UNIQUE); ALTER TABLE k RENAME TO j; ALTER TABLE t DROP CONSTRAINT j # a []
            @ UPDATE t SET b = 3; SELECT count(*) FROM t; SET timezone = 'UTC'; nonsense; ALTER TABLE t ADD c int # a! b! c [[0]]
            """)
    void leavesItsTable(String schema, String expected) {
        Table table = (Table) read(schema).resolve(RelationName.of("t"), SourceLocation.NONE);
        String columns =
                String.join(" ", Lists.map(table.columns(), each -> each.name() + (each.nullable() ? "" : "!")));
        assertThat(columns + " " + table.uniqueKeys()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"ENABLE, true", "DISABLE, false"})
    void rowSecurityOnAComputedTableMayBeOnAny(String verb, boolean secured) {
        String schema = "@ DO $$ BEGIN EXECUTE format('ALTER TABLE %I " + verb + " ROW LEVEL SECURITY', 't'); END $$";
        Table table = (Table) read(schema).resolve(RelationName.of("t"), SourceLocation.NONE);
        assertThat(table.hasRowSecurity()).isEqualTo(secured);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            @ DO $$ BEGIN IF random() < 0.5 THEN ALTER TABLE t DROP b; END IF; END $$ # t # relix does not know t
            @ CREATE VIEW v AS TABLE t; DO $$ BEGIN EXECUTE 'ALTER TABLE ' || f() || ' DROP b'; END $$ # v # relix does not know v
            @ DO $$ BEGIN EXECUTE f() || 'SELECT 1'; END $$ # t # relix does not know t
            @ CALL migrate() ~ CREATE TABLE IF NOT EXISTS t (a int) # public.t # relix does not know t
            @ CREATE FUNCTION f() RETURNS void AS $$ ALTER TABLE t ADD c int $$ LANGUAGE sql; SELECT f() # t # relix does not know t
            @ CREATE TABLE s.t (a int); ALTER TABLE t FROBNICATE # t # may have changed it (ALTER TABLE … FROBNICATE
            @ BEGIN; ALTER TABLE t ADD UNIQUE (b); ROLLBACK # t # rolled back
            @ CREATE VIEW v AS SELECT b FROM t; ALTER TABLE t DROP b CASCADE # v # unknown relation v
            @ DELETE FROM t WHERE a = 1 # t # relix does not know the rows of t
            """)
    void saysWhatItNoLongerBelieves(String schema, String relation, String problem) {
        SymbolTable symbols = read(schema);
        assertThatThrownBy(
                        () -> ReferenceEvaluator.over(symbols).evaluate(READER.readQuery("TABLE " + relation, symbols)))
                .hasMessageContaining(problem);
    }

    private static SymbolTable read(String texts) {
        SymbolTable symbols = SymbolTable.empty();
        for (String text : texts.replace("@", TABLE).replace('¶', '\n').split("~", -1)) {
            symbols = READER.readLeniently(new SourceText("schema.sql", text), symbols)
                    .symbols();
        }
        return symbols;
    }
}
