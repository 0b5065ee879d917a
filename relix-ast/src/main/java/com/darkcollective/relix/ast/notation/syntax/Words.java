package com.darkcollective.relix.ast.notation.syntax;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Quoting;
import java.util.Locale;
import java.util.Set;

/** What a name may look like without backticks. */
public final class Words {
    private static final String OPERATOR_LETTERS = "σπργωτλδΔ";

    /** The only words that never name a column. Every other keyword is one only where a name could not stand. */
    private static final Set<String> RESERVED = Set.of("AND", "OR", "NOT", "NULL", "TRUE", "FALSE", "CASE");

    /** A relation may follow a join's condition, a set operation or the start of a statement, and so be taken for these. */
    private static final Set<String> BEFORE_RELATION =
            Set.of("IS", "IN", "LIKE", "ILIKE", "ESCAPE", "FILTER", "OVER", "ALL", "AS", "QUERY", "DEF", "TABLE");

    private Words() {}

    public static boolean isReserved(String upperCase) {
        return RESERVED.contains(upperCase);
    }

    /** Whether a word starts here. In {@code πa} the π is an operator, but in a Greek word it is a letter. */
    public static boolean startsWord(String text, int offset) {
        int first = text.codePointAt(offset);
        if (first > 127 && OPERATOR_LETTERS.indexOf(first) >= 0) {
            return offset + 1 < text.length()
                    && Character.UnicodeScript.of(text.charAt(offset + 1)) == Character.UnicodeScript.GREEK;
        }
        return first == '_' || Character.isLetter(first);
    }

    public static int endOfWord(String text, int start) {
        int end = start;
        while (end < text.length() && continuesWord(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    /** The name of a column, or a qualifier, as it must be written. */
    public static String column(Name name) {
        return spell(name, name.text().equalsIgnoreCase("DISTINCT"));
    }

    public static String function(Name name) {
        return spell(
                name, name.text().equalsIgnoreCase("DISTINCT") || name.text().equalsIgnoreCase("CAST"));
    }

    public static String relation(Name name) {
        String word = name.text().toUpperCase(Locale.ROOT);
        return spell(name, BEFORE_RELATION.contains(word) || OperatorSyntax.spelt(word) != null);
    }

    private static String spell(Name name, boolean keyword) {
        String text = name.text();
        boolean plain = !keyword
                && !name.isQuoted()
                && !text.isEmpty()
                && startsWord(text, 0)
                && endOfWord(text, 0) == text.length()
                && !isReserved(text.toUpperCase(Locale.ROOT));
        return plain ? text : Quoting.quote(text, '`');
    }

    private static boolean continuesWord(int c) {
        return Character.isLetterOrDigit(c)
                || c == '_'
                || Character.getType(c) == Character.NON_SPACING_MARK
                || Character.getType(c) == Character.COMBINING_SPACING_MARK;
    }
}
