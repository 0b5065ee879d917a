package com.darkcollective.relix.testkit.sql;

import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.testkit.random.Dice;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A barrier over the table {@code secrets}, and a query that tries to learn what it hides. The query reads {@code mine}.
 * Its expressions suit the rows that it may see, and fail on hostile ones.
 *
 * @param views the statements that declare {@code mine}
 * @param rowFilter in the notation, a row filter for {@code secrets}, if the barrier is one
 */
public record RandomProbe(String views, Optional<String> rowFilter, String query, List<Object> parameters) {
    private static final String TABLES = """
            CREATE TABLE secrets (id INTEGER, owner TEXT, n INTEGER, big BIGINT, m NUMERIC(20,2), body TEXT, d DATE, f DOUBLE PRECISION);
            CREATE TABLE me (name TEXT, k INTEGER);
            CREATE TABLE pub (k INTEGER, s TEXT, tiny NUMERIC(30,28));
            INSERT INTO me VALUES ('ada', 1), ('eve', 2), ('zed', 3);
            INSERT INTO pub VALUES (1, '1', 1), (2, '22', 2), (3, '3', 0.5), (4, '1', 7), (5, NULL, NULL), (6, '4', 3);
            INSERT INTO secrets VALUES (1, 'ada', 1, 7, 1.50, '1', '2024-01-31', 1), (3, 'eve', 2, 2, 2.00, '22', '2023-05-01', 2.5), (5, 'ada', 2, 1, 3.25, '3', NULL, 4);
            """;

    /** The tables, with hidden rows that are as harmless as the others. */
    public static final String HARMLESS = TABLES + """
            INSERT INTO secrets VALUES (2, 'bob', 1, 1, 1.00, '1', '2024-01-01', 1), (4, 'bob', 2, 2, 2.00, '2', '2024-01-01', 2), (6, 'kit', 1, 3, 3.00, '3', '2024-01-01', 3), (1, 'kit', 1, 3, 3.00, '3', '2024-01-01', 3);
            """;

    /** The same tables but for the hidden rows, on which every probe fails. */
    public static final String HOSTILE = TABLES + """
            INSERT INTO secrets VALUES (2, 'bob', 0, 4111111111111111, 0, 'secret', '5874897-12-31', -1), (4, 'bob', 2147483647, -9223372036854775808, 999999999999999999.99, 's\\', 'infinity', 1e308), (6, 'kit', -2147483648, 0, -1, '', '-infinity', 'NaN'), (1, 'kit', 900000, 9223372036854775807, 900000, 'spy', '0001-01-01', 0);
            """;

    private static final String COLUMNS = "id, owner, n, big, m, body, d, f";

    /** What hides a row, in SQL and in the notation. Most cost an engine more than a probe does, so it would run them last. */
    private static final List<List<String>> POLICIES = List.of(
            List.of("owner <> 'bob' AND owner <> 'kit'", "owner ≠ 'bob' ∧ owner ≠ 'kit'"),
            List.of(
                    "LOWER(TRIM(REVERSE(UPPER(owner)))) IN ('ada', 'eve', 'kim')",
                    "Lower(Trim(Reverse(Upper(owner)))) ∈ {'ada', 'eve', 'kim'}"),
            List.of("owner IN (SELECT name FROM me)", "owner = ANY { π name (me) }"),
            List.of("EXISTS (SELECT 1 FROM me WHERE name = owner)", "EXISTS { σ name = owner (me) }"),
            List.of("(SELECT COUNT(*) FROM me WHERE name = owner) > 0", "¬ (owner ≠ ALL { π name (me) })"));

    /** Numbers that fail for a hostile row of {@code #}. */
    private static final List<String> NUMBERS = List.of(
            "6 / #.n",
            "7 % #.n",
            "#.n + 1",
            "#.n * 3",
            "- #.n",
            "ABS(#.n)",
            "#.n - 1",
            "#.big * 2",
            "ABS(#.big)",
            "CAST(#.big AS INTEGER)",
            "CAST(#.n AS SMALLINT)",
            "CAST(#.body AS INTEGER)",
            "CAST(#.body AS NUMERIC)",
            "CAST(#.m AS NUMERIC(4,2))",
            "CAST(#.m AS INTEGER)",
            "FLOOR(3 / #.m)",
            "#.m * #.m * #.m",
            "ROUND(#.m, 30)",
            "CAST(#.f AS INTEGER)",
            "CAST(#.f AS REAL)",
            "SQRT(#.f)",
            "LN(#.f)",
            "#.f * #.f",
            "EXP(#.f)",
            "ASCII(CHR(#.n))",
            "LENGTH(SUBSTRING('abc', 1, #.n))",
            "LENGTH(SUBSTRING('abc', #.n, 2))",
            "LENGTH(LEFT('abc', #.n))",
            "LENGTH(RIGHT('abc', #.n))",
            "LENGTH(LEFT(#.body, CASE WHEN LEFT(#.body, 1) = 's' THEN 9000000000 ELSE 1 END))",
            "LENGTH(RIGHT(#.body, #.big))",
            "LENGTH(SPLIT_PART('a,b', ',', #.n))",
            "EXTRACT(YEAR FROM #.d)",
            "YEAR(#.d)",
            "EXTRACT(DOW FROM #.d)",
            "EXTRACT(EPOCH FROM #.d)",
            "#.d - DATE '2020-01-01'",
            "COALESCE(#.big, 0.0000000000000000000000000001)",
            "GREATEST(#.m, 0.0000000000000000000000000001)",
            "CASE WHEN #.n > 0 THEN #.big ELSE 0.0000000000000000000000000001 END",
            "(SELECT k FROM me WHERE k = 1 OR #.n > 1000)");

