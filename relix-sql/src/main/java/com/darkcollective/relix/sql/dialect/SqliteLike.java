package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import java.util.List;

/** SQLite's LIKE ignores the case of ASCII letters and of no others, so any other match becomes a GLOB. */
final class SqliteLike {
    private SqliteLike() {}

    static Fragment write(Sqlite sqlite, LikePredicate like, Fragment value, Fragment pattern) {
        String constant = LikePatterns.restate(like, "*", "?", character -> quoted(character, like.ignoresCase()));
        if (like.ignoresCase() && (constant == null || constant.chars().allMatch(c -> c < 0x80))) {
            return sqlite.escaped(Dialect.match(like, value, "LIKE", pattern), like);
        }
        return Dialect.match(
                like, value, "GLOB", constant != null ? sqlite.string(constant) : glob(sqlite, pattern, like.escape()));
    }

    private static String quoted(String character, boolean eitherCase) {
        int lower = Character.toLowerCase(character.codePointAt(0));
        int upper = Character.toUpperCase(character.codePointAt(0));
        if (eitherCase && lower != upper) {
            return "[" + Character.toString(lower) + Character.toString(upper) + "]";
        }
        return "*?[".contains(character) ? "[" + character + "]" : character;
    }

    /** Escaped characters are set aside as noncharacters while the wildcards are replaced. */
    private static Fragment glob(Sqlite sqlite, Fragment pattern, String escape) {
        List<String> escapable = escape.isEmpty() ? List.of() : List.of(escape, "%", "_");
        Fragment glob = pattern;
        for (int i = 0; i < escapable.size(); i++) {
            glob = Fragment.call(
                    "REPLACE", glob, sqlite.string(escape + escapable.get(i)), sqlite.character(0xFDD0 + i));
        }
        List<String> steps = List.of(escape, "", "[", "[[]", "*", "[*]", "?", "[?]", "%", "*", "_", "?");
        for (int i = escape.isEmpty() ? 2 : 0; i < steps.size(); i += 2) {
            glob = Fragment.call("REPLACE", glob, sqlite.string(steps.get(i)), sqlite.string(steps.get(i + 1)));
        }
        for (int i = 0; i < escapable.size(); i++) {
            glob = Fragment.call(
                    "REPLACE",
                    glob,
                    sqlite.character(0xFDD0 + i),
                    sqlite.string("*?[".contains(escapable.get(i)) ? "[" + escapable.get(i) + "]" : escapable.get(i)));
        }
        return glob;
    }
}
