package com.darkcollective.relix.engine;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to read CSV files. What is not set is detected, and a file that has two readings is refused with a message that
 * names the option that settles it. Immutable.
 */
public final class CsvOptions {
    /** The order of the parts of a date such as {@code 03/04/05}. */
    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    /** The mark before a number's fraction. The other of the two may group its thousands. */
    public enum DecimalMark {
        POINT,
        COMMA
    }

    /** What becomes of a row that has more or fewer fields than the header. */
    public enum RaggedRows {
        /** It is an error. */
        REFUSE,
        /** Missing fields are NULL, and surplus fields get columns of their own. */
        PAD,
        /** It is left out. */
        SKIP
    }

    /** What becomes of the spaces around a text that is not in quotes. */
    public enum Spaces {
        KEEP,
        TRIM
    }

    private static final CsvOptions DETECT = new CsvOptions(new Settings());

    /** Never changed once it is here. */
    private final Settings settings;

    private CsvOptions(Settings settings) {
        this.settings = settings;
    }

    /** The options that leave everything to detection. */
    public static CsvOptions detect() {
        return DETECT;
    }

    /**
     * Sets an option from its text: {@code delimiter}, {@code encoding}, {@code dates}, {@code decimal},
     * {@code header}, {@code subheader}, {@code footer}, {@code ragged}, {@code spaces},
     * {@code text} or {@code null}.
     *
     * @throws IllegalArgumentException if there is no such option, or it does not take the value
     */
    public CsvOptions with(String option, String value) {
        return switch (option.toLowerCase(Locale.ROOT)) {
            case "delimiter" -> withDelimiter(delimiterNamed(value));
            case "encoding" -> withEncoding(encodingNamed(value));
            case "dates" -> withDateOrder(choice("dates", value, DateOrder.values()));
            case "decimal" -> withDecimalMark(choice("decimal", value, DecimalMark.values()));
            case "header" -> withHeaderLine(count("header", "a line number or none", value));
            case "subheader" -> withSubheaderRows(count("subheader", "a number of rows or none", value));
            case "footer" -> withFooterRows(count("footer", "a number of rows or none", value));
            case "spaces" -> withSpaces(choice("spaces", value, Spaces.values()));
            case "ragged" -> withRaggedRows(choice("ragged", value, RaggedRows.values()));
            case "text" -> withTextColumn(value);
            case "null" -> withNullText(value);
            default ->
                throw new IllegalArgumentException("there is no CSV option '" + option
                        + "'; the options are delimiter, encoding, dates, decimal, header, subheader, footer,"
                        + " ragged, spaces, text and null");
        };
    }

    /** Sets the character between fields, which cannot be a quote or a line break. */
    public CsvOptions withDelimiter(char delimiter) {
        if (delimiter == '"' || delimiter == '\n' || delimiter == '\r') {
            throw new IllegalArgumentException("the CSV option delimiter cannot be a quote or a line break");
        }
        return changed(copy -> copy.delimiter = delimiter);
    }

    /** Sets the encoding of files that have no byte-order mark. */
    public CsvOptions withEncoding(Charset encoding) {
        return changed(copy -> copy.encoding = Objects.requireNonNull(encoding));
    }

    public CsvOptions withDateOrder(DateOrder order) {
        return changed(copy -> copy.dateOrder = Objects.requireNonNull(order));
    }

    public CsvOptions withDecimalMark(DecimalMark mark) {
        return changed(copy -> copy.decimalMark = Objects.requireNonNull(mark));
    }

    /** Sets the line that names the columns, counted from 1. With 0 there is none, and every line is a row. */
    public CsvOptions withHeaderLine(int line) {
        if (line < 0) {
            throw refusal("header", "a line number or none", Integer.toString(line));
        }
        return changed(copy -> copy.headerLine = line);
    }

    /** Sets how many rows below the header, such as one of units, are left out. Empty rows do not count. */
    public CsvOptions withSubheaderRows(int rows) {
        if (rows < 0) {
            throw refusal("subheader", "a number of rows or none", Integer.toString(rows));
        }
        return changed(copy -> copy.subheaderRows = rows);
    }

    /** Sets how many rows at the end, such as totals and notes, are left out. Empty rows do not count. */
    public CsvOptions withFooterRows(int rows) {
        if (rows < 0) {
            throw refusal("footer", "a number of rows or none", Integer.toString(rows));
        }
        return changed(copy -> copy.footerRows = rows);
    }

    public CsvOptions withSpaces(Spaces spaces) {
        return changed(copy -> copy.spaces = Objects.requireNonNull(spaces));
    }

    public CsvOptions withRaggedRows(RaggedRows raggedRows) {
        return changed(copy -> copy.raggedRows = Objects.requireNonNull(raggedRows));
    }

