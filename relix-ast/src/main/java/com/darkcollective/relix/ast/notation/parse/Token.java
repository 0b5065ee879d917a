package com.darkcollective.relix.ast.notation.parse;

/**
 * A piece of the text, from {@code start} up to {@code end}.
 *
 * @param text what it says, with quotes and escapes undone
 * @param key what the grammar matches: a word in upper case, or a symbol's one spelling; otherwise empty
 */
record Token(Form form, String text, String key, int start, int end) {
    enum Form {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        END
    }

    boolean is(String wanted) {
        return key.equals(wanted);
    }

    boolean is(Form wanted) {
        return form == wanted;
    }

    boolean isName() {
        return form == Form.WORD || form == Form.QUOTED_NAME;
    }
}
