package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.List;

/** Reads the name of a type. */
final class TypeParser {
    private TypeParser() {}

    static TypeName type(Tokens tokens) {
        int at = tokens.offset();
        tokens.refuseIf(tokens.at(TokenKind.QUOTED_NAME), "a quoted type name");
        String words = tokens.name("a type").folded();
        tokens.refuseIf(tokens.at(TokenKind.DOT), "a type name with a schema");
        if (tokens.at(Keyword.PRECISION) || tokens.at(Keyword.VARYING)) {
            words += " " + tokens.label("a type").folded();
        }
        List<Integer> modifiers =
                tokens.at(TokenKind.LEFT_PAREN) ? tokens.parenthesizedList(() -> modifier(tokens)) : List.of();
        if (tokens.at(Keyword.WITH) || tokens.at(Keyword.WITHOUT)) {
            words += " " + tokens.label("a type").folded() + " time zone";
            tokens.expect(Keyword.TIME);
            tokens.expect(Keyword.ZONE);
        }
        tokens.refuseIf(tokens.at(TokenKind.LEFT_BRACKET) || tokens.at(Keyword.ARRAY), "an array type");
        return new TypeName(words, modifiers, at);
    }

    private static int modifier(Tokens tokens) {
        int at = tokens.offset();
        if (tokens.number(false) instanceof Long whole && whole <= Integer.MAX_VALUE) {
            return whole.intValue();
        }
        throw tokens.unsupported("a size that is not a small whole number", at);
    }
}
