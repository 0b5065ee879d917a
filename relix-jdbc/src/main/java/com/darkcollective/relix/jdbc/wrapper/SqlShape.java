package com.darkcollective.relix.jdbc.wrapper;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement for the log: a query with {@code ?} for each literal and without its comments, and any other by its first
 * word. The text may be one that relix cannot read, so it is cut off wherever engines or settings disagree on where a
 * literal ends.
 */
enum SqlShape {
    /** Double quotes hold names. */
    STANDARD("\"[^\"\\n]*+\"|[\\[#]", "(?!)"),

    /** Double quotes may hold strings, and names and comments have other marks too. */
    LENIENT("`[^`'\"]*+`|\\[[^\\]'\"]*+\\]", "\"[^\"\\\\]*+\"");

    private static final int MAX_LENGTH = 2000;
    private static final Set<String> QUERIES = Set.of("SELECT", "WITH", "VALUES", "TABLE");
    private static final Set<String> OTHERS = Set.of(
            "INSERT",
            "UPDATE",
            "DELETE",
            "MERGE",
            "CREATE",
            "ALTER",
            "DROP",
            "TRUNCATE",
            "GRANT",
            "REVOKE",
            "SET",
            "SHOW",
            "CALL",
            "COPY",
            "EXPLAIN",
            "BEGIN",
            "COMMIT",
            "ROLLBACK");

    private final Pattern token;

    SqlShape(String name, String string) {
        token = Pattern.compile("(?<space>\\s++|--[^\\n\\r'\"`$]*+(?:\\n|\\r\\n|\\z)|/\\*[^*'\"`$]*+(?<!/)\\*/)"
                + "|(?<literal>'[^'\\\\]*+'|\\.?\\d[\\w.]*+|(?i:true|false)\\b|" + string + ")"
                + "|(?<word>[\\p{L}_][\\p{L}\\w]*+)"
                + "|(?!--|/\\*)[-+*/%<>=!~^&|@?:.,()\\]]|\\$\\d++|" + name);
    }

    String of(String sql) {
        StringBuilder shape = new StringBuilder();
        Matcher next = token.matcher(sql);
        boolean begun = false;
        int at = 0;
        for (; shape.length() < MAX_LENGTH && next.region(at, sql.length()).lookingAt(); at = next.end()) {
            if (!begun && next.group("word") != null) {
                String verb = next.group().toUpperCase(Locale.ROOT);
                if (!QUERIES.contains(verb)) {
                    return OTHERS.contains(verb) ? verb + " …" : "…";
                }
                begun = true;
            }
            if (next.group("space") != null) {
                appendOnce(shape, ' ');
            } else if (next.group("literal") != null) {
                appendOnce(shape, '?');
            } else {
                shape.append(next.group());
            }
        }
        String rest = sql.substring(at).strip();
        return shape.append(rest.isEmpty() || rest.equals(";") ? "" : "…")
                .toString()
                .strip();
    }

    private static void appendOnce(StringBuilder shape, char mark) {
        if (shape.isEmpty() || shape.charAt(shape.length() - 1) != mark) {
            shape.append(mark);
        }
    }
}
