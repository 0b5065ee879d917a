package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A dialect's spellings of functions, one to a line: the name, the number of arguments, and SQL in which {@code {0}}
 * is the first. Each is a call or is in parentheses. "-" says that the dialect has no such function.
 */
final class Templates {
    /** Spellings that suit most engines. */
    static final String COMMON = """
            Rand         0 RANDOM()
            Now          0 CURRENT_TIMESTAMP
            CurrentUser  0 CURRENT_USER
            Nz           2 COALESCE({0}, {1})
            IIf          3 CASE {0} WHEN TRUE THEN {1} WHEN FALSE THEN {2} END
            Between      3 ({0} BETWEEN {1} AND {2})
            Position     2 STRPOS({0}, {1})
            StartsWith   2 STARTS_WITH({0}, {1})
            SplitPart    3 SPLIT_PART({0}, {1}, {2})
            LPad         2 LPAD({0}, {1}, ' ')
            RPad         2 RPAD({0}, {1}, ' ')
            DateTrunc    2 DATE_TRUNC({0}, {1})
            RoundAway    1 ROUND({0})
            RoundAway    2 ROUND({0}, {1})
            Substring    2 SUBSTR({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END)
            Substring    3 SUBSTR({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END, CASE WHEN {1} >= 1 THEN {2} WHEN {1} + {2} < 1 THEN 0 ELSE {1} + {2} - 1 END)
            Substr       2 SUBSTR({0}, CASE WHEN {1} > 0 THEN {1} WHEN {1} = 0 OR LENGTH({0}) + {1} < 0 THEN 1 ELSE LENGTH({0}) + {1} + 1 END)
            Substring.fails 3 {2} < 0 AND {0} IS NOT NULL AND {1} IS NOT NULL
            EndsWith     2 (RIGHT({0}, LENGTH({1})) = {1})
            Chr          1 -
            IeeePower    2 POWER({0}, {1})
            FiniteExp    1 EXP({0})
            FiniteExp.fails 1 {0} > 709.782712893384 AND {0} <= 1.7976931348623157E308 OR {0} < -745.1332191019411 AND {0} >= -1.7976931348623157E308
            Power.fails  2 ABS({0}) <= 1.7976931348623157E308 AND ABS({1}) <= 1.7976931348623157E308 AND NOT COALESCE(ABS(POWER({0}, {1})) <= 1.7976931348623157E308 AND (POWER({0}, {1}) <> 0 OR {0} = 0), FALSE)
            Capitals     1 UPPER(REPLACE({0}, 'ß', 'ẞ'))
            FloatText    1 -
            RealText     1 -
            IntervalPart 2 -
            CalendarDifference 2 -
            """;

    /** The size of the largest argument that is written twice. */
    static final int REPEATABLE_SIZE = 20_000;

    private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d)}");

    private final Map<String, String> bySignature = new HashMap<>();

    /** Later tables override earlier ones. */
    Templates(String... tables) {
        for (String table : tables) {
            table.lines()
                    .map(line -> line.split(" +", 3))
                    .forEach(words -> bySignature.put(words[0].toLowerCase(Locale.ROOT) + words[1], words[2]));
        }
    }

    @Nullable
    String find(String function, int arguments) {
        return bySignature.get(function.toLowerCase(Locale.ROOT) + arguments);
    }

    /** Fills a template. Gives null if that would repeat a draw, or an argument too large to write twice. */
    static @Nullable Fragment fill(String template, List<Fragment> arguments) {
        List<Object> parts = new ArrayList<>();
        BitSet used = new BitSet();
        Matcher matcher = ARGUMENT.matcher(template);
        int end = 0;
        while (matcher.find()) {
            int position = Integer.parseInt(matcher.group(1));
            Fragment argument = arguments.get(position);
            if (used.get(position) && (argument.has(Fragment.Trait.VOLATILE) || argument.size() > REPEATABLE_SIZE)) {
                return null;
            }
            used.set(position);
            String before = template.substring(end, matcher.start());
            end = matcher.end();
            boolean delimited = (before.endsWith("(") || before.endsWith(", "))
                    && (template.startsWith(")", end)
                            || template.startsWith(",", end)
                            || template.startsWith(" AS ", end));
            parts.add(before);
            parts.add(delimited ? argument : argument.atLeast(Precedence.ATOM));
        }
        parts.add(template.substring(end));
        return Fragment.atom(parts.toArray());
    }
}
