package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.syntax.TypeName;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the name of a type, and its definition. */
final class TypeParser {
    /** The types of one word that a constant can follow. Before a string, any other word is likelier a column. */
    private static final Set<String> BUILT_IN = Set.of("""
        bigint blob bool boolean bpchar bytea char character cidr date datetime decimal double float float4 float8
        hugeint inet int int2 int4 int8 integer json jsonb name numeric real smallint text time timestamp
        timestamptz timetz tinyint uuid varchar""".split("\\s+"));

    /** The built-in types that mean the same in quotes, which is how {@code pg_dump --quote-all-identifiers} writes them. */
    private static final Pattern SAME_IN_QUOTES = Pattern.compile(
            "pg_catalog|bool|bpchar|date|float[48]|int[248]|interval|numeric|text|time(stamp)?(tz)?|varchar");

    private static final List<String> INTERVAL_FIELDS =
            List.of("year", "month", "day", "hour", "minute", "second", "to");

    private TypeParser() {}

    static boolean isBuiltIn(String word) {
        return BUILT_IN.contains(word);
    }

    static TypeName type(Tokens tokens) {
        int at = tokens.offset();
        boolean national = tokens.acceptWord("NATIONAL");
        String words = qualified(tokens);
        words = national || words.equals("nchar") ? "character" : words;
        if (tokens.at(Keyword.PRECISION) || tokens.at(Keyword.VARYING)) {
            words += " " + word(tokens);
        }
        words += words.equals("interval") ? intervalFields(tokens) : "";
        List<Integer> modifiers = List.of();
        List<String> options = List.of();
        if (tokens.at(TokenKind.LEFT_PAREN) && tokens.peek().kind() == TokenKind.NUMBER) {
            modifiers = tokens.parenthesizedList(() -> modifier(tokens));
        } else if (tokens.at(TokenKind.LEFT_PAREN)) {
            int start = tokens.offset();
            Skipper.parenthesized(tokens);
            options = Lists.map(
                    List.of(tokens.text(start + 1, tokens.previousEnd() - 1).split(",", -1)), String::strip);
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
        return new TypeName(array ? words + "[]" : words, modifiers, options, at);
    }

    /** Such as {@code day to second}, with a blank before each word. */
    static String intervalFields(Tokens tokens) {
        StringBuilder fields = new StringBuilder();
        while (INTERVAL_FIELDS.stream().anyMatch(tokens::atWord)) {
            fields.append(' ').append(tokens.label("a field").folded());
        }
        return fields.toString();
    }

    /** A type's name alone, where a parenthesis after it is no size. */
    static TypeName name(Tokens tokens) {
        int at = tokens.offset();
        return new TypeName(qualified(tokens), List.of(), at);
    }

    private static String qualified(Tokens tokens) {
        String first = word(tokens);
        if (!tokens.accept(TokenKind.DOT)) {
            return first;
        }
        String last = word(tokens);
        // With their schema, these two are the catalog's names, and not the key words.
        return !first.equals("pg_catalog") ? first + "." + last : last.matches("char|bit") ? '"' + last + '"' : last;
    }

    /** A word of a type's name. One that needs its quotes keeps them. */
    private static String word(Tokens tokens) {
        if (!tokens.at(TokenKind.QUOTED_NAME)) {
            return tokens.name("a type").folded();
        }
        String text = tokens.label("a type").text();
        return SAME_IN_QUOTES.matcher(text).matches() ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    static int modifier(Tokens tokens) {
        int at = tokens.offset();
        if (tokens.number(tokens.accept(TokenKind.MINUS)) instanceof Long whole && whole == whole.intValue()) {
            return whole.intValue();
        }
        throw tokens.unsupported("a size that is not a small whole number", at);
    }
}
