package com.darkcollective.relix.sql.parse;

import org.jspecify.annotations.Nullable;

/** Reads a list of options in parentheses, of which only {@code security_barrier} can affect a plan. */
final class ViewOptions {
    private ViewOptions() {}

    /**
     * Whether a view is a barrier after the list, if one is next, has been set or reset. It stays as it {@code was}
     * unless the list names the option.
     */
    static @Nullable Boolean barrier(Tokens tokens, @Nullable Boolean was, boolean sets) {
        if (!tokens.accept(TokenKind.LEFT_PAREN)) {
            return was;
        }
        Boolean barrier = was;
        do {
            if (tokens.label("an option").folded().equals("security_barrier")) {
                barrier = sets && (!tokens.accept(TokenKind.EQUAL) || tokens.acceptSwitch());
            }
            Skipper.item(tokens);
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        return barrier;
    }
}
