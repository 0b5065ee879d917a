package com.darkcollective.relix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColourTest {
    private static final String ESCAPE = "\u001B";

    /** A plan on standard output, and an error on standard error. */
    private static final String[] BOTH_STREAMS = {"optimize", Outcome.example("orders.relix"), "-e", "SELECT nothing"};

    @Test
    void marksHeadingsRulesAndErrors() {
        Outcome outcome = onTerminals(Map.of(), BOTH_STREAMS);
        assertThat(outcome.out()).contains(ESCAPE + "[1mAfter" + ESCAPE + "[0m\n", ESCAPE + "[36mEQ-001" + ESCAPE);
        assertThat(outcome.err()).contains(ESCAPE + "[1;31merror:" + ESCAPE + "[0m");
    }

    @Test
    void changesNothingButTheColour() {
        Outcome coloured = onTerminals(Map.of(), BOTH_STREAMS);
        assertThat(new Outcome(coloured.status(), bleached(coloured.out()), bleached(coloured.err())))
                .isEqualTo(Outcome.of(BOTH_STREAMS));
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void coloursOnlyTheStreamThatIsATerminal(boolean out, boolean err) {
        Outcome outcome = Outcome.run(new byte[0], out, err, Map.of(), BOTH_STREAMS);
        assertThat(outcome.out().contains(ESCAPE)).isEqualTo(out);
        assertThat(outcome.err().contains(ESCAPE)).isEqualTo(err);
    }

    @ParameterizedTest
    @CsvSource({
        "NO_COLOR, 1, false",
        "NO_COLOR, 0, false",
        "NO_COLOR, '', true",
        "TERM, dumb, false",
        "TERM, xterm, true"
    })
    void obeysTheEnvironment(String variable, String value, boolean coloured) {
        Map<String, String> environment = Map.of(variable, value);
        Outcome outcome = onTerminals(environment, BOTH_STREAMS);
        assertThat(outcome.out().contains(ESCAPE)).isEqualTo(coloured);
        assertThat(outcome.err().contains(ESCAPE)).isEqualTo(coloured);
        assertThat(onTerminals(environment, "--help").out().contains(ESCAPE)).isEqualTo(coloured);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--json", "--to=algebra", "--to=duckdb"})
    void leavesWhatProgramsReadUncoloured(String format) {
        assertThat(onTerminals(Map.of(), "optimize", format, Outcome.example("loans.sql"))
                        .out())
                .contains("loan")
                .doesNotContain(ESCAPE);
    }

    @Test
    void showsTheEscapeCodesOfAQueryAsText() {
        assertThat(onTerminals(Map.of(), "optimize", "-e", "SELECT \"" + ESCAPE + "[31m\"")
                        .err())
                .contains("\\u001B[31m")
                .doesNotContain(ESCAPE + "[31m");
    }

    private static Outcome onTerminals(Map<String, String> environment, String... arguments) {
        return Outcome.run(new byte[0], true, true, environment, arguments);
    }

    private static String bleached(String text) {
        return text.replaceAll(ESCAPE + "\\[[0-9;]+m", "");
    }
}
