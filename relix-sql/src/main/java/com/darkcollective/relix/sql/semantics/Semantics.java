package com.darkcollective.relix.sql.semantics;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.ZeroDivisor;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a source dialect means by the spellings on which dialects disagree. */
public enum Semantics {
    POSTGRESQL,
    DUCKDB;

    /** The type through which text goes where a cast to an integer rounds it. It holds any BIGINT. */
    public static final Type ROUNDED_TEXT = Type.decimal(38, 18);

    private static final int POSTGRESQL_NAME_BYTES = 63;
    private static final Pattern FOLDED_WORD = Pattern.compile("[a-z_][a-z0-9_]*");

    /** The name that an identifier spells. PostgreSQL folds an unquoted one; to DuckDB, case never matters. */
    public Name name(String text, boolean quoted) {
        if (this == DUCKDB) {
            return Name.of(text);
        }
        return quoted ? Name.quoted(clipped(text)) : Name.of(clipped(lowerAscii(text)));
    }

    /** Whether a name in a query refers to a declared one, which may come from the notation and keep its capitals. */
    public boolean refersTo(Name written, @Nullable Name declared) {
        if (declared == null) {
            return false;
        }
        boolean exact = this == POSTGRESQL && (declared.isQuoted() || (written.isQuoted() && isFolded(declared)));
        return exact ? written.equals(declared) : written.matches(declared);
    }

    /** An unquoted name that folding cannot give, such as a file's {@code Order Date}, has no one right case. */
    private static boolean isFolded(Name name) {
        return FOLDED_WORD.matcher(name.text()).matches();
    }

    /** Whether {@code 7 / 2} is 3. Where it is not, {@code /} divides in floating point and {@code //} truncates. */
    public boolean dividesIntegers() {
        return this == POSTGRESQL;
    }

    /** Whether arithmetic on a REAL and an exact number is in single precision, and not in double. */
    public boolean keepsSinglePrecision() {
        return this == DUCKDB;
    }

    /** Whether {@code CAST('1.5' AS INTEGER)} is 2, and not an error. */
    public boolean roundsTextToIntegers() {
        return this == DUCKDB;
    }

    /** Whether the text of a whole floating-point number ends in {@code .0}. */
    public boolean showsFloatingPoint() {
        return this == DUCKDB;
    }

    /** What to replace with what, in turn, in PostgreSQL's text of an interval. */
    public List<List<String>> intervalSpellings() {
        return this == POSTGRESQL
                ? List.of()
                : List.of(
                        List.of("+", ""),
                        List.of("mon", "month"),
                        List.of("-1 years", "-1 year"),
                        List.of("-1 months", "-1 month"),
                        List.of("-1 days", "-1 day"));
    }

    /** What a division or a remainder gives for a zero divisor. */
    public ZeroDivisor onZero(boolean floatingPoint) {
        if (this == POSTGRESQL) {
            return ZeroDivisor.FAILS;
        }
        return floatingPoint ? ZeroDivisor.IEEE : ZeroDivisor.NULL;
    }

    /** Whether noon is one day after noon, even where the clocks changed in between. */
    public boolean subtractsInstantsByCalendar() {
        return this == DUCKDB;
    }

    /** The escape character of a LIKE that names none. */
    public String likeEscape() {
        return this == POSTGRESQL ? "\\" : "";
    }

    /** Whether a decimal can have any number of digits, so that a literal with an exponent, or a long one, is exact. */
    public boolean hasUnboundedDecimals() {
        return this == POSTGRESQL;
    }

    /** Whether {@code 0x1F}, {@code 0o17} and {@code 0b11} are integers. */
    public boolean hasRadixPrefixes() {
        return this == POSTGRESQL;
    }

    /** Whether a computed column with no alias is named by its text, and not by its function or {@code ?column?}. */
    public boolean namesColumnsByText() {
        return this == DUCKDB;
    }

    public boolean sortsNullsFirst(boolean descending) {
        return this == POSTGRESQL && descending;
    }

    /** The aggregate of the library that a name means. PostgreSQL sums REALs in single precision. */
    public Name aggregate(Name name, List<Operand> arguments) {
        boolean single = this == POSTGRESQL
                && name.folded().equals("sum")
                && arguments.size() == 1
                && arguments.get(0).type().equals(Type.REAL);
        return single ? Name.of("REAL_SUM") : name;
    }

    /** The type of an aggregate or a window function, which may not be the library's. */
    public Type resultType(AggregateCall call) {
        return switch (call.name().folded()) {
            case "avg" -> this == DUCKDB && call.type().equals(Type.NUMBER) ? Type.DOUBLE : call.type();
            case "var_pop", "var_samp", "stddev_pop", "stddev_samp" ->
                this == POSTGRESQL && call.arguments().get(0).type().isExactNumeric() ? Type.NUMBER : call.type();
            case "ntile" -> this == POSTGRESQL ? Type.INTEGER : call.type();
            default -> call.type();
        };
    }

    /** Whether a select item's alias can be used in the rest of its SELECT, and not only in GROUP BY and ORDER BY. */
    public boolean reusesAliases() {
        return this == DUCKDB;
    }

    /** Whether each name of a WITH RECURSIVE is in scope from the start of the clause, and not only in its own step. */
    public boolean recursiveNamesReachBack() {
        return this == POSTGRESQL;
    }

    /** Whether a WITH in front of a recursive union can take the recursion's own name from its step. */
    public boolean innerWithHidesRecursion() {
        return this == POSTGRESQL;
    }

    /** Whether two aggregates or window calls that are written alike each make their own random draws. */
    public boolean drawsForEachAggregate() {
        return this == POSTGRESQL;
    }

    /** Whether a derived table can read the tables before it without saying LATERAL. */
    public boolean isLateralByDefault() {
        return this == DUCKDB;
    }

    /** Whether a column of USING has the common type of its two sides, and not the type of one. */
    public boolean widensMergedColumns() {
        return this == POSTGRESQL;
    }

    /** Whether rows compare as values in which NULL equals NULL. */
    public boolean rowsAreStructs() {
        return this == DUCKDB;
    }

    /** Whether BETWEEN evaluates its value once, and not once for each bound. */
    public boolean drawsOnceInBetween() {
        return this == DUCKDB;
    }

    /** Whether {@code INTERVAL 3 DAYS} has a unit, and not an alias. */
    public boolean hasPluralUnits() {
        return this == DUCKDB;
    }

    /** Whether a cast to VARCHAR(n) cuts the text. */
    public boolean cutsText() {
        return this == POSTGRESQL;
    }

    /** The name of a column of VALUES, by its position from 0. */
    public String valuesColumn(int position) {
        return this == POSTGRESQL ? "column" + (position + 1) : "col" + position;
    }

    /** DECIMAL with no size. */
    public Type bareDecimal() {
        return this == POSTGRESQL ? Type.NUMBER : Type.decimal(18, 3);
    }

    /** FLOAT with no size. */
    public Type bareFloat() {
        return this == POSTGRESQL ? Type.DOUBLE : Type.REAL;
    }

    /** VARCHAR, which only PostgreSQL tells from TEXT. */
    public Type varyingText() {
        return this == POSTGRESQL ? Type.VARCHAR : Type.STRING;
    }

    /** CHAR(length), which DuckDB does not pad. */
    public Type fixedText(int length) {
        return this == POSTGRESQL ? Type.padded(length) : Type.STRING;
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

    private static String clipped(String text) {
        int bytes = 0;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
            if (bytes > POSTGRESQL_NAME_BYTES) {
                return text.substring(0, i);
            }
            i += Character.charCount(c);
        }
        return text;
    }
}
