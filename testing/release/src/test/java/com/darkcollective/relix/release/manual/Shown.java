package com.darkcollective.relix.release.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;

/** Compares real output with what a page shows, where a line of "…" stands for lines left out. */
final class Shown {
    private Shown() {}

    static void check(Page.Block block, String printed) {
        if (block.output() == null) {
            return;
        }
        String shown = block.output()
                .lines()
                .map(line -> line.strip().equals("…") ? "(?s:.+)" : Pattern.quote(line))
                .collect(joining("\n"));
        String real = printed.lines().map(String::stripTrailing).collect(joining("\n"));
        if (!real.matches(shown)) {
            assertThat(real)
                    .as("the output of %s", block)
                    .isEqualTo(block.output().stripTrailing());
        }
    }
}
