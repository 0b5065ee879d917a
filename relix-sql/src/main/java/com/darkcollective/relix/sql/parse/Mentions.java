package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.semantics.Semantics;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The words, names and strings of a stretch of text that is not parsed. */
final class Mentions {
    /** In upper case, and without those in quotes. */
    final List<String> words = new ArrayList<>();

    final List<RelationName> names = new ArrayList<>();
    final List<Name> called = new ArrayList<>();
    final List<String> strings = new ArrayList<>();

    /** Whether it has one of psql's variables, which can stand for any name. */
    boolean hasVariable;

    private final Semantics semantics;

    Mentions(String text, Semantics semantics) {
        this.semantics = semantics;
        Tokens tokens = new Tokens(new SourceText("", text), semantics);
        while (!tokens.at(TokenKind.END)) {
            int start = tokens.offset();
            try {
                take(tokens);
            } catch (SyntaxException malformed) {
                tokens.backTo(start);
                tokens.advance();
            }
        }
    }

    private void take(Tokens tokens) {
        if (tokens.at(TokenKind.STRING)) {
            strings.add(tokens.string());
        } else if (tokens.at(TokenKind.WORD) || tokens.at(TokenKind.QUOTED_NAME)) {
            boolean keyword = tokens.keyword() != Keyword.NONE || tokens.atWord("COALESCE") || tokens.atWord("NULLIF");
            words.add(tokens.upperText());
            RelationName name = new RelationName(null, tokens.label("a name"));
            while (tokens.accept(TokenKind.DOT) && !tokens.at(TokenKind.STAR)) {
                name = new RelationName(name.name(), tokens.label("a name"));
            }
            names.add(name);
            if (tokens.at(TokenKind.LEFT_PAREN) && !keyword) {
                called.add(name.name());
            }
        } else {
            hasVariable |= tokens.at(TokenKind.COLON);
            tokens.advance();
        }
    }

    boolean has(String... any) {
        return Stream.of(any).anyMatch(words::contains);
    }

    /** The first name that is none of some words, or nothing. */
    List<RelationName> subject(Set<String> passed) {
        for (int i = 0; i < words.size(); i++) {
            if (!passed.contains(words.get(i))) {
                return List.of(names.get(i));
            }
        }
        return List.of();
    }

    /** The name after each of some words, and the ONLY that may follow those. */
    List<RelationName> after(String... any) {
        List<RelationName> found = new ArrayList<>();
        for (int i = 0; i + 1 < words.size(); i++) {
            if (List.of(any).contains(words.get(i))) {
                found.add(names.get(words.get(i + 1).equals("ONLY") && i + 2 < words.size() ? i + 2 : i + 1));
            }
        }
        return found;
    }

    /** The names that its strings hold. */
    List<RelationName> quotedNames() {
        return strings.stream()
                .flatMap(string -> new Mentions(string, semantics).names.stream())
                .toList();
    }
}
