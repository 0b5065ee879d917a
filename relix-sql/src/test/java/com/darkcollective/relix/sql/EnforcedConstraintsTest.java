package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A schema's NOT NULL and keys are believed only where PostgreSQL holds every row of a scan to them. */
class EnforcedConstraintsTest {
    private static final String PARTITIONED = """
            CREATE TABLE t (n int NOT NULL) PARTITION BY LIST (n);
            CREATE TABLE p (n int NOT NULL) PARTITION BY LIST (n);
            ALTER TABLE ONLY t ATTACH PARTITION p DEFAULT;""";

    /** A tilde starts another text, and an at sign stands for t with its partition p. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE TABLE t (n int PRIMARY KEY)                                                     | true  | true
            CREATE TABLE t (n int) ~ ALTER TABLE ONLY t ADD PRIMARY KEY (n)                        | true  | true
            CREATE TABLE t (n int PRIMARY KEY DEFERRABLE)                                          | true  | false
            CREATE TABLE t (n int); ALTER TABLE t ADD CONSTRAINT c NOT NULL n NOT VALID            | false | false
            CREATE TABLE t (n int CHECK (n IS NOT NULL) NOT ENFORCED)                              | false | false
            CREATE TABLE t (n int); CREATE UNIQUE INDEX ON t (n) WHERE n > 0                       | false | false
            CREATE FOREIGN TABLE t (n int NOT NULL) SERVER s                                       | false | false
            CREATE FOREIGN TABLE t (n int) SERVER s ~ ALTER FOREIGN TABLE t ALTER n SET NOT NULL   | false | false
            CREATE TABLE t (n int PRIMARY KEY); CREATE TABLE h () INHERITS (t)                     | false | false
            CREATE TABLE t (n int PRIMARY KEY) ~ CREATE TABLE h () INHERITS (t)                    | false | false
            CREATE TABLE t (n int); CREATE TABLE h () INHERITS (t) ~ ALTER TABLE t ADD UNIQUE (n)  | false | false
            CREATE TABLE b (n int PRIMARY KEY); CREATE TABLE t () INHERITS (b)                     | false | false
            @ ALTER TABLE t ADD PRIMARY KEY (n)                                                    | true  | true
            @ ALTER TABLE ONLY t ADD PRIMARY KEY (n)                                               | true  | false
            @ ALTER TABLE ONLY t ADD PRIMARY KEY (n); ALTER TABLE ONLY p ADD PRIMARY KEY (n)       | true  | true
            @ CREATE FOREIGN TABLE f PARTITION OF p DEFAULT SERVER s                               | false | false
            @ CREATE FOREIGN TABLE f (n int NOT NULL) SERVER s; ALTER TABLE p ATTACH PARTITION f DEFAULT | false | false
            """)
    void believesOnlyWhatIsEnforced(String texts, boolean notNull, boolean key) {
        Table table = (Table) read(texts).resolve(RelationName.of("t"), SourceLocation.NONE);
        assertThat(table.columns().get(0).nullable()).isEqualTo(!notNull);
        assertThat(table.uniqueKeys()).hasSize(key ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @ ~ CREATE FOREIGN TABLE f PARTITION OF p DEFAULT SERVER s | a foreign partition of a table that another text
            @ ALTER TABLE p ATTACH PARTITION t DEFAULT                 | p would be a partition of itself
            """)
    void refusesAPartitionThatItCannotFollow(String texts, String problem) {
        assertThatThrownBy(() -> read(texts)).hasMessageContaining(problem);
    }

    private static SymbolTable read(String texts) {
        SymbolTable symbols = SymbolTable.empty();
        for (String text : texts.replace("@", PARTITIONED).split("~", -1)) {
            symbols = Sql.reader(InputDialect.POSTGRESQL)
                    .readLazily(new SourceText("schema.sql", text), symbols)
                    .symbols();
        }
        return symbols;
    }
}
