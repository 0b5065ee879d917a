package com.darkcollective.relix.sql.parse;

/** Passes over text that is not read, without losing sight of where it ends. */
final class Skipper {
    private Skipper() {}

    /** The rest of an item of a list. */
    static void item(Tokens tokens) {
        while (!tokens.atEndOfItem()) {
            refuseNextStatement(tokens);
            tokenOrGroup(tokens);
        }
    }

    static void parenthesized(Tokens tokens) {
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        for (int open = 1; open > 0; token(tokens)) {
            if (tokens.at(TokenKind.END)) {
                throw tokens.expected("')'");
            }
            open += tokens.at(TokenKind.LEFT_PAREN) ? 1 : tokens.at(TokenKind.RIGHT_PAREN) ? -1 : 0;
        }
    }

    /** The rest of a statement. The start of another in it means a forgotten semicolon, which must not hide that one. */
    static void statement(Tokens tokens) {
        while (!tokens.atEndOfStatement()) {
            refuseNextStatement(tokens);
            tokenOrGroup(tokens);
        }
    }

    /** The rest of a statement that may name or hold others. The semicolons of a BEGIN ATOMIC block do not end it. */
    static void compoundStatement(Tokens tokens) {
        int blocks = 0;
        while (blocks > 0 || !tokens.atEndOfStatement()) {
            if (tokens.at(TokenKind.END)) {
                throw tokens.expected("END");
            }
            if (blocks == 0 && tokens.at(Keyword.CREATE, Keyword.TABLE)) {
                throw tokens.expected("';'");
            }
            if (blocks == 0 ? tokens.atWord("BEGIN") && tokens.peekIsWord("ATOMIC") : tokens.at(Keyword.CASE)) {
                blocks++;
            } else if (blocks > 0 && tokens.at(Keyword.END)) {
                blocks--;
            } else if (tokens.at(TokenKind.DOT) || tokens.at(Keyword.AS)) {
                tokens.advance(); // The word after these is a name, even if it is END.
                if (!tokens.at(TokenKind.WORD)) {
                    continue;
                }
            }
            tokenOrGroup(tokens);
        }
    }

    /** What is left of a statement that had a fault. */
    static void toSemicolon(Tokens tokens) {
        while (!tokens.atEndOfStatement()) {
            tokens.advance();
        }
    }

    private static void refuseNextStatement(Tokens tokens) {
        if (tokens.at(Keyword.SELECT)
                || tokens.at(Keyword.CREATE)
                || (tokens.atWord("INSERT") && tokens.peek().keyword() == Keyword.INTO)
                || (tokens.atWord("ALTER") && tokens.peek().keyword() == Keyword.TABLE)) {
            throw tokens.expected("';'");
        }
    }

    static void tokenOrGroup(Tokens tokens) {
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            parenthesized(tokens);
        } else if (tokens.accept(TokenKind.LEFT_BRACKET)) {
            for (int open = 1; open > 0 && !tokens.atEndOfStatement(); token(tokens)) {
                open += tokens.at(TokenKind.LEFT_BRACKET) ? 1 : tokens.at(TokenKind.RIGHT_BRACKET) ? -1 : 0;
            }
        } else {
            token(tokens);
        }
    }

    private static void token(Tokens tokens) {
        if (tokens.at(TokenKind.UNCLOSED)) {
            throw tokens.expected("its end");
        }
        tokens.advance();
    }
}
