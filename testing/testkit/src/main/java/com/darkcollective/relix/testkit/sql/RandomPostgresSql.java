package com.darkcollective.relix.testkit.sql;

import static com.darkcollective.relix.testkit.random.Dice.weight;

import com.darkcollective.relix.testkit.random.Dice;
import java.util.List;
import java.util.Optional;

/**
 * A database and queries over it, in PostgreSQL's SQL: decimals of mixed scales, extreme integers, floating point, CHAR,
 * times, failing expressions behind guards and fences, barriers, sorted subqueries and recursion.
 */
public final class RandomPostgresSql {
    /** Each run of this many seeds shares a database, which is slow to load. */
    public static final int QUERIES_TO_A_DATABASE = 200;

    /**
     * A query.
     *
     * @param ordered whether the order of the rows is part of the answer
     * @param core if the select list computes something unguarded for every row, the query that gives those rows
     */
    public record Query(String text, boolean ordered, Optional<String> core) {
        Query(String text, boolean ordered) {
            this(text, ordered, Optional.empty());
        }
    }

    private final Vocabulary vocabulary;
    private final String script;

    private RandomPostgresSql(long seed, boolean own) {
        ThemedTables tables = new ThemedTables(new Dice(~Math.floorDiv(seed, QUERIES_TO_A_DATABASE)));
        this.vocabulary = tables.vocabulary(own);
        this.script = tables.script();
    }

    /** The database of a seed. */
    public static RandomPostgresSql of(long seed) {
        return new RandomPostgresSql(seed, false);
    }

    /** The same database, whose queries also have arrays, JSON, rows, set-returning functions and PostgreSQL's own clauses. */
    public static RandomPostgresSql withOwnForms(long seed) {
        return new RandomPostgresSql(seed, true);
    }

    /** The statements that make the tables, their rows and the views. */
    public String script() {
        return script;
    }

    /** Whether the session's time zone can change an answer. */
    public boolean hasTimes() {
        return vocabulary.theme().contains(Sort.TIMESTAMP);
    }

    /** The same seed gives the same text. */
    public Query query(long seed) {
        Dice dice = new Dice(seed);
        QueryText queries = new QueryText(dice, vocabulary);
        TermScope scope = TermScope.top(dice.oneOf(0, 1, 1, 1, 1, 2, 2));
        if (dice.chance(5)) {
            return new Query(queries.star(scope), false);
        }
        if (dice.chance(25)) {
            return new Query(queries.ofASemanticLayer(), false);
        }
        List<Sort> sorts = queries.sorts();
        RelationText core = queries.query(scope, sorts);
        String from = " FROM (" + core.text() + ") AS q";
        String order = queries.totalOrder(sorts.size());
        String sorted = " FROM (SELECT *" + from + order + ") AS sorted";
        List<Term> columns = core.columns().stream()
                .map(name -> new Term("q." + name, Sort.ofColumn(name), true))
                .toList();
        String column = dice.pick(core.columns());
        return dice.choose(
                weight(60, () -> new Query(core.text(), false)),
                weight(12, () -> new Query("SELECT *" + from + order, true)),
                weight(4, () -> new Query("SELECT " + column + sorted + dice.oneOf("", " LIMIT 2", " OFFSET 1"), true)),
                weight(
                        2,
                        () -> new Query("SELECT *, ROW_NUMBER() OVER (), LAG(" + column + ") OVER ()" + sorted, false)),
                weight(2, () -> new Query("SELECT STRING_AGG(CAST(" + column + " AS TEXT), '>')" + sorted, false)),
                weight(8, () -> new Query(inexact(dice, columns) + from, false)),
                weight(
                        6,
                        () -> new Query(
                                "SELECT *, " + unguarded(dice, columns) + from, false, Optional.of(core.text()))));
    }

    /** The cast says where it overflows, since a table in SQLite has wider integers. */
    private static String unguarded(Dice dice, List<Term> columns) {
        List<Term> typed = columns.stream()
                .map(term ->
                        new Term("CAST(" + term.text() + " AS " + term.sort().type() + ")", term.sort(), true))
                .toList();
        return Hazard.among(dice, typed).orElseThrow().value();
    }

    /** A select list whose last digits may differ, and which nothing reads. */
    private static String inexact(Dice dice, List<Term> columns) {
        List<String> numbers = columns.stream()
                .filter(term -> List.of(Sort.NUMBER, Sort.EXTREME, Sort.DECIMAL).contains(term.sort()))
                .map(Term::text)
                .toList();
        String number = dice.pick(numbers);
        return dice.oneOf(
                "SELECT AVG(" + number + "), SUM(" + dice.pick(numbers) + ")",
                "SELECT *, AVG(" + number + ") OVER ()",
                "SELECT *, " + number + " / 3.0",
                "SELECT *, CAST(" + number + " AS NUMERIC) / NULLIF(" + dice.pick(numbers) + ", 0)");
    }
}
