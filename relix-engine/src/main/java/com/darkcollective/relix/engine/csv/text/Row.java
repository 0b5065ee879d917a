package com.darkcollective.relix.engine.csv.text;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The fields of one record, and the line on which it starts. Past its end, every field is empty. */
public final class Row {
    private final long line;
    private final List<String> fields;
    private final BitSet quoted;
    private final boolean followsGap;

    Row(long line, List<String> fields, BitSet quoted, boolean followsGap) {
        this.line = line;
        this.fields = fields;
        this.quoted = quoted;
        this.followsGap = followsGap;
    }

    public long line() {
        return line;
    }

    public int size() {
        return fields.size();
    }

    /** Whether the record before it is blank. */
    public boolean followsGap() {
        return followsGap;
    }

    public String field(int position) {
        return position < fields.size() ? fields.get(position) : "";
    }

    public String trimmed(int position) {
        return trim(field(position));
    }

    public boolean isQuoted(int position) {
        return quoted.get(position);
    }

    public boolean isFilled(int position) {
        return !trimmed(position).isEmpty();
    }

    /** The positions of the fields that hold more than spaces. */
    public IntStream filled() {
        return IntStream.range(0, size()).filter(this::isFilled);
    }

    /** The number of fields up to the last that is filled. */
    public int extent() {
        int extent = size();
        while (extent > 0 && !isFilled(extent - 1)) {
            extent--;
        }
        return extent;
    }

    /** A lone {@code ""} is not blank: it is how a table of one column writes an empty value. */
    boolean isBlank() {
        return extent() == 0 && !(size() == 1 && isQuoted(0));
    }

    public boolean repeats(Row other) {
        return fields.equals(other.fields);
    }

    public String shown(char delimiter) {
        return Faults.shown(String.join(String.valueOf(delimiter), fields));
    }

    /** Unlike {@link String#strip}, this takes no-break spaces too. */
    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return (c <= ' ' || c >= 0x80) && (Character.isWhitespace(c) || Character.isSpaceChar(c));
    }
}
