package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.List;

/** Reads the name of a type. */
final class TypeParser {
    private TypeParser() {}

    static TypeName type(Tokens tokens) {
        int at = tokens.offset();
        String words = word(tokens);
        if (tokens.accept(TokenKind.DOT)) {
            words = (words.equals("pg_catalog") ? "" : words + ".") + word(tokens);
        }
        if (tokens.at(Keyword.PRECISION) || tokens.at(Keyword.VARYING)) {
            words += " " + word(tokens);
        }
        List<Integer> modifiers = List.of();
        if (tokens.at(TokenKind.LEFT_PAREN) && tokens.peek().kind() == TokenKind.NUMBER) {
            modifiers = tokens.parenthesizedList(() -> modifier(tokens));
        } else if (tokens.at(TokenKind.LEFT_PAREN)) {
            tokens.skipParenthesized(); // As in geometry(Point, 4326), which only an unknown type has.
        }
        if ((tokens.at(Keyword.WITH) || tokens.at(Keyword.WITHOUT))
                && tokens.peek().keyword() == Keyword.TIME) {
            words += " " + tokens.label("a type").folded() + " time zone";
            tokens.expect(Keyword.TIME);
            tokens.expect(Keyword.ZONE);
        }
        boolean array = tokens.accept(Keyword.ARRAY);
        while (tokens.accept(TokenKind.LEFT_BRACKET)) {
            tokens.accept(TokenKind.NUMBER);
            tokens.expect(TokenKind.RIGHT_BRACKET, "']'");
            array = true;
        }
        return array ? new TypeName(words + "[]", List.of(), at) : new TypeName(words, modifiers, at);
    }

    /** A word of a type's name. One that needs its quotes keeps them. */
    private static String word(Tokens tokens) {
        if (!tokens.at(TokenKind.QUOTED_NAME)) {
            return tokens.name("a type").folded();
        }
        return '"' + tokens.label("a type").text().replace("\"", "\"\"") + '"';
    }

    private static int modifier(Tokens tokens) {
        int at = tokens.offset();
        if (tokens.number(false) instanceof Long whole && whole <= Integer.MAX_VALUE) {
            return whole.intValue();
        }
        throw tokens.unsupported("a size that is not a small whole number", at);
    }
}
