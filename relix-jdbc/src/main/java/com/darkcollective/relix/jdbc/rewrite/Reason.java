package com.darkcollective.relix.jdbc.rewrite;

/** Why a statement runs as it was written. */
public enum Reason {
    NOT_A_QUERY("it is not one query"),
    UNREAD("relix cannot read it, or write it back"),
    NO_GAIN("no rewrite would gain on this engine"),
    EFFECTS("it locks rows, or calls a function that may have effects"),
    UPDATABLE("its result can be updated"),
    PARAMETERS("a parameter is not bound as the type that its use implies"),
    UNCERTAIN("a rewrite would rest on a fact that cannot be checked"),
    CHANGED("the catalog was changing"),
    FAILED("a look-up or the rewrite failed");

    private final String text;

    Reason(String text) {
        this.text = text;
    }

    /** In words, with nothing of the statement in them. */
    public String text() {
        return text;
    }
}
