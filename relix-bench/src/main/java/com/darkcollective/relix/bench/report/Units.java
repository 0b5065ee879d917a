package com.darkcollective.relix.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Writes figures to three significant digits. */
public final class Units {
    private static final MathContext DIGITS = new MathContext(3);

    private Units() {}

    public static String time(double nanoseconds) {
        return scaled(nanoseconds, "ns", "us", "ms", "s");
    }

    static String bytes(double bytes) {
        return scaled(bytes, "B", "kB", "MB", "GB");
    }

    public static String ratio(double ratio) {
        return Double.isFinite(ratio) ? round(ratio).toPlainString() + "x" : "";
    }

    private static String scaled(double value, String... units) {
        if (!Double.isFinite(value)) {
            return "";
        }
        BigDecimal rounded = round(value);
        int thousands = Math.max(0, Math.min(units.length - 1, (rounded.precision() - rounded.scale() - 1) / 3));
        return rounded.movePointLeft(3 * thousands).toPlainString() + " " + units[thousands];
    }

    private static BigDecimal round(double value) {
        BigDecimal rounded = new BigDecimal(value, DIGITS);
        return rounded.setScale(
                rounded.scale() + DIGITS.getPrecision() - rounded.precision(), RoundingMode.UNNECESSARY);
    }
}
