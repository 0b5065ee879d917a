package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.literal.LiteralText;
import com.darkcollective.relix.ast.notation.parse.Token.Form;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The parser's place in the text. Tokens are read only when they are looked at. */
final class Tokens {
    final SourceText source;
    final Lexer lexer;
    private final List<Token> ahead = new ArrayList<>();
    private int consumed;
    private int depth;

    Tokens(SourceText source) {
        this.source = source;
        this.lexer = new Lexer(source);
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(lexer.scan(
                    ahead.isEmpty() ? consumed : ahead.get(ahead.size() - 1).end()));
        }
        return ahead.get(distance);
    }

    Token next() {
        consumed = peek().end();
        return ahead.remove(0);
    }

    /** Goes on from an offset, after text that was read by other means. */
    void seek(int offset) {
        ahead.clear();
        consumed = offset;
    }

    /** Whether these keywords or symbols come next. */
    boolean at(String... keys) {
        for (int i = 0; i < keys.length; i++) {
            if (!peek(i).is(keys[i])) {
                return false;
            }
        }
        return true;
    }

    /** Consumes these keywords or symbols if they all come next. */
    boolean accept(String... keys) {
        boolean found = at(keys);
        for (int i = 0; found && i < keys.length; i++) {
            next();
        }
        return found;
    }

    void expect(String key) {
        if (!accept(key)) {
            throw expected("'" + key + "'");
        }
    }

    Token expect(Form form, String description) {
        if (!peek().is(form)) {
            throw expected(description);
        }
        return next();
    }

    /** Consumes the constant of an enum whose name comes next, with a word for each part. */
    <E extends Enum<E>> E oneOf(E[] choices) {
        for (E choice : choices) {
            if (accept(choice.name().split("_", -1))) {
                return choice;
            }
        }
        throw expected("one of " + Arrays.toString(choices).replace('_', ' '));
    }

    /** Whether a parenthesis comes next with no space before it, which makes the name before it a call. */
    boolean atArguments() {
        return at("(") && peek().start() == consumed;
    }

    Name name(String description) {
        if (!peek().isName()) {
            throw expected(description);
        }
        Token token = next();
        return token.is(Form.WORD) ? Name.of(token.text()) : Name.quoted(token.text());
    }

    /** {@code name} or {@code qualifier.name}. */
    Column column() {
        Name first = name("a column name");
        return accept(".") ? Column.named(first, name("a column name")) : Column.named(null, first);
    }

    RelationName relationName() {
        Name first = name("a relation");
        if (!accept(".")) {
            return new RelationName(null, first);
        }
        Name second = name("a relation");
        return accept(".")
                ? RelationName.inCatalog(first, second, name("a relation"))
                : new RelationName(first, second);
    }

    /** A whole number from 1 up. */
    int ordinal() {
        SourceLocation at = location();
        int number = integer();
        if (number < 1) {
            throw new SyntaxException("counting starts at 1", at);
        }
        return number;
    }

    int integer() {
        SourceLocation at = location();
        return ((Long) Literals.value(
                        Type.INTEGER, expect(Form.NUMBER, "a whole number").text(), at))
                .intValue();
    }

    /** One or more items, with commas between. */
    <T> List<T> separated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    /** Any number of items between brackets. */
    <T> List<T> enclosed(String open, Supplier<T> item, String close) {
        expect(open);
        List<T> items = at(close) ? List.of() : separated(item);
        if (!accept(close)) {
            throw expected("',' or '" + close + "'");
        }
        return items;
    }

    /** Reads something one level down. Every cycle in the grammar passes through here. */
    <T extends AstNode> T nested(Supplier<T> part) {
        SourceLocation at = location();
        DeepStack.reach(++depth, at);
        T node = part.get();
        depth--;
        Limits.checkDepth(node.depth(), at);
        return node;
    }

    SourceLocation location() {
        return source.at(peek().start());
    }

    SyntaxException expected(String description) {
        Token found = peek();
        String text = found.is(Form.END)
                ? "the end of the text"
                : LiteralText.excerpt(source.text().substring(found.start(), found.end()));
        return new SyntaxException("expected " + description + ", but found " + text, location());
    }
}
