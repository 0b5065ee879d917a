package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.engine.CsvOptions.DecimalMark;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as a cell spells it.
 *
 * @param plain the same number as Java parses it
 * @param couldBeCode whether it is spelt as telephone numbers and labels are too: {@code 555 123}, {@code (12)}
 */
record Numeral(String plain, int integerDigits, int scale, boolean hasExponent, boolean couldBeCode) {
    private static final int SHORTEST_PHONE_NUMBER = 7;
    private static final String OTHER_GROUP_MARKS = " '\u2019\u00A0\u202F\u2009";
    private static final Pattern EXPONENT = Pattern.compile("[eE][-+]?[0-9]{1,3}");

    /** Null if the text, which is not empty, is no number with this mark. One with a leading zero is none. */
    static @Nullable Numeral parse(String text, DecimalMark mark) {
        char first = text.charAt(0);
        char last = text.charAt(text.length() - 1);
        boolean bracketed = first == '(' && last == ')';
        boolean minus = first == '-' || first == '\u2212';
        int start = bracketed || minus || first == '+' ? 1 : 0;
        boolean accounting = bracketed || (last == '-' && start == 0);
        int end = accounting ? text.length() - 1 : text.length();
        char point = mark == DecimalMark.POINT ? '.' : ',';

        int at = digitsEnd(text, start, end);
        int digits = at - start;
        char group = digits > 0 && at < end && isGroupMark(text.charAt(at), mark) ? text.charAt(at) : 0;
        if (group != 0) {
            int run = digits;
            if (run > 3) {
                return null;
            }
            while (at < end && text.charAt(at) == group) {
                // Groups of two, as in 12,34,567, may come before the last.
                run = digitsEnd(text, at + 1, end) - at - 1;
                if (run != 3 && !(run == 2 && group == ',' && digits + run <= 6 && at - start <= 5)) {
                    return null;
                }
                digits += run;
                at += run + 1;
            }
            if (run != 3) {
                return null;
            }
        }
        int scale = at < end && text.charAt(at) == point ? digitsEnd(text, at + 1, end) - at - 1 : 0;
        at += scale > 0 ? scale + 1 : 0;
        boolean exponent = at < end;
        if (digits + scale == 0
                || (digits > 1 && text.charAt(start) == '0')
                || (exponent
                        && (group != 0
                                || !EXPONENT.matcher(text).region(at, end).matches()))) {
            return null;
        }
        String unsigned = text.substring(start, end);
        String plain = (group == 0 ? unsigned : unsigned.replace(String.valueOf(group), "")).replace(',', '.');
        boolean couldBeCode = accounting || group == ' ' || (first == '+' && digits >= SHORTEST_PHONE_NUMBER);
        return new Numeral(minus || accounting ? "-" + plain : plain, digits, scale, exponent, couldBeCode);
    }

    private static boolean isGroupMark(char c, DecimalMark mark) {
        return c == (mark == DecimalMark.POINT ? ',' : '.') || OTHER_GROUP_MARKS.indexOf(c) >= 0;
    }

    private static int digitsEnd(String text, int start, int end) {
        int at = start;
        while (at < end && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
