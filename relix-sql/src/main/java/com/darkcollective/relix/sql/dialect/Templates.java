package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the templates of SQL in which <code>{0}</code> is the first argument. Each is a call, a CASE or in parentheses. */
final class Templates {
    /** The size of the largest argument that is written twice. */
    static final int REPEATABLE_SIZE = 20_000;

    private Templates() {}

    /** Fills a template. Gives null if that would repeat a volatile evaluation, or an argument too large to write twice. */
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
        int end = 0;
        for (int start = placeholder(template, 0); start >= 0; start = placeholder(template, end)) {
            boolean all = template.charAt(start + 1) == '*';
            int position = all ? arguments.size() : template.charAt(start + 1) - '0';
            Fragment argument = all ? Fragment.list(arguments) : arguments.get(position);
            if (used.get(position) && (argument.has(Fragment.Trait.VOLATILE) || argument.size() > REPEATABLE_SIZE)) {
                return null;
            }
            used.set(position);
            String before = template.substring(end, start);
            end = start + "{0}".length();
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

    /** Fills the template of a {@link Construct}, whose operands need no parentheses. */
    static Fragment clause(String template, Fragment... operands) {
        List<Object> parts = new ArrayList<>();
        int end = 0;
        for (int open = template.indexOf('{'); open >= 0; open = template.indexOf('{', open + 1)) {
            if (template.startsWith("}", open + 2) && Character.isDigit(template.charAt(open + 1))) {
                parts.add(template.substring(end, open));
                parts.add(operands[template.charAt(open + 1) - '0']);
                end = open + "{0}".length();
            }
        }
        parts.add(template.substring(end));
        return Fragment.atom(parts.toArray());
    }

    /** Where the next placeholder starts, or -1. */
    private static int placeholder(String template, int from) {
        int start = template.indexOf('{', from);
        while (start >= 0
                && !(template.startsWith("}", start + 2) && "0123456789*".indexOf(template.charAt(start + 1)) >= 0)) {
            start = template.indexOf('{', start + 1);
        }
        return start;
    }
}
