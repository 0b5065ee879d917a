package com.darkcollective.relix.cli.output;

/** The part that a piece of text plays, which a screen can show by colour. */
public enum Style {
    PLAIN(""),
    HEADING("1"),
    NAME("36"),
    WARNING("1;33"),
    ERROR("1;31");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    String paint(String text, Device device) {
        return this == PLAIN || device != Device.COLOUR_SCREEN ? text : "\u001B[" + code + "m" + text + "\u001B[0m";
    }
}
