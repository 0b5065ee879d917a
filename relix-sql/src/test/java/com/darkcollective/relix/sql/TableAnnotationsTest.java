package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Index;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableStatistics;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The foreign keys and the indexes that a schema gives its tables. A tilde starts another text. */
class TableAnnotationsTest {
    private static final String PARENT = "CREATE TABLE p (id int PRIMARY KEY, a int, UNIQUE (id, a));";
    private static final String CHILD = "CREATE TABLE t (n int, s text);";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE TABLE t (n int REFERENCES p)                                                  | [n] → p
            CREATE TABLE t (n int REFERENCES p (id) ON DELETE SET NULL ON UPDATE NO ACTION NOT NULL) | [n] → p[id]
            CREATE TABLE t (n int, m int, FOREIGN KEY (n, m) REFERENCES p (id, a) MATCH FULL)    | [n, m] → p[id, a]
            CREATE TABLE t (n int REFERENCES p DEFERRABLE)                                       | [n] → p DEFERRABLE
            CREATE TABLE t (n int REFERENCES p INITIALLY DEFERRED)                               | [n] → p DEFERRABLE
            CREATE TABLE t (n int REFERENCES p NOT DEFERRABLE INITIALLY IMMEDIATE)               | [n] → p
            CREATE TABLE t (n int REFERENCES p NOT ENFORCED)                                     | [n] → p NOT ENFORCED
            CREATE TABLE t (n int REFERENCES p); CREATE TABLE h () INHERITS (t)                  | [n] → p NOT ENFORCED
            CREATE TABLE t (n int REFERENCES p) ~ CREATE TABLE h () INHERITS (t)                 | [n] → p NOT ENFORCED
            CREATE TABLE t (n int REFERENCES p); ALTER TABLE t DISABLE TRIGGER ALL               | [n] → p NOT ENFORCED
            CREATE TABLE t (n int REFERENCES p) ~ ALTER TABLE p DISABLE TRIGGER ALL              | [n] → p NOT ENFORCED
            CREATE TABLE t (n int REFERENCES p); ALTER TABLE t DISABLE TRIGGER audit             | [n] → p
            CREATE TABLE t (n int REFERENCES p) ~ ALTER TABLE t ADD m int                        | [n] → p
            @ ~ ALTER TABLE ONLY public.t ADD CONSTRAINT f FOREIGN KEY (n) REFERENCES public.p(id) | [n] → p[id]
            @ ALTER TABLE t ADD CONSTRAINT f FOREIGN KEY (n) REFERENCES p NOT VALID              | [n] → p NOT VALID
            @ ALTER TABLE t ADD CONSTRAINT f FOREIGN KEY (n) REFERENCES p NOT VALID ~ ALTER TABLE t VALIDATE CONSTRAINT f | [n] → p
            @ ALTER TABLE t ADD CONSTRAINT f FOREIGN KEY (n) REFERENCES p NOT VALID; ALTER TABLE t VALIDATE CONSTRAINT g | [n] → p NOT VALID
            @ SELECT 1; ALTER TABLE t ADD FOREIGN KEY (n) REFERENCES p                           | [n] → p
            CREATE TABLE t (n int REFERENCES p); DROP TABLE p CASCADE; CREATE TABLE p (id int)   | ''
            CREATE TABLE t (n int REFERENCES p); DROP TABLE t; @                                 | ''
            @ ALTER TABLE t ADD FOREIGN KEY (missing) REFERENCES p                               | ''
            @ ALTER TABLE missing ADD FOREIGN KEY (n) REFERENCES p                               | ''
            @ ALTER TABLE t ADD FOREIGN KEY (n) REFERENCES p (id, a)                             | ''
            CREATE TABLE t (n int REFERENCES db.public.p (id), m int)                            | [n] → p[id]
            CREATE TABLE t (n int REFERENCES p) PARTITION BY LIST (n); CREATE TABLE t1 PARTITION OF t DEFAULT; ALTER TABLE t1 DISABLE TRIGGER ALL | [n] → p NOT ENFORCED
            """)
    void keepsForeignKeysAndWhatDecidesTheirTrust(String texts, String expected) {
        List<ForeignKey> keys = table(read(texts), "t").foreignKeys();
        assertThat(keys.stream().map(ForeignKey::toString).collect(Collectors.joining()))
                .isEqualTo(expected);
        assertThat(keys).allMatch(key -> key.isTrusted() == !expected.matches(".*(DEFERRABLE|NOT).*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @ CREATE INDEX ON t (n)                                                   | btree τ n (t)
            @ ~ CREATE UNIQUE INDEX i ON public.t USING btree (n DESC NULLS LAST, s)  | unique btree τ n DESC, s (t)
            @ CREATE INDEX CONCURRENTLY IF NOT EXISTS i ON t USING HASH (lower(s))    | hash τ Lower(s) (t)
            @ CREATE INDEX i ON t ((n + 1)) INCLUDE (s) WITH (fillfactor = 70) WHERE s <> 'x' | btree τ n + 1 (σ s ≠ 'x' (t))
            @ CREATE UNIQUE INDEX i ON ONLY t (n)                                     | btree τ n (t)
            @ CREATE UNIQUE INDEX i ON t (n); CREATE TABLE h () INHERITS (t)          | btree τ n (t)
            @ CREATE INDEX i ON t (n); CREATE INDEX IF NOT EXISTS i ON t (s)          | btree τ n (t)
            @ CREATE INDEX i ON t (n) ~ INSERT INTO t VALUES (1, 'a')                 | btree τ n (t)
            CREATE MATERIALIZED VIEW t AS SELECT a FROM p; CREATE INDEX ON t (a)      | btree τ a (t)
            @ CREATE INDEX i ON t (n) ~ DROP INDEX IF EXISTS public.i                 | ''
            @ CREATE INDEX i ON t (n); ALTER INDEX i RENAME TO j; DROP INDEX j        | ''
            @ CREATE INDEX i ON t (s text_pattern_ops)                                | ''
            @ CREATE INDEX i ON t USING gin (undeclared('english', s))                | ''
            @ CREATE INDEX i ON t (n) WHERE n IN (SELECT 1)                           | ''
            @ CREATE INDEX i ON t (missing); CREATE INDEX j ON missing (n)            | ''
            """)
    void keepsTheIndexesThatItCanRead(String texts, String expected) {
        SymbolTable symbols = read(texts);
        List<Index> indexes = table(symbols, "t").indexes();
        assertThat(indexes).hasSize(expected.isEmpty() ? 0 : 1);
        for (Index index : indexes) {
            String kind = (index.isUnique() ? "unique " : "") + index.method() + " ";
            RelNode rows = Notation.parseRelation("t");
            if (index.condition() != null) {
                rows = new SelectionNode(index.condition(), rows, SourceLocation.NONE);
            }
            assertThat(expected).startsWith(kind);
            assertThat(Binder.bind(new SortNode(index.keys(), rows, SourceLocation.NONE), symbols)
                            .plan())
                    .isEqualTo(Binder.bind(Notation.parseRelation(expected.substring(kind.length())), symbols)
                            .plan());
        }
    }

    @Test
    void aTableKeepsItsPrimaryKeyAndItsStatisticsThroughAnotherText() {
        SymbolTable first = read("");
        SymbolTable measured = first.with(table(first, "p").withStatistics(TableStatistics.ofRows(7)));
        Table altered = table(read("ALTER TABLE p ADD b int", measured), "p");
        assertThat(altered.primaryKey()).containsExactly(0);
        assertThat(altered.statistics().rows()).hasValue(7);
    }

    private static Table table(SymbolTable symbols, String name) {
        return (Table) symbols.resolve(RelationName.of(name), SourceLocation.NONE);
    }

    private static SymbolTable read(String texts) {
        return read(PARENT + texts.replace("@", CHILD), SymbolTable.empty());
    }

    private static SymbolTable read(String texts, SymbolTable given) {
        SymbolTable symbols = given;
        for (String text : texts.split("~", -1)) {
            symbols = Sql.reader(InputDialect.POSTGRESQL)
                    .readLazily(new SourceText("schema.sql", text), symbols)
                    .symbols();
        }
        return symbols;
    }
}
