package com.darkcollective.relix.sql.text;

import com.darkcollective.relix.ast.Name;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Makes names that differ in more than letter case, and are short enough that no engine cuts them. */
public final class UniqueNames {
    private static final int MAX_BYTES = 56;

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
        Name base = shortened(wanted);
        Name name = base;
        while (reserved.test(name.folded()) || taken.putIfAbsent(name.folded(), 1) != null) {
            String text = base.text() + "_" + taken.merge(base.folded(), 2, (count, unused) -> count + 1);
            name = base.isQuoted() ? Name.quoted(text) : Name.of(text);
        }
        return name;
    }

    private static Name shortened(Name name) {
        String text = name.text();
        int end = 0;
        for (int bytes = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
            bytes += text.charAt(end) < 0x80 ? 1 : 4;
            if (bytes > MAX_BYTES) {
                return Name.quoted(text.substring(0, end));
            }
        }
        return text.isEmpty() ? Name.of("value") : name;
    }
}
