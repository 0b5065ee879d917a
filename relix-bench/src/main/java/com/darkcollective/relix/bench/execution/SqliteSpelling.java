package com.darkcollective.relix.bench.execution;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The few changes of wording that SQLite needs in TPC-H and the lookups. They owe nothing to relix's writer, which is under test. */
final class SqliteSpelling {
    private static final Pattern COLUMN_NAMES = Pattern.compile("(?i)\\)\\s+AS\\s+(\\w+)\\s*(\\([\\w\\s,]+\\))");

    private SqliteSpelling() {}

    static String of(String sql) {
        return withoutColumnNames(sql)
                .replaceAll("(?i)\\bCAST\\(\\s*('[-\\d]+')\\s+AS\\s+date\\)|\\bDATE\\s+('[-\\d]+')", "$1$2")
                .replaceAll("(?i)\\bextract\\(year\\s+FROM\\s+(\\w+)\\)", "CAST(strftime('%Y', $1) AS INTEGER)")
                .replaceAll("(?i)\\bsubstring\\((\\w+)\\s+FROM\\s+(\\d+)\\s+FOR\\s+(\\d+)\\)", "substr($1, $2, $3)")
                .replace(" WITH (security_barrier)", "");
    }

    /** Only a WITH can name the columns of a subquery. */
    private static String withoutColumnNames(String sql) {
        Matcher names = COLUMN_NAMES.matcher(sql);
        if (!names.find()) {
            return sql;
        }
        int start = names.start();
        for (int depth = 1; depth > 0; ) {
            char each = sql.charAt(--start);
            depth += each == ')' ? 1 : each == '(' ? -1 : 0;
        }
        return sql.substring(0, start)
                + "(WITH %1$s %2$s AS %3$s SELECT * FROM %1$s) AS %1$s"
                        .formatted(names.group(1), names.group(2), sql.substring(start, names.start() + 1))
                + withoutColumnNames(sql.substring(names.end()));
    }
}
