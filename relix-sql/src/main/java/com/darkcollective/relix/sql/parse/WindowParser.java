package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.operand.WindowFrame;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.WindowSpec;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the specification of a window. */
final class WindowParser {
    private final Tokens tokens;
    private final ExprParser expressions;

    WindowParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    /** What follows OVER. */
    WindowSpec over() {
        int at = tokens.offset();
        return tokens.at(TokenKind.LEFT_PAREN)
                ? parenthesized()
                : new WindowSpec(tokens.name("a window name or '('"), List.of(), List.of(), null, at);
    }

    WindowSpec parenthesized() {
        int at = tokens.offset();
        tokens.expect(TokenKind.LEFT_PAREN, "'('");
        Name base =
                tokens.atName() && !tokens.atWord("PARTITION") && unit() == null ? tokens.name("a window name") : null;
        List<Expr> partitionBy = List.of();
        if (tokens.acceptWord("PARTITION")) {
            tokens.expect(Keyword.BY);
            partitionBy = tokens.commaList(expressions::expression);
        }
        WindowSpec spec = new WindowSpec(base, partitionBy, expressions.orderBy(), frame(), at);
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return spec;
    }

    private WindowFrame.@Nullable Unit unit() {
        return Arrays.stream(WindowFrame.Unit.values())
                .filter(unit -> tokens.atWord(unit.name()))
                .findFirst()
                .orElse(null);
    }

    private WindowSpec.@Nullable Frame frame() {
        WindowFrame.Unit unit = unit();
        if (unit == null) {
            return null;
        }
        tokens.advance();
        boolean between = tokens.accept(Keyword.BETWEEN);
        WindowSpec.Edge start = edge();
        if (between) {
            tokens.expect(Keyword.AND);
        }
        return new WindowSpec.Frame(
                unit, start, between ? edge() : new WindowSpec.Edge(WindowFrame.Bound.CURRENT_ROW, null), exclusion());
    }

    private WindowSpec.Edge edge() {
        if (tokens.acceptWord("CURRENT")) {
            tokens.expectWord("ROW");
            return new WindowSpec.Edge(WindowFrame.Bound.CURRENT_ROW, null);
        }
        Expr offset =
                (tokens.peekIsWord("PRECEDING") || tokens.peekIsWord("FOLLOWING")) && tokens.acceptWord("UNBOUNDED")
                        ? null
                        : expressions.expression();
        if (tokens.acceptWord("PRECEDING")) {
            return new WindowSpec.Edge(
                    offset == null ? WindowFrame.Bound.UNBOUNDED_PRECEDING : WindowFrame.Bound.PRECEDING, offset);
        }
        tokens.expectWord("FOLLOWING");
        return new WindowSpec.Edge(
                offset == null ? WindowFrame.Bound.UNBOUNDED_FOLLOWING : WindowFrame.Bound.FOLLOWING, offset);
    }

    private WindowFrame.Exclusion exclusion() {
        if (!tokens.accept(Keyword.EXCLUDE)) {
            return WindowFrame.Exclusion.NO_OTHERS;
        }
        if (tokens.accept(Keyword.GROUP)) {
            return WindowFrame.Exclusion.GROUP;
        }
        if (tokens.acceptWord("TIES")) {
            return WindowFrame.Exclusion.TIES;
        }
        if (tokens.acceptWord("CURRENT")) {
            tokens.expectWord("ROW");
            return WindowFrame.Exclusion.CURRENT_ROW;
        }
        tokens.expectWord("NO");
        tokens.expectWord("OTHERS");
        return WindowFrame.Exclusion.NO_OTHERS;
    }
}
