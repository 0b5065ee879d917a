package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The regular expressions of PostgreSQL that RE2 can be made to read alike. Each method gives null for any other: one
 * with back references, lookarounds, options, or classes that depend on the locale.
 */
final class Re2Patterns {
    private static final String ESCAPE = "\\\\[\\p{Punct}d]";
    private static final String MEMBER = "[^\\[\\]\\\\-]";
    private static final String ATOM =
            ESCAPE + "|\\[\\^?+-?+(?:" + MEMBER + "(?:-" + MEMBER + ")?+|" + ESCAPE + ")++-?+]|[^\\\\\\[\\](){}|*+?^$]";

    /** An atom or the end of a group, with its quantifier, or else what takes none. RE2 repeats at most 1,000 times. */
    private static final Pattern PIECE =
            Pattern.compile("\\G(?:(" + ATOM + "|\\))([*+?]|\\{([1-9]?\\d)(?:,([1-9]?\\d)?)?})?|\\((?:\\?:)?|[|^$])");

    private static final Pattern RANGE = Pattern.compile("\\\\.|(" + MEMBER + ")-(" + MEMBER + ")|[a-zA-Z]");
    private static final int MOST_REPEATS = 1_000;

    private Re2Patterns() {}

    /** For a test of whether there is a match, to which it is all one which match an engine prefers. */
    static @Nullable String test(String pattern, boolean ignoresCase) {
        List<MatchResult> pieces = pieces(pattern);
        if (pieces == null || (ignoresCase && !pattern.matches("\\p{ASCII}*"))) {
            return null;
        }
        StringBuilder translated = new StringBuilder("(?s)"); // PostgreSQL's dot matches a line's end.
        for (MatchResult piece : pieces) {
            String atom = piece.group(1);
            String cased = atom != null && ignoresCase ? inBothCases(atom) : atom;
            if (atom != null && cased == null) {
                return null;
            }
            translated.append(atom == null ? piece.group() : cased + Objects.requireNonNullElse(piece.group(2), ""));
        }
        return translated.toString();
    }

    /**
     * For a call that takes the match. PostgreSQL's is the longest, and RE2's the first by preference. They are the same
     * where there is no group or choice and only one quantifier varies. The match must not be empty.
     */
    static @Nullable String extent(String pattern) {
        List<MatchResult> pieces = pieces(pattern);
        if (pieces == null || Lists.any(pieces, piece -> piece.group().matches("[(|].*"))) {
            return null;
        }
        long varying = pieces.stream()
                .filter(piece -> piece.group(2) != null && !piece.group(2).matches("\\{\\d+}"))
                .count();
        boolean consumes = Lists.any(
                pieces,
                piece -> piece.group(1) != null
                        && (piece.group(2) == null || piece.group(2).matches("\\+|\\{[1-9].*")));
        return varying <= 1 && consumes ? test(pattern, false) : null;
    }

    /** For a pattern of SIMILAR TO that has no escapes, and only letters, digits and ranges in its brackets. */
    static @Nullable String similar(String pattern) {
        return pattern.matches("(?:[^\\[\\]\\\\\"]|\\[[a-zA-Z0-9-]++])*+")
                        && pieces(pattern.replaceAll("[$^]", "x")) != null
                ? test(
                        "^(?:"
                                + pattern.replaceAll("[.^$]", "\\\\$0")
                                        .replace("%", ".*")
                                        .replace('_', '.')
                                        .replace("(", "(?:")
                                + ")$",
                        false)
                : null;
    }

    private static @Nullable List<MatchResult> pieces(String pattern) {
        List<MatchResult> pieces = PIECE.matcher(pattern).results().toList();
        int depth = 0;
        long repeats = 1;
        for (MatchResult piece : pieces) {
            depth += piece.group().startsWith("(") ? 1 : piece.group().startsWith(")") ? -1 : 0;
            String most = Objects.requireNonNullElse(piece.group(4), Objects.requireNonNullElse(piece.group(3), "1"));
            repeats *= Math.max(1, Integer.parseInt(most));
            if (depth < 0 || (repeats > MOST_REPEATS && pattern.contains("("))) {
                return null;
            }
        }
        int end = pieces.isEmpty() ? 0 : pieces.get(pieces.size() - 1).end();
        return depth == 0 && end == pattern.length() ? pieces : null;
    }

    /** RE2's own folding would also take the Kelvin sign for a K. */
    private static @Nullable String inBothCases(String atom) {
        if (!atom.startsWith("[")) {
            return atom.matches("[a-zA-Z]") ? "[" + both(atom) + "]" : atom;
        }
        boolean plain = RANGE.matcher(atom)
                .results()
                .allMatch(range -> range.group(1) == null || range.group().matches("[a-z]-[a-z]|[A-Z]-[A-Z]|\\d-\\d"));
        return plain
                ? RANGE.matcher(atom)
                        .replaceAll(part -> Matcher.quoteReplacement(
                                part.group().startsWith("\\") ? part.group() : both(part.group())))
                : null;
    }

    private static String both(String letters) {
        return letters.toLowerCase(Locale.ROOT) + letters.toUpperCase(Locale.ROOT);
    }
}
