package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that declare, fill and replace tables and views. */
class DeclarationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            CREATE TABLE q (a int, d date); INSERT INTO q VALUES (2); TABLE q                          # 2|NULL
            INSERT INTO public.u (f, d, a) (VALUES ('3', NULL, 2)); SELECT f > 2 FROM u WHERE a = 2             # true
            CREATE TABLE q (a int DEFAULT 1 + 1, b int); INSERT INTO q VALUES (DEFAULT, 5); TABLE q    # 2|5
            CREATE TABLE q (a serial_number); INSERT INTO q VALUES (NULL); TABLE q                     # NULL
            CREATE TABLE q (a "date"); INSERT INTO q VALUES ('2026-01-31'); SELECT a + 1 FROM q        # 2026-02-01
            CREATE VIEW v (n) AS SELECT a, 0 z FROM u; SELECT n, z FROM v                              # 1|0 9|0
            CREATE VIEW v AS SELECT a FROM u; INSERT INTO u VALUES (2, NULL, 0); TABLE v                        # 1 2 9
            INSERT INTO t VALUES (5, 8, ''); SELECT a FROM big                                             # 1 2 5
            CREATE VIEW v AS SELECT 1; CREATE VIEW IF NOT EXISTS v AS SELECT 2; TABLE v                # 1
            CREATE VIEW v AS SELECT 1 n; CREATE VIEW w AS TABLE v; CREATE OR REPLACE VIEW public.v AS SELECT 2 n; TABLE w # 2
            DROP TABLE IF EXISTS q; CREATE TABLE q (a int); SELECT count(*) FROM q                     # 0
            DROP TABLE u CASCADE; CREATE TABLE public.u (z int); SELECT count(z) FROM u                # 0
            CREATE TABLE q (a int); CREATE OR REPLACE TABLE q (z int); SELECT count(z) FROM q          # 0
            BEGIN; INSERT INTO u VALUES (2, NULL, 0); END; SELECT count(*) FROM u                               # 3
            CREATE INDEX atomic ON t (a); ALTER TABLE IF EXISTS q ADD UNIQUE (a); SELECT 1             # 1
            SELECT public.u.a FROM public.u                                                            # 1 9
            CREATE TABLE s.q (a int); CREATE TABLE public.q (b int); SELECT count(b) FROM q, s.q       # 0
            CREATE VIEW v AS TABLE u; ALTER TABLE u ADD b int DEFAULT 3; SELECT * FROM v WHERE a = 9    # 9|NULL|0
            CREATE VIEW v AS SELECT 1 n; CREATE VIEW w AS TABLE v; CREATE OR REPLACE VIEW v AS SELECT 2 n, 3 m; TABLE w # 2
            WITH u AS (SELECT 5 a) SELECT x.a FROM public.u x                                          # 1 9
            """)
    void givesItsRows(String sql, String rows) {
        assertThat(Shop.rows(InputDialect.POSTGRESQL, sql)).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            INSERT INTO t VALUES (▸1, 1, '')                                   # two rows of t have the same a
            INSERT INTO t VALUES (▸NULL)                                       # column a of t cannot be NULL
            INSERT INTO t VALUES (5, 5, ''), (▸6, 7)                           # this row has 2 values for 3 columns
            INSERT INTO t VALUES (▸5)                                          # relix does not know the default of b
            INSERT INTO ▸big VALUES (5)                                        # big is not a table
            INSERT INTO t ▸SELECT * FROM t                                     # an INSERT of anything but VALUES
            CREATE TABLE q (a real UNIQUE); INSERT INTO q VALUES (0), (▸'-0')  # two rows of q have the same a
            CREATE TABLE q (a int); CREATE TABLE ▸public.q (a int)             # public.q is declared twice
            CREATE TABLE q (a int); CREATE VIEW ▸q AS SELECT 1                 # q is declared twice
            CREATE VIEW ▸v AS SELECT a FROM t WHERE a = $1                     # a view cannot have parameters
            TABLE t; INSERT INTO ▸t VALUES (5)                                 # changing t after a query
            CREATE VIEW v AS SELECT 1; TABLE v; CREATE OR REPLACE VIEW ▸v AS SELECT 2 # changing v after a query
            CREATE TABLE p (a int); CREATE TABLE c () INHERITS (p); INSERT INTO ▸c VALUES (1) # an INSERT into a table that shares
            DROP TABLE u; ▸TABLE u                                             # unknown relation u
            ▸UPDATE t SET b = 1                                                # UPDATE is not supported
            SELECT 1 FROM ▸other.t x                                           # unknown relation other.t
            CREATE INDEX i ON t (a) ▸SELECT 1                                  # expected ';'
            ALTER TABLE t OWNER TO me ▸INSERT INTO t VALUES (5)                # expected ';'
            ALTER VIEW ▸t SET (security_barrier = true)                        # t is not a view
            SET standard_conforming_strings = off▸;                            # turning standard_conforming_strings off
            """)
    void pointsAtTheFault(String marked, String problem) {
        Shop.assertFault(marked, problem);
    }
}
