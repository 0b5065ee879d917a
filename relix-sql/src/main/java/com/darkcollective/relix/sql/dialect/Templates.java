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
