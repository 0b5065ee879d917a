package com.darkcollective.relix.ast.notation;

import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.notation.parse.Parser;
import com.darkcollective.relix.ast.notation.print.Printer;
import com.darkcollective.relix.ast.notation.print.Unbinder;
import com.darkcollective.relix.ast.script.Script;
import com.darkcollective.relix.ast.source.LimitException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;

/**
 * Reads and writes the algebra notation. Parsing gives unbound trees, and raises a {@link SyntaxException} or a
 * {@link LimitException} at the place where the text goes wrong.
 */
public final class Notation {
    private Notation() {}

    /** Reads declarations and queries. */
    public static Script parse(String text) {
        return parse(unnamed(text));
    }

    /** Reads declarations and queries from a text whose name errors will show. */
    public static Script parse(SourceText source) {
        return Parser.read(source, Parser::script);
    }

    /** Reads one relation, such as {@code σ amount > 100 (Orders)}. */
    public static RelNode parseRelation(String text) {
        return Parser.read(unnamed(text), Parser::relation);
    }

    /** Reads one expression, such as {@code amount > 100}. */
    public static Operand parseExpression(String text) {
        return Parser.read(unnamed(text), Parser::expression);
    }

    /** Reads one expression that is to stand as a condition. */
    public static Predicate parsePredicate(String text) {
        return Predicates.of(parseExpression(text));
    }

    /** Writes a tree on one line. Parsing and binding the text of a bound plan gives an equivalent plan. */
    public static String print(AstNode node) {
        return DeepStack.over(node, () -> Printer.print(Unbinder.unbind(node)));
    }

    private static SourceText unnamed(String text) {
        return new SourceText("<text>", text);
    }
}
