package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills the templates of SQL in which <code>{0}</code> is the first argument. Each is a call, a CASE or in parentheses. */
final class Templates {
    /** The size of the largest argument that is written twice. */
    static final int REPEATABLE_SIZE = 20_000;

    private static final Pattern ARGUMENT = Pattern.compile("\\{([\\d*])}");

    private Templates() {}

    /** Fills a template. Gives null if that would repeat a draw, or an argument too large to write twice. */
    static @Nullable Fragment fill(String template, List<Fragment> arguments) {
        if (template.equals("{0}")) {
            return arguments.get(0);
        }
        if (template.equals("{||}")) {
            return Fragment.joined(
                    Precedence.CONCATENATION,
                    " || ",
                    Lists.map(arguments, argument -> argument.atLeast(Precedence.ATOM)));
        }
        List<Object> parts = new ArrayList<>();
        BitSet used = new BitSet();
        Matcher matcher = ARGUMENT.matcher(template);
        int end = 0;
        while (matcher.find()) {
            boolean all = matcher.group(1).equals("*");
            int position = all ? arguments.size() : Integer.parseInt(matcher.group(1));
            Fragment argument = all ? Fragment.list(arguments) : arguments.get(position);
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
            parts.add(all || delimited ? argument : argument.atLeast(Precedence.ATOM));
        }
        parts.add(template.substring(end));
        return Fragment.atom(parts.toArray());
    }
}
