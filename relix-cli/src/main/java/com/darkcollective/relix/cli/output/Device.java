package com.darkcollective.relix.cli.output;

import java.util.Map;

/** What a standard stream leads to. */
public enum Device {
    /** A file or a pipe. */
    FILE,
    /** A screen that would print an escape code instead of obeying it. */
    DUMB_SCREEN,
    /** A screen whose user wants no colour. */
    PLAIN_SCREEN,
    COLOUR_SCREEN;

    public static Device of(boolean isTerminal, Map<String, String> environment) {
        if (!isTerminal) {
            return FILE;
        }
        if ("dumb".equals(environment.get("TERM"))) {
            return DUMB_SCREEN;
        }
        return environment.getOrDefault("NO_COLOR", "").isEmpty() ? COLOUR_SCREEN : PLAIN_SCREEN;
    }

    boolean obeysEscapeCodes() {
        return this == PLAIN_SCREEN || this == COLOUR_SCREEN;
    }
}
