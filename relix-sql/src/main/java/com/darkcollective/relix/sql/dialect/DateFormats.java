package com.darkcollective.relix.sql.dialect;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats of PostgreSQL's {@code to_char} that {@code strftime} has too. */
final class DateFormats {
    /** The two count years before Christ differently, so a mark holds the year's place. */
    private static final Map<String, String> FIELDS = Map.of(
            "YYYY", "#", "MM", "%m", "DD", "%d", "HH24", "%H", "HH12", "%I", "MI", "%M", "SS", "%S", "US", "%f", "Mon",
            "%b", "AM", "%p");

    /** DDD, SSSS and Y,YYY are fields of their own. */
    private static final Pattern PART =
            Pattern.compile("\\G(?:YYYY|MM|DD(?!D)|HH24|HH12|MI|SS(?!S|P)|US|Mon|AM|[-/:., _]|\"[TZ]\")");

    private DateFormats() {}

    /** Null if some part has no counterpart. */
    static @Nullable String forStrftime(String format) {
        StringBuilder translated = new StringBuilder();
        int end = 0;
        for (Matcher part = PART.matcher(format); part.find(); end = part.end()) {
            translated.append(FIELDS.getOrDefault(part.group(), part.group().replace("\"", "")));
        }
        return end > 0 && end == format.length() ? translated.toString() : null;
    }
}