    /** Adds a column to those that are text whatever they hold. Letter case does not count, and {@code *} is all. */
    public CsvOptions withTextColumn(String name) {
        if (name.isBlank()) {
            throw refusal("text", "the name of a column or *", name);
        }
        return changed(copy -> copy.textColumns = plus(copy.textColumns, name.strip()));
    }

    /** Adds a text that stands for NULL, as an empty field does. */
    public CsvOptions withNullText(String text) {
        return changed(copy -> copy.nullTexts = plus(copy.nullTexts, text.strip()));
    }

    public Optional<Character> delimiter() {
        return Optional.ofNullable(settings.delimiter);
    }

    public Optional<Charset> encoding() {
        return Optional.ofNullable(settings.encoding);
    }

    public Optional<DateOrder> dateOrder() {
        return Optional.ofNullable(settings.dateOrder);
    }

    public Optional<DecimalMark> decimalMark() {
        return Optional.ofNullable(settings.decimalMark);
    }

    public OptionalInt headerLine() {
        return settings.headerLine == null ? OptionalInt.empty() : OptionalInt.of(settings.headerLine);
    }

    public OptionalInt subheaderRows() {
        return settings.subheaderRows == null ? OptionalInt.empty() : OptionalInt.of(settings.subheaderRows);
    }

    public OptionalInt footerRows() {
        return settings.footerRows == null ? OptionalInt.empty() : OptionalInt.of(settings.footerRows);
    }

    public Optional<Spaces> spaces() {
        return Optional.ofNullable(settings.spaces);
    }

    public RaggedRows raggedRows() {
        return settings.raggedRows;
    }

    public List<String> textColumns() {
        return settings.textColumns;
    }

    public List<String> nullTexts() {
        return settings.nullTexts;
    }

    private CsvOptions changed(Consumer<Settings> change) {
        Settings copy = settings.copy();
        change.accept(copy);
        return new CsvOptions(copy);
    }

    private static List<String> plus(List<String> texts, String text) {
        return Stream.concat(texts.stream(), Stream.of(text)).toList();
    }

    private static char delimiterNamed(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "comma" -> ',';
            case "semicolon" -> ';';
            case "tab", "\\t" -> '\t';
            case "pipe" -> '|';
            case "space" -> ' ';
            default -> {
                if (value.length() != 1) {
                    throw refusal("delimiter", "one character, comma, semicolon, tab, pipe or space", value);
                }
                yield value.charAt(0);
            }
        };
    }

    private static Charset encodingNamed(String value) {
        try {
            return Charset.forName(value);
        } catch (IllegalArgumentException unknown) {
            throw refusal("encoding", "the name of an encoding, such as utf-8 or windows-1250", value);
        }
    }

    private static int count(String option, String takes, String value) {
        if (value.equalsIgnoreCase("none")) {
            return 0;
        }
        if (!value.matches("[0-9]{1,9}")) {
            throw refusal(option, takes, value);
        }
        return Integer.parseInt(value);
    }

    private static <E extends Enum<E>> E choice(String option, String value, E[] choices) {
        List<String> names = Stream.of(choices)
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .toList();
        int position = names.indexOf(value.toLowerCase(Locale.ROOT));
        if (position < 0) {
            int last = names.size() - 1;
            throw refusal(option, String.join(", ", names.subList(0, last)) + " or " + names.get(last), value);
        }
        return choices[position];
    }

    private static IllegalArgumentException refusal(String option, String takes, String value) {
        return new IllegalArgumentException("the CSV option " + option + " takes " + takes + ", not '" + value + "'");
    }

    private static final class Settings {
        @Nullable
        Character delimiter;

        @Nullable
        Charset encoding;

        @Nullable
        DateOrder dateOrder;

        @Nullable
        DecimalMark decimalMark;

        @Nullable
        Integer headerLine;

        @Nullable
        Integer subheaderRows;

        @Nullable
        Integer footerRows;

        @Nullable
        Spaces spaces;

        RaggedRows raggedRows = RaggedRows.REFUSE;
        List<String> textColumns = List.of();
        List<String> nullTexts = List.of();

        Settings copy() {
            Settings copy = new Settings();
            copy.delimiter = delimiter;
            copy.encoding = encoding;
            copy.dateOrder = dateOrder;
            copy.decimalMark = decimalMark;
            copy.headerLine = headerLine;
            copy.subheaderRows = subheaderRows;
            copy.footerRows = footerRows;
            copy.spaces = spaces;
            copy.raggedRows = raggedRows;
            copy.textColumns = textColumns;
            copy.nullTexts = nullTexts;
            return copy;
        }
    }
}
