package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the words that the shell offers to those that the command takes. */
@DisabledOnOs(OS.WINDOWS)
class CompletionTest {
    private static final Path SCRIPT =
            Path.of(System.getProperty("relix.root"), "relix-cli/src/dist/completion/relix.bash");

    /** A function stands in for the command, which the script asks for the codes of the rules. */
    private static final String PRESS_TAB = """
            source "$1"
            COMP_LINE=$2 COMP_POINT=${#2} rules=$3
            relix() { [[ $* == rules ]] && printf %s "$rules"; }
            _relix
            for word in "${COMPREPLY[@]}"; do printf "%s\\n" "$word"; done""";

    static Stream<String> commands() {
        return commandLine().getSubcommands().keySet().stream();
    }

    @Test
    void offersTheCommands() throws Exception {
        assertThat(offers("relix ")).containsExactlyElementsOf(commands().toList());
        assertThat(offers("relix ru")).containsExactly("run", "rules");
        assertThat(offers("relix --v")).containsExactly("--version");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void offersTheOptionsOfACommand(String command) throws Exception {
        assertThat(offers("relix " + command + " -"))
                .containsExactlyInAnyOrderElementsOf(options(command).stream()
                        .flatMap(option -> Arrays.stream(option.names()))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void offersTheValuesOfAnOption(String command) throws Exception {
        for (OptionSpec option : options(command)) {
            if (option.type().isEnum()) {
                List<String> values = Arrays.stream(option.type().getEnumConstants())
                        .map(value -> value.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                        .toList();
                String line = "relix " + command + " " + option.longestName();
                assertThat(offers(line + " ")).as(line).containsExactlyInAnyOrderElementsOf(values);
                assertThat(offers(line + "=")).as(line).containsExactlyInAnyOrderElementsOf(values);
            }
        }
    }

    @Test
    void offersTheCodesOfRulesAfterEachComma() throws Exception {
        assertThat(offers("relix optimize --disable EQ-")).contains("EQ-001").allMatch(code -> code.startsWith("EQ-"));
        assertThat(offers("relix optimize --disable EQ-001,JOIN-004")).containsExactly("EQ-001,JOIN-004");
    }

    @Test
    void leavesFileNamesToTheShell() throws Exception {
        assertThat(offers("relix optimize ")).isEmpty();
        assertThat(offers("relix run --schema ru")).isEmpty();
    }

    private static CommandLine commandLine() {
        CommandLine commandLine = new CommandLine(Main.class);
        Main.subcommands("").forEach(commandLine::addSubcommand);
        return commandLine;
    }

    private static List<OptionSpec> options(String command) {
        return commandLine().getSubcommands().get(command).getCommandSpec().options();
    }

    private static List<String> offers(String line) throws IOException, InterruptedException {
        String rules = Outcome.of("rules").out();
        Process bash = new ProcessBuilder("bash", "-c", PRESS_TAB, "bash", SCRIPT.toString(), line, rules)
                .redirectErrorStream(true)
                .start();
        String words = new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(bash.waitFor()).as(words).isZero();
        return words.lines().toList();
    }
}
