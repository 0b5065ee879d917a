package com.darkcollective.relix.conformance.oracle;

import com.darkcollective.relix.conformance.engine.JdbcEngine;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The statements that make a database, in PostgreSQL's SQL: tables, their rows, and views. */
public record Setup(List<String> statements) {
    private static final Pattern TABLE = Pattern.compile("CREATE TABLE (?:IF NOT EXISTS )?([\\w.\"]+)");
    private static final Pattern INSERT = Pattern.compile("(INSERT INTO \\w+ VALUES )\\((.*)\\)");
    private static final Pattern VIEW = Pattern.compile("CREATE VIEW (\\w+)");

    /** Each statement ends a line with its semicolon. */
    public static Setup of(String script) {
        return new Setup(Pattern.compile(";\\R")
                .splitAsStream(script.replaceAll("(?m)^--.*\\R?", ""))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList());
    }

    public String script() {
        return script(statements);
    }

    /** The views alone, to declare over tables that are in sources. */
    public String views() {
        return script(statements.stream()
                .filter(statement -> statement.startsWith("CREATE VIEW") || statement.startsWith("ALTER VIEW"))
                .toList());
    }

    /** With the rows of each INSERT in the opposite order. */
    public Setup reversed() {
        return new Setup(statements.stream()
                .map(statement -> INSERT.matcher(statement).replaceFirst(insert -> {
                    List<String> rows = Arrays.asList(insert.group(2).split("\\), \\(", -1));
                    Collections.reverse(rows);
                    return "$1(" + Matcher.quoteReplacement(String.join("), (", rows)) + ")";
                }))
                .toList());
    }

    public List<String> tables() {
        return named(TABLE);
    }

    /** Makes this all that a PostgreSQL database holds. */
    public void load(JdbcEngine postgres) {
        postgres.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public;\n" + script());
    }

    /** Makes some of the tables, and no view, all that a PostgreSQL database holds. */
    public void load(JdbcEngine postgres, List<String> kept) {
        load(postgres);
        named(VIEW).forEach(view -> postgres.execute("DROP VIEW IF EXISTS " + view + " CASCADE"));
        tables().stream()
                .filter(table -> !kept.contains(table))
                .forEach(table -> postgres.execute("DROP TABLE " + table + " CASCADE"));
    }

    private List<String> named(Pattern declaration) {
        return declaration
                .matcher(script())
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String script(List<String> statements) {
        return statements.stream().map(statement -> statement + ";\n").collect(Collectors.joining());
    }
}
