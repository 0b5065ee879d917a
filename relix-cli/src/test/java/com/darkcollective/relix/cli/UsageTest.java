package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class UsageTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    static Stream<String> commands() {
        return Main.subcommands("").stream().map(each -> new CommandLine(each).getCommandName());
    }

    static Stream<String> examples() {
        return commands().flatMap(command -> examplesIn(Outcome.of(command, "--help")).stream());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void givesExamplesOfEachCommand(String command) {
        Outcome help = Outcome.of(command, "--help");
        assertThat(help.status()).isZero();
        assertThat(help.lines()).allMatch(line -> line.length() <= 80);
        assertThat(examplesIn(help)).isNotEmpty().allMatch(example -> example.startsWith(command));
        assertThat(examplesIn(Outcome.of("--help"))).containsAnyElementsOf(examplesIn(help));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void givesExamplesThatWork(String example) {
        Outcome outcome = Outcome.of(WORD.matcher(example)
                .results()
                .map(word -> Objects.requireNonNullElse(word.group(1), word.group()))
                .takeWhile(word -> !word.equals(">"))
                .map(word -> word.replace("docs/examples", Outcome.example("")))
                .toArray(String[]::new));
        assertThat(outcome.status())
                .as(outcome.err())
                .isEqualTo(example.equals("check docs/examples/not-in.sql") ? Main.DIFFERENT : Main.DONE);
        assertThat(outcome.out()).isNotEmpty();
    }

    @Test
    void answersNoArgumentsWithTheHelpAsAnError() {
        assertThat(Outcome.of())
                .isEqualTo(new Outcome(Main.BAD_USAGE, "", Outcome.of("--help").out()));
    }

    /** The arguments of each example. */
    private static List<String> examplesIn(Outcome help) {
        return help.out()
                .replace("\\\n", "")
                .lines()
                .filter(line -> line.startsWith("  relix "))
                .map(line -> line.substring("  relix ".length()))
                .toList();
    }
}
