package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Queries at the sizes that relix promises to handle. Each has at least one row on the table here. */
final class HugeQueries {
    static final SymbolTable SYMBOLS = SymbolTable.of(Notation.parse("""
            table t (id: INTEGER PRIMARY KEY, a: INTEGER, b: INTEGER) := [
            | id | a | b |
            | 1  | 1 | 1 |
            ]
            """));

    private HugeQueries() {}

    static Stream<Named<Supplier<RelNode>>> all() {
        return Stream.of(
                sql(
                        "10,000 branches",
                        "SELECT * FROM (" + list(10_000, "SELECT a FROM t WHERE b = @", " UNION ALL ")
                                + ") u WHERE a > 0"),
                sql("5,000 joins", "SELECT t.a FROM t " + list(5_000, "JOIN t t@ ON t.a = t@.b", " ")),
                sql("2,000 NATURAL JOINs", "SELECT * FROM " + list(2_000, "t t@", " NATURAL JOIN ")),
                algebra("2,000 ⋈", list(2_000, "t", " ⋈ ")),
                algebra(
                        "5,000 joins, leaning right",
                        list(5_000, "t AS t@ ⋉ t@.a > 0 (", "") + "t" + ")".repeat(5_000)),
                sql("10,000 conjuncts", "SELECT t.a FROM t, t u WHERE " + list(10_000, "t.a + @ >= u.b", " AND ")),
                sql(
                        "10,000 levels of AND and OR",
                        "SELECT a FROM t WHERE " + list(5_000, "a <> -@ AND (b = -@ OR (", "") + "b > 0"
                                + "))".repeat(5_000)),
                sql("100,000 members", "SELECT a FROM t WHERE a IN (" + list(100_000, "@", ",") + ")"),
                sql(
                        "3,000 nested selects",
                        "SELECT a FROM (".repeat(3_000) + "TABLE t" + list(3_000, ") x WHERE a <> -@", "")),
                sql(
                        "3,000 nested IN",
                        "SELECT a FROM t WHERE b IN (".repeat(3_000) + "SELECT a FROM t" + ")".repeat(3_000)),
                sql("3,000 limits", "SELECT -a AS a FROM (".repeat(3_000) + "TABLE t" + ") x LIMIT 9".repeat(3_000)),
                algebra("200 squares", "σ a > 0 (" + "π a * a → a (".repeat(200) + "t" + ")".repeat(201)),
                algebra("1,500 barriers", list(1_500, "σ a ≠ -@ (BARRIER (", "") + "t" + "))".repeat(1_500)),
                algebra(
                        "1,500 filters that may fail over 1,500 γ",
                        "σ " + list(1_500, "1 // a > -@", " ∧ ") + " (" + "γ a, MAX(b) → b (".repeat(1_500) + "t"
                                + ")".repeat(1_501)),
                algebra(
                        "2,000 ⟕ under IS NULL",
                        list(2_000, "σ t@.id IS NULL (t AS t@ ⟖ t.a < t@.a (", "") + "t" + "))".repeat(2_000)));
    }

    /** The pattern, once for each number below {@code count}, with that number in place of each {@code @}. */
    static String list(int count, String pattern, String separator) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("@", String.valueOf(i)))
                .collect(Collectors.joining(separator));
    }

    private static Named<Supplier<RelNode>> sql(String name, String text) {
        return Named.of(name, () -> Sql.reader(InputDialect.POSTGRESQL).readQuery(text, SYMBOLS));
    }

    private static Named<Supplier<RelNode>> algebra(String name, String text) {
        return Named.of(name, () -> Notation.parseRelation(text));
    }
}
