package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A list such as {@code (SFUNC = f, STYPE = int)}. Each value is read when it is asked for, as what it should be. */
final class PropertyList {
    private final Tokens tokens;
    private final Map<String, Integer> offsets = new HashMap<>();

    PropertyList(Tokens tokens) {
        this.tokens = tokens;
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        do {
            String key = tokens.label("a property").folded();
            tokens.accept(TokenKind.EQUAL);
            offsets.put(key, tokens.offset());
            Skipper.item(tokens);
        } while (tokens.accept(TokenKind.COMMA));
        tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
    }

    /** A name of which either part may be a reserved word. */
    static RelationName qualifiedName(Tokens tokens) {
        Name first = tokens.label("a name");
        return tokens.accept(TokenKind.DOT)
                ? new RelationName(first, tokens.label("a name"))
                : new RelationName(null, first);
    }

    boolean has(String key) {
        return offsets.containsKey(key);
    }

    @Nullable
    TypeName type(String key) {
        return value(key, () -> {
            int at = tokens.offset();
            if (!tokens.at(TokenKind.STRING)) {
                return TypeParser.type(tokens);
            }
            String words = tokens.string().toLowerCase(Locale.ROOT);
            return new TypeName(words.equals("any") ? "\"any\"" : words, List.of(), at);
        });
    }

    @Nullable
    RelationName name(String key) {
        return value(key, () -> tokens.at(TokenKind.STRING) ? RelationName.of(tokens.string()) : qualifiedName(tokens));
    }

    boolean isOn(String key) {
        return Boolean.TRUE.equals(value(key, () -> tokens.atEndOfItem() || tokens.acceptSwitch()));
    }

    private <T> @Nullable T value(String key, Supplier<T> reading) {
        Integer offset = offsets.get(key);
        if (offset == null) {
            return null;
        }
        int end = tokens.offset();
        tokens.backTo(offset);
        T value = reading.get();
        tokens.backTo(end);
        return value;
    }
}
