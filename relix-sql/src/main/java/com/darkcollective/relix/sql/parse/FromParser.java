package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.syntax.FromItem;
import java.util.EnumSet;
import java.util.Set;

/** Reads the tables and joins of a FROM clause. */
final class FromParser {
    private static final Set<Keyword> JOINS =
            EnumSet.of(Keyword.JOIN, Keyword.INNER, Keyword.LEFT, Keyword.RIGHT, Keyword.FULL, Keyword.CROSS);
    private static final Set<Keyword> UNSUPPORTED_JOINS =
            EnumSet.of(Keyword.NATURAL, Keyword.SEMI, Keyword.ANTI, Keyword.ASOF, Keyword.POSITIONAL);
    private static final Set<Keyword> UNSUPPORTED_PREFIXES = EnumSet.of(Keyword.LATERAL, Keyword.ONLY);
    private static final Set<Keyword> UNSUPPORTED_SUFFIXES =
            EnumSet.of(Keyword.TABLESAMPLE, Keyword.PIVOT, Keyword.UNPIVOT);

    private final Tokens tokens;
    private final ExprParser expressions;

    FromParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    /** A table, and all the joins that follow it. */
    FromItem joined() {
        tokens.enter();
        FromItem item = primary();
        while (atJoin()) {
            item = join(item);
        }
        tokens.leave();
        return item;
    }

    private boolean atJoin() {
        if (UNSUPPORTED_JOINS.contains(tokens.keyword())) {
            throw tokens.unsupported(tokens.keyword() + " JOIN");
        }
        return JOINS.contains(tokens.keyword());
    }

    private FromItem join(FromItem left) {
        int at = tokens.offset();
        if (tokens.accept(Keyword.CROSS)) {
            tokens.expect(Keyword.JOIN);
            return new FromItem.CrossJoin(left, primary(), at);
        }
        Kind kind = joinKind();
        FromItem right = joined(); // The joins that come before this one's ON are part of its right side.
        tokens.refuseIf(tokens.at(Keyword.USING), "JOIN … USING");
        tokens.expect(Keyword.ON);
        return new FromItem.Join(kind, left, right, expressions.expression(), at);
    }

    private Kind joinKind() {
        Kind kind = switch (tokens.keyword()) {
            case LEFT -> Kind.LEFT_OUTER_JOIN;
            case RIGHT -> Kind.RIGHT_OUTER_JOIN;
            case FULL -> Kind.FULL_OUTER_JOIN;
            default -> Kind.THETA_JOIN;
        };
        if (kind == Kind.THETA_JOIN) {
            tokens.accept(Keyword.INNER);
        } else {
            tokens.advance();
            tokens.accept(Keyword.OUTER);
        }
        tokens.expect(Keyword.JOIN);
        return kind;
    }

    private FromItem primary() {
        tokens.refuse(UNSUPPORTED_PREFIXES);
        tokens.refuseIf(tokens.at(TokenKind.STRING), "a file in FROM");
        FromItem item = tokens.accept(TokenKind.LEFT_PAREN) ? parenthesized() : table();
        tokens.refuse(UNSUPPORTED_SUFFIXES);
        return item;
    }

    private FromItem parenthesized() {
        tokens.refuseIf(tokens.atQuery(), "a subquery in FROM");
        FromItem item = joined();
        tokens.expect(TokenKind.RIGHT_PAREN, "a join or ')'");
        tokens.refuseIf(tokens.at(Keyword.AS) || tokens.atBareAlias(), "an alias for a join");
        return item;
    }

    private FromItem table() {
        int at = tokens.offset();
        RelationName name = tokens.relationName();
        if (tokens.at(TokenKind.LEFT_PAREN)) {
            throw tokens.unsupported("a function in FROM", at);
        }
        Name alias = tokens.accept(Keyword.AS) || tokens.atBareAlias() ? tokens.name("an alias") : null;
        tokens.refuseIf(tokens.at(TokenKind.LEFT_PAREN), "a list of column aliases");
        return new FromItem.Named(name, alias, at);
    }
}
