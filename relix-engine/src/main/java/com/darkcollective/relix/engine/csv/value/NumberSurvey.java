package com.darkcollective.relix.engine.csv.value;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.engine.CsvOptions.DecimalMark;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether a column holds numbers, under each decimal mark. */
final class NumberSurvey {
    static final int MOST_DIGITS = 38;
    private static final int SAFE_LONG_DIGITS = 18;
    private static final Pattern ADDRESS = Pattern.compile("[12]?\\d?\\d(\\.[012]\\d\\d){3}");

    private final Shape withPoint = new Shape(DecimalMark.POINT);
    private final Shape withComma = new Shape(DecimalMark.COMMA);
    private @Nullable Cell firstPoint;
    private @Nullable Cell firstComma;
    private boolean addresses = true;

    void add(String text, long line) {
        if (!withPoint.fits && !withComma.fits) {
            return;
        }
        boolean point = text.indexOf('.') >= 0;
        boolean comma = text.indexOf(',') >= 0;
        if (point && firstPoint == null) {
            firstPoint = new Cell(line, text);
        }
        if (comma && firstComma == null) {
            firstComma = new Cell(line, text);
        }
        addresses = addresses && ADDRESS.matcher(text).matches();
        if (point || comma) {
            withPoint.add(withPoint.fits ? Numeral.parse(text, DecimalMark.POINT) : null, text, line);
            withComma.add(withComma.fits ? Numeral.parse(text, DecimalMark.COMMA) : null, text, line);
        } else {
            Numeral either = Numeral.parse(text, DecimalMark.POINT);
            withPoint.add(either, text, line);
            withComma.add(either, text, line);
        }
    }

    boolean fits() {
        return withPoint.fits || withComma.fits;
    }

    /** The mark that this column has before fractions, if it cannot be read with the other. */
    Optional<DecimalMark> provenMark() {
        Shape shape = withPoint.fits ? withPoint : withComma;
        return withPoint.fits != withComma.fits && shape.scale > 0 ? Optional.of(shape.mark) : Optional.empty();
    }

    Reading reading(Name column, Conventions file) {
        Shape shape = shape(column, file);
        return shape == null ? Reading.TEXT : shape.reading(column, file);
    }

    private @Nullable Shape shape(Name column, Conventions file) {
        Cell marked = firstComma != null ? firstComma : firstPoint;
        if (marked == null || !withComma.fits) {
            return withPoint;
        }
        if (!withPoint.fits) {
            return withCommaAlone(column, marked, file);
        }
        Optional<DecimalMark> mark = file.mark();
        if (mark.isPresent()) {
            return mark.get() == DecimalMark.POINT ? withPoint : withComma;
        }
        // Semicolons are the delimiter of places that write a decimal comma, and commas of those that do not.
        boolean pointIsUsual = file.delimiter() == ',' || (file.delimiter() != ';' && firstComma == null);
        if (pointIsUsual && file.marks().isEmpty()) {
            return withPoint;
        }
        throw file.faults()
                .at(
                        marked.line(),
                        marked.shownIn(column) + " could have a fraction or a mark between thousands",
                        "decimal=point or decimal=comma" + Conventions.orAsText(column));
    }

    /** Where a decimal comma is not expected, 1,2 may be a list and 10.100.200.250 an address. */
    private @Nullable Shape withCommaAlone(Name column, Cell marked, Conventions file) {
        if (file.options().decimalMark().equals(Optional.of(DecimalMark.COMMA)) || file.delimiter() == ';') {
            return withComma;
        }
        if (firstComma == null ? file.mark().equals(Optional.of(DecimalMark.COMMA)) : file.delimiter() != ',') {
            return withComma;
        }
        if (addresses) {
            return null;
        }
        throw file.faults()
                .at(
                        marked.line(),
                        marked.shownIn(column) + " could be text or a number with a decimal comma",
                        "decimal=comma" + Conventions.orAsText(column));
    }

    /** The room that the numbers need under one mark. */
    private static final class Shape {
        final DecimalMark mark;
        boolean fits = true;
        int integerDigits;
        int scale;
        boolean hasExponent;
        boolean exceedsLong;
        boolean onlyCodes = true;
        boolean lengthsDiffer;

        @Nullable
        Cell firstCode;

        @Nullable
        Cell firstTooLong;

        Shape(DecimalMark mark) {
            this.mark = mark;
        }

        void add(@Nullable Numeral numeral, String text, long line) {
            if (numeral == null
                    || (numeral.hasExponent() && Double.isInfinite(Double.parseDouble(numeral.plain())))
                    || numeral.integerDigits() > MOST_DIGITS) {
                fits = false;
                return;
            }
            integerDigits = Math.max(integerDigits, numeral.integerDigits());
            scale = Math.max(scale, numeral.scale());
            hasExponent |= numeral.hasExponent();
            onlyCodes &= numeral.couldBeCode();
            if (numeral.couldBeCode()) {
                firstCode = firstCode == null ? new Cell(line, text) : firstCode;
                lengthsDiffer |= text.charAt(0) != '+'
                        && text.length() != firstCode.text().length();
            }
            if (firstTooLong == null && integerDigits + scale > MOST_DIGITS) {
                firstTooLong = new Cell(line, text);
            }
            if (numeral.integerDigits() > SAFE_LONG_DIGITS && scale == 0 && !hasExponent) {
                exceedsLong |= new BigInteger(numeral.plain()).bitLength() >= Long.SIZE;
            }
        }

        Reading reading(Name column, Conventions file) {
            if (firstCode != null && scale == 0 && onlyCodes && !lengthsDiffer) {
                return Reading.TEXT;
            }
            if (firstCode != null && scale == 0 && file.options().decimalMark().isEmpty()) {
                throw file.faults()
                        .at(
                                firstCode.line(),
                                firstCode.shownIn(column) + " could be a number or a code",
                                "decimal=point or decimal=comma to read numbers" + Conventions.orAsText(column));
            }
            if (firstTooLong != null && !hasExponent) {
                throw file.misfit(firstTooLong, column);
            }
            if (hasExponent) {
                return as(Type.DOUBLE, Double::valueOf);
            }
            if (scale == 0 && !exceedsLong) {
                return as(Type.BIGINT, Long::valueOf);
            }
            return as(
                    Type.decimal(integerDigits + scale, scale),
                    plain -> new BigDecimal(plain).setScale(scale, RoundingMode.UNNECESSARY));
        }

        private Reading as(Type type, Function<String, Object> value) {
            return new Reading(type, text -> {
                Numeral numeral = Numeral.parse(text, mark);
                return numeral == null ? null : value.apply(numeral.plain());
            });
        }
    }
}
