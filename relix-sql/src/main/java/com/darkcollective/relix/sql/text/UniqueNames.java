package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes names that differ in more than letter case, and that no engine cuts, trims or rejects. */
public final class UniqueNames {
    private static final int MAX_BYTES = 56;
    private static final Pattern UNSOUND = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{10000}-\\x{10FFFF}]");

    private final Predicate<String> reserved;
    private final Map<String, Integer> taken = new HashMap<>();

    public UniqueNames() {
        this(name -> false);
    }

    /** No name will be one that {@code reserved} accepts in lower case. */
    public UniqueNames(Predicate<String> reserved) {
        this.reserved = reserved;
    }

    public Name take(Name wanted) {
        Name base = portable(wanted);
        Name name = base;
        while (reserved.test(name.folded()) || taken.putIfAbsent(name.folded(), 1) != null) {
            String text = base.text() + "_" + taken.merge(base.folded(), 2, (count, unused) -> count + 1);
            name = base.isQuoted() ? Name.quoted(text) : Name.of(text);
        }
        return name;
    }

    /** Whether a name stays as it is, unless it is taken. */
    public static boolean isPortable(Name name) {
        return portable(name).equals(name);
    }

    /** MySQL trims the blanks and control characters at either end of a name, or rejects them, and has no emoji in one. */
    private static Name portable(Name name) {
        String text = name.text();
        int end = 0;
        boolean sound = true;
        for (int bytes = 0; end < text.length(); end++) {
            char unit = text.charAt(end);
            bytes += unit < 0x80 ? 1 : 4;
            if (bytes > MAX_BYTES) {
                break;
            }
            sound &= !Character.isISOControl(unit) && !Character.isSurrogate(unit);
        }
        String kept = text.substring(0, end);
        kept = (sound ? kept : UNSOUND.matcher(kept).replaceAll("_")).trim();
        return kept.isEmpty() ? Name.of("value") : kept.equals(text) ? name : Name.quoted(kept);
    }
}
