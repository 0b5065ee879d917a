package com.darkcollective.relix.optimizer.internal;

import static com.darkcollective.relix.optimizer.internal.QueryAssert.assertThatQuery;
import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.optimizer.OptimizationCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the examples of docs/rules.md. */
class RulesManualTest {
    private static final Path MANUAL = Path.of(System.getProperty("relix.root"), "docs", "rules.md");

    /** WITH-004 needs a target and statistics, which {@link SharedWithCostsTest} gives it. The notation declares no materialized view. */
    @ParameterizedTest
    @EnumSource(
            value = OptimizationCode.class,
            mode = EnumSource.Mode.EXCLUDE,
            names = {"WITH_004", "VIEW_001", "VIEW_002"})
    void hasAnExampleThatHolds(OptimizationCode code) throws IOException {
        String manual = Files.readString(MANUAL);
        Matcher tables = Pattern.compile("(?s)```relix\n(.*?)```").matcher(manual);
        Matcher example = Pattern.compile("(?s)### " + code.id() + "\n[^#]*?```example\n(.*?)\n⇒ (.*?)\n```")
                .matcher(manual);
        assertThat(tables.find() && example.find()).isTrue();

        assertThatQuery(tables.group(1), example.group(1))
                .with(code)
                .fires(code)
                .becomes(example.group(2));
    }

    @ParameterizedTest
    @EnumSource(OptimizationCode.class)
    void statesTheSummaryAndTheLawAsTheRuleDoes(OptimizationCode code) throws IOException {
        String heading = "### " + code.id() + "\n\n" + code.summary() + "\n\n> `" + code.law() + "`\n";
        assertThat(Files.readString(MANUAL).contains(heading))
                .as("docs/rules.md has%n%s", heading)
                .isTrue();
    }
}