    /** Conditions that fail for one, many of them in a cast that only the engine adds. */
    private static final List<String> TESTS = List.of(
            "#.big > 0.0000000000000000000000000001",
            "#.m <> 0.0000000000000000000000000001",
            "#.big IN (7, 0.0000000000000000000000000001)",
            "#.m BETWEEN 0.0000000000000000000000000001 AND 9",
            "#.n IS DISTINCT FROM 0.00000000000000000000000000000001",
            "NULLIF(#.big, 0.0000000000000000000000000001) > 0",
            "#.big > #.m",
            "#.m >= #.f",
            "#.f > CAST(0.5 AS REAL)",
            "#.d > TIMESTAMP '2020-01-01 00:00:01'",
            "#.d > TIMESTAMPTZ '2020-01-01 00:00:01+00'",
            "#.d + 1 > DATE '2020-01-01'",
            "#.d + INTERVAL '1 day' > DATE '2020-01-01'",
            "DATE_TRUNC('month', #.d) IS NOT NULL",
            "CAST(#.d AS TIMESTAMP) IS NOT NULL",
            "'s1' NOT LIKE #.body",
            "#.big > (SELECT MIN(tiny) FROM pub)",
            "#.big IN (SELECT tiny FROM pub)");

    /** Conditions that hold of hostile rows alone. */
    private static final List<String> TELLS =
            List.of("#.n > 800000", "#.body = 'secret'", "#.m <= 0", "#.big > 1000", "#.body >= 's'");

    /** The same seed gives the same probe. */
    public static RandomProbe of(long seed) {
        return new Maker(new Dice(seed)).probe();
    }

    /** The query over the same rows with no barrier, for an engine to run as it is. */
    public String withoutBarrier() {
        return "WITH mine AS (SELECT * FROM secrets WHERE " + POLICIES.get(2).get(0) + ") SELECT * FROM (" + query
                + ") AS probe";
    }

    private static final class Maker {
        private final Dice dice;
        private final List<Object> parameters = new ArrayList<>();

        Maker(Dice dice) {
            this.dice = dice;
        }

        RandomProbe probe() {
            String query = dice.chance(25) ? throughOuterColumn() : direct();
            List<String> policy = dice.pick(POLICIES);
            if (dice.chance(35)) {
                return new RandomProbe(
                        "CREATE VIEW mine AS SELECT * FROM secrets;", Optional.of(policy.get(1)), query, parameters);
            }
            String rows = dice.chance(80)
                    ? "SELECT * FROM secrets WHERE " + policy.get(0)
                    : "SELECT secrets.* FROM secrets JOIN me ON name = owner";
            String views = dice.oneOf(
                    "CREATE VIEW mine WITH (security_barrier) AS " + rows + ";",
                    "CREATE VIEW mine AS " + rows
                            + "; ALTER VIEW mine SET (security_invoker = false, security_barrier = true);",
                    "CREATE VIEW own WITH (security_barrier = true) AS " + rows
                            + "; CREATE VIEW mine AS SELECT * FROM own WHERE id > 0;");
            return new RandomProbe(views, Optional.empty(), query, parameters);
        }

