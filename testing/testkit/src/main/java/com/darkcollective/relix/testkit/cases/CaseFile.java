package com.darkcollective.relix.testkit.cases;

import com.darkcollective.relix.ast.source.SourceText;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One case: declarations, a query, and comment lines such as {@code -- fires: SEL-005} that say what must hold. The
 * comment lines after {@code -- rows:} or {@code -- rows in order:} are the answer, as {@link RowText} writes it.
 */
public record CaseFile(String name, String text) {
    private static final String ROWS = "-- rows:";
    private static final String ROWS_IN_ORDER = "-- rows in order:";

    /** The text, under the name that errors should show. */
    public SourceText source() {
        return new SourceText(name, text);
    }

    /** The codes of the rules that must be in the trace. */
    public List<String> fires() {
        return words("fires");
    }

    /** The codes of the rules that must not be in the trace. */
    public List<String> never() {
        return words("never");
    }

    /** The tables whose scan must have a filter. */
    public List<String> filtered() {
        return words("filtered");
    }

    /** The tables whose scan must have no filter. */
    public List<String> unfiltered() {
        return words("unfiltered");
    }

    /** The operators that the printed plan must contain. */
    public List<String> has() {
        return words("has");
    }

    /** The operators that the printed plan must not contain. */
    public List<String> lacks() {
        return words("lacks");
    }

    /** The time zone of the session. */
    public ZoneId zone() {
        return ZoneId.of(words("zone").stream().findFirst().orElse("UTC"));
    }

    /** The answer, if the case gives one. */
    public Optional<List<String>> rows() {
        List<String> lines = text.lines()
                .dropWhile(line -> !line.strip().equals(ROWS) && !line.strip().equals(ROWS_IN_ORDER))
                .toList();
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(lines.stream()
                .skip(1)
                .takeWhile(line -> line.startsWith("--"))
                .map(line -> line.replaceFirst("^-- ?", ""))
                .toList());
    }

    public boolean isOrdered() {
        return text.lines().anyMatch(line -> line.strip().equals(ROWS_IN_ORDER));
    }

    /** Fails unless these are the rows that the case gives, in order if it says so. A case may give none. */
    public void checkRows(List<? extends List<? extends @Nullable Object>> actual) {
        List<String> found = actual.stream().map(RowText::of).toList();
        rows().ifPresent(expected -> {
            if (!arranged(expected).equals(arranged(found))) {
                throw new AssertionError(
                        name + " should return " + arranged(expected) + " but returns " + arranged(found));
            }
        });
    }

    private List<String> arranged(List<String> rows) {
        return isOrdered() ? rows : rows.stream().sorted().toList();
    }

    private List<String> words(String label) {
        String start = "-- " + label + ":";
        return text.lines()
                .filter(line -> line.startsWith(start))
                .flatMap(line -> Arrays.stream(line.substring(start.length()).split("\\s+")))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
