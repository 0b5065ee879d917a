package com.darkcollective.relix.sql.semantics;

import com.darkcollective.relix.analysis.routine.Routines;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a dialect means by the spellings on which dialects disagree: the reading half of its profile.
 *
 * @param name the name of the profile
 * @param nameBytes the length to which a folded name is cut
 * @param bareDecimal DECIMAL with no size
 * @param valuesPrefix what the columns of VALUES are called, before their numbers
 * @param firstValuesColumn the first of those numbers
 * @param intervalSpellings what to replace with what, in turn, in the library's text of an interval
 * @param routines the engine's own functions, operators and types
 */
public record Semantics(
        String name,
        Set<Convention> conventions,
        Name defaultSchema,
        int nameBytes,
        Type bareDecimal,
        String valuesPrefix,
        int firstValuesColumn,
        List<List<String>> intervalSpellings,
        Routines routines) {
    /** The type through which text goes where a cast to an integer rounds it. It holds any BIGINT. */
    public static final Type ROUNDED_TEXT = Type.decimal(38, 18);

    private static final Pattern FOLDED_WORD = Pattern.compile("[a-z_][a-z0-9_]*");

    public boolean has(Convention convention) {
        return conventions.contains(convention);
    }

    /** The name that an identifier spells. */
    public Name name(String text, boolean quoted) {
        if (!has(Convention.FOLDS_NAMES)) {
            return Name.of(text);
        }
        return quoted ? Name.quoted(clipped(text)) : Name.of(clipped(lowerAscii(text)));
    }

    /** Whether a name in a query refers to a declared one, which may come from the notation and keep its capitals. */
    public boolean refersTo(Name written, @Nullable Name declared) {
        if (declared == null) {
            return false;
        }
        boolean exact =
                (declared.isQuoted() || (written.isQuoted() && isFolded(declared))) && has(Convention.FOLDS_NAMES);
        return exact ? written.equals(declared) : written.matches(declared);
    }

    /** An unquoted name that folding cannot give, such as a file's {@code Order Date}, has no one right case. */
    private static boolean isFolded(Name name) {
        return FOLDED_WORD.matcher(name.text()).matches();
    }

    /** What a division or a remainder gives for a zero divisor. */
    public ZeroDivisor onZero(boolean floatingPoint) {
        if (has(Convention.ZERO_DIVISOR_FAILS)) {
            return ZeroDivisor.FAILS;
        }
        return floatingPoint ? ZeroDivisor.IEEE : ZeroDivisor.NULL;
    }

    /** The escape character of a LIKE that names none. */
    public String likeEscape() {
        return has(Convention.BACKSLASH_ESCAPES_LIKE) ? "\\" : "";
    }

    public boolean sortsNullsFirst(boolean descending) {
        return descending && has(Convention.NULL_SORTS_HIGH);
    }

    /** The name of a column of VALUES, by its position from 0. */
    public String valuesColumn(int position) {
        return valuesPrefix + (firstValuesColumn + position);
    }

    /** FLOAT with no size. */
    public Type bareFloat() {
        return has(Convention.FLOAT_IS_REAL) ? Type.REAL : Type.DOUBLE;
    }

    /** VARCHAR. */
    public Type varyingText() {
        return has(Convention.SIZED_TEXT) ? Type.VARCHAR : Type.STRING;
    }

    /** CHAR(length). */
    public Type fixedText(int length) {
        return has(Convention.SIZED_TEXT) ? Type.padded(length) : Type.STRING;
    }

    private static String lowerAscii(String text) {
        char[] folded = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= 'A' && c <= 'Z') {
                folded = folded == null ? text.toCharArray() : folded;
                folded[i] = (char) (c - 'A' + 'a');
            }
        }
        return folded == null ? text : new String(folded);
    }

    private String clipped(String text) {
        if (text.length() <= nameBytes / 3) {
            return text; // No char takes more than three bytes.
        }
        int bytes = 0;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
            if (bytes > nameBytes) {
                return text.substring(0, i);
            }
            i += Character.charCount(c);
        }
        return text;
    }
}