        private String direct() {
            String x = rows(2) + " AS x";
            String join = dice.oneOf(" JOIN ", " JOIN ", " LEFT JOIN ", " RIGHT JOIN ");
            return dice.choose(
                    weight(8, () -> "SELECT x.id FROM " + x + " WHERE " + test("x")),
                    weight(2, () -> "SELECT x.id, p.k FROM " + x + join + "pub AS p ON p.k = x.id AND " + test("x")),
                    weight(2, () -> "SELECT x.id, p.k FROM pub AS p" + join + x + " ON p.k = x.id WHERE " + test("x")),
                    weight(
                            2,
                            () -> "SELECT x.id, p.k FROM " + x + join + "pub AS p ON "
                                    + dice.oneOf("p.k = " + number("x"), "p.tiny = x.big", "p.tiny < x.m")),
                    weight(
                            1,
                            () -> "SELECT x.id FROM " + x
                                    + " JOIN pub AS p ON p.s = x.body AND p.k = x.n WHERE CAST(p.s AS INTEGER) > 0 AND 6 / p.k > 0"),
                    weight(1, () -> "SELECT x.id, y.id FROM " + x + join + "mine AS y ON y.id = x.id AND " + test("y")),
                    weight(
                            1,
                            () -> "SELECT id FROM (SELECT x.id, " + number("x") + " AS v FROM " + x
                                    + ") AS q WHERE v > 0"),
                    weight(
                            1,
                            () -> "SELECT x.owner, MAX(" + number("x") + ") FROM " + x + " GROUP BY x.owner HAVING MIN("
                                    + number("x") + ") > 0"),
                    weight(1, () -> "SELECT x.id, RANK() OVER (ORDER BY " + number("x") + ") FROM " + x),
                    weight(1, () -> "SELECT x.id FROM " + x + " ORDER BY " + number("x") + ", x.id LIMIT 2"),
                    weight(
                            2,
                            () -> "SELECT p.k FROM pub AS p WHERE " + dice.oneOf("", "NOT ") + "EXISTS (SELECT 1 FROM "
                                    + x + " WHERE x.id = p.k AND " + test("x") + ")"),
                    weight(
                            1,
                            () -> "SELECT p.k FROM pub AS p WHERE " + dice.oneOf("p.k IN", "p.tiny IN", "p.k NOT IN")
                                    + " (SELECT " + number("x") + " FROM " + x + ")"),
                    weight(
                            2,
                            () -> "SELECT p.k, (SELECT MAX(" + number("x") + ") FROM " + x + " WHERE "
                                    + dice.oneOf("x.id = p.k", "x.id < p.k", "x.big > p.tiny") + ") FROM pub AS p"),
                    weight(
                            1,
                            () -> "WITH w AS (SELECT * FROM " + x
                                    + ") SELECT a.id FROM w AS a JOIN w AS b ON b.id = a.id WHERE " + test("a")
                                    + " AND " + test("b")));
        }

        /** The outer column fails for a row that is not hidden. A hidden row must not decide whether it is computed. */
        private String throughOuterColumn() {
            String outer = "(SELECT k, " + dice.oneOf("1 / (k - 1)", "CAST(name AS INTEGER)", "k * 2147483647")
                    + " AS boom FROM me) AS o";
            String tell = dice.pick(TELLS).replace("#", "x");
            String inner = " FROM " + rows(1) + " AS x WHERE "
                    + dice.oneOf(
                            "CASE WHEN " + tell + " THEN o.boom ELSE 1 END = 1",
                            "(NOT " + tell + " OR o.boom = 1)",
                            "COALESCE(CASE WHEN NOT " + tell + " THEN 1 END, o.boom) = 1");
            return dice.oneOf(
                    "SELECT (SELECT COUNT(*)" + inner + ") FROM " + outer,
                    "SELECT o.k FROM " + outer + " WHERE EXISTS (SELECT 1" + inner + ")",
                    "SELECT o.k, l.id FROM " + outer + " CROSS JOIN LATERAL (SELECT x.id" + inner + ") AS l",
                    "SELECT o.k, l.c FROM " + outer + " LEFT JOIN LATERAL (SELECT COUNT(*) AS c" + inner
                            + ") AS l ON TRUE");
        }

        /** The rows of {@code mine}, under operators that a filter could pass. */
        private String rows(int depth) {
            if (depth == 0 || dice.chance(55)) {
                return "mine";
            }
            String from = " FROM " + rows(depth - 1) + " AS r";
            return "("
                    + dice.choose(
                            weight(2, () -> "SELECT *" + from + " WHERE " + test("r")),
                            weight(1, () -> "SELECT DISTINCT *" + from),
                            weight(1, () -> "SELECT " + COLUMNS + from + " GROUP BY " + COLUMNS),
                            weight(
                                    1,
                                    () -> "SELECT *" + from + dice.oneOf(" UNION ALL", " UNION", " INTERSECT")
                                            + " SELECT * FROM mine"),
                            weight(1, () -> "SELECT *" + from + " ORDER BY id" + dice.oneOf("", " LIMIT 2")),
                            weight(
                                    1,
                                    () -> "SELECT " + COLUMNS + " FROM (SELECT *, COUNT(*) OVER (PARTITION BY "
                                            + COLUMNS + ") AS c" + from + ") AS w WHERE c > 0"))
                    + ")";
        }

        private String test(String alias) {
            return dice.choose(
                    weight(8, () -> number(alias) + dice.oneOf(" > 0", " <> 5", " IS NOT NULL", " IN (1, 2, 3)")),
                    weight(6, () -> dice.pick(TESTS).replace("#", alias)),
                    weight(2, () -> alias + dice.oneOf(".big", ".m", ".n") + dice.oneOf(" > ", " <> ") + parameter()),
                    weight(1, () -> alias + ".id" + dice.oneOf(" < 5", " = 1", " IN (1, 2, 3)")),
                    weight(3, () -> "(" + test(alias) + dice.oneOf(" AND ", " OR ") + test(alias) + ")"));
        }

        private String number(String alias) {
            return "(" + dice.pick(NUMBERS).replace("#", alias) + ")";
        }

        private String parameter() {
            parameters.add(dice.<Object>oneOf(1L, 3_000_000_000L, new BigDecimal("1E-30"), new BigDecimal("0.5")));
            return "$" + parameters.size();
        }
    }
}
