package com.darkcollective.relix.release.layers;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.function.FunctionLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that needs a built-in function uses its definition. To test or look up its name, code would have to spell it. */
class FunctionNamesTest {
    private static final List<String> MODULES = List.of("ast", "analysis", "optimizer", "sql", "engine", "cli");
    private static final Set<String> NAMES = FunctionLibrary.standard().names().stream()
            .flatMap(name -> Stream.of(name, name.toLowerCase(Locale.ROOT)))
            .collect(Collectors.toSet());

    /** A string of words, or a pattern of several, with what shows that it is compared or made a name. */
    private static final Pattern WORDS =
            Pattern.compile("(case |equals\\w*\\(|matches\\(|Name\\.of\\(\\s*)?\"([\\w|().*]*[\\w)*])\"");

    /** Units of time and fields of dates, which happen to be names of functions too. */
    private static final Set<String> UNITS = Set.of(
            "century", "decade", "year", "isoyear", "quarter", "month", "week", "day", "hour", "minute", "second",
            "epoch");

    /** The same words, in other senses. */
    private static final Set<String> OTHER_WORDS = Set.of(
            // The grammar of COUNT(*), and of SQL's calls that have keywords between their arguments.
            "CallPrinter count",
            "Plans COUNT",
            "CallParser position",
            "CallParser substring",
            "CallParser trim",
            "CallParser ltrim",
            "CallParser rtrim",
            // A unit, a group of a pattern, a field of JSON, a column, a collation, a modifier of dates and two sides.
            "IntervalText min",
            "IntervalText sign",
            "QueryData count",
            "SqlPushdownPlanner position",
            "SqliteCollations rtrim",
            "Values rtrim",
            "SqliteDates floor",
            "UsingColumns left",
            "UsingColumns right");

    @Test
    void noSourceOutsideTheDefinitionsNamesAFunction() throws IOException {
        Set<String> found = new TreeSet<>();
        for (String module : MODULES) {
            try (Stream<Path> files =
                    Files.walk(Path.of(System.getProperty("relix.root"), "relix-" + module, "src", "main", "java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (!file.getParent().endsWith("builtin")) {
                        String type = file.getFileName().toString().replace(".java", "");
                        namedIn(Files.readString(file)).forEach(name -> found.add(type + " " + name));
                    }
                }
            }
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(OTHER_WORDS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "call.name().folded().equals(\"coalesce\")",
                "Set.of(\"sum\", \"avg\").contains(name)",
                "case \"ROW_NUMBER\" -> 1;",
                "name.matches(\"count|sum\")",
                "library(\"RPad\", arguments)",
                "new AggregateCall(Name.of(\"MIN\"), arguments)"
            })
    void eachWayOfNamingOneIsFound(String source) {
        assertThat(namedIn(source)).isNotEmpty();
    }

    /** A word in capitals that is not compared is SQL that is being written. */
    private static List<String> namedIn(String source) {
        return WORDS.matcher(source)
                .results()
                .filter(found -> found.group(1) != null
                        || !found.group(2).equals(found.group(2).toUpperCase(Locale.ROOT)))
                .flatMap(found -> Stream.of(found.group(2).split("[|()]")))
                .filter(word -> NAMES.contains(word) && !UNITS.contains(word))
                .toList();
    }
}
