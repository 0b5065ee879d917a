package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Precedence;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Text on MySQL, where a column's collation may ignore case, accents and trailing blanks, and two collations may not
 * mix. All text that is examined or computed is <em>exact</em>: in UTF-8, and compared by code points with no padding.
 */
final class MySqlText {
    /** Each server reads its own comment. A client that strips them gets a syntax error, and not another meaning. */
    private static final String COLLATE = " COLLATE /*!80017 utf8mb4_0900_bin*/ /*M! utf8mb4_nopad_bin*/";

    private final Dialect dialect;
    private final IdentityHashMap<Fragment, Fragment> examined = new IdentityHashMap<>();

    /** The column of each exact read, which is what an index knows. */
    private final IdentityHashMap<Fragment, Fragment> columns = new IdentityHashMap<>();

    /** The constants that every character set holds, and that so take the collation of whatever they meet. */
    private final IdentityHashMap<Fragment, String> asciiConstants = new IdentityHashMap<>();

    MySqlText(Dialect dialect) {
        this.dialect = dialect;
    }

    static boolean isAscii(String text) {
        return text.chars().allMatch(unit -> unit < 0x80);
    }

    static Fragment exact(Fragment value) {
        return Fragment.atom("CONVERT(", value, " USING utf8mb4)", COLLATE);
    }

    Fragment constant(String text) {
        String quoted = dialect.profile().string(text);
        Fragment constant = Fragment.atom(quoted.startsWith("'") ? "_utf8mb4" : "", quoted, COLLATE);
        if (isAscii(text)) {
            asciiConstants.put(constant, text);
        }
        return constant;
    }

    /** A CHAR is given back the padding that the server takes off. */
    Fragment column(Fragment value, Type type) {
        if (value.source() == null) {
            return value;
        }
        return examined.computeIfAbsent(value, column -> {
            boolean padded = type.kind() == TypeKind.CHAR && type.precision() > 0;
            Fragment read =
                    padded ? Fragment.atom("RPAD(", exact(column), ", " + type.precision() + ", ' ')") : exact(column);
            if (type.kind() != TypeKind.CHAR) {
                columns.put(read, column);
            }
            return read;
        });
    }

    /** A value that stands beside exact text. */
    Fragment beside(Fragment value) {
        String constant = asciiConstants.get(value);
        return constant == null ? value : dialect.string(constant);
    }

    /**
     * Tests a value against others, in a way that an index on its column can serve. Texts that are the same are equal
     * in any collation, so the column's own can find the candidates. It may lack a character that is not ASCII, and for
     * those only an index in UTF-8 serves.
     */
    Fragment sought(Fragment value, List<Fragment> others, BiFunction<Fragment, List<Fragment>, Fragment> test) {
        Fragment column = columns.get(value);
        if (column != null && !Lists.all(others, asciiConstants::containsKey)) {
            return test.apply(column, others);
        }
        List<Fragment> bare = Lists.map(others, this::beside);
        Fragment same = test.apply(value, bare);
        return column == null ? same : Fragment.and(test.apply(column, bare), same);
    }

    Fragment equality(Fragment left, String operator, Fragment right) {
        BiFunction<Fragment, List<Fragment>, Fragment> equal =
                (value, others) -> Fragment.binary(Precedence.COMPARISON, value, operator, others.get(0));
        if (!columns.containsKey(right)) {
            return sought(left, List.of(right), equal);
        }
        Fragment mirrored = sought(right, List.of(left), equal);
        return columns.containsKey(left) ? Fragment.and(sought(left, List.of(right), equal), mirrored) : mirrored;
    }

    /** Its default escape depends on the mode, so one is always named. */
    Fragment like(LikePredicate like, Fragment value, Fragment pattern) {
        String constant = LikePatterns.restate(
                like, "%", "_", character -> "%_!".contains(character) ? "!" + character : character);
        boolean ownEscape = constant == null && !like.escape().isEmpty();
        Fragment restated = constant != null
                ? constant(constant)
                : ownEscape ? withOurEscape(like, pattern) : Fragment.atom("REPLACE(", pattern, ", '!', '!!')");
        BiFunction<Fragment, List<Fragment>, Fragment> match = (text, patterns) ->
                Fragment.of(Precedence.COMPARISON, Dialect.match(like, text, "LIKE", patterns.get(0)), " ESCAPE '!'");
        if (like.ignoresCase()) {
            return match.apply(Fragment.call("LOWER", value), List.of(Fragment.call("LOWER", restated)));
        }
        return constant != null
                        && !like.isNegated()
                        && !constant.startsWith("%")
                        && !constant.contains("_")
                        && isAscii(constant)
                ? sought(value, List.of(restated), match)
                : match.apply(value, List.of(beside(restated)));
    }

    /** Two noncharacters, which text does not hold, stand in for the escape while the pattern is respelt. */
    private Fragment withOurEscape(LikePredicate like, Fragment pattern) {
        String escape = like.escape();
        if (escape.equals("!")) {
            return pattern;
        }
        String itself = "\uFDD0";
        String escaping = "\uFDD1";
        Fragment respelt = pattern;
        for (List<String> change : List.of(
                List.of(escape + escape, itself),
                List.of(escape, escaping),
                List.of(escaping + "!", "!"),
                List.of("!", "!!"),
                List.of(escaping, "!"),
                List.of(itself, "%_".contains(escape) ? "!" + escape : escape))) {
            respelt = Fragment.call("REPLACE", respelt, dialect.string(change.get(0)), dialect.string(change.get(1)));
        }
        return respelt;
    }
}
