package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.Alias;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.FromItem;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the tables and joins of a FROM clause. */
final class FromParser {
    private static final Set<Keyword> JOINS = EnumSet.of(
            Keyword.JOIN, Keyword.INNER, Keyword.LEFT, Keyword.RIGHT, Keyword.FULL, Keyword.CROSS, Keyword.NATURAL);
    private static final Set<Keyword> UNSUPPORTED_JOINS =
            EnumSet.of(Keyword.SEMI, Keyword.ANTI, Keyword.ASOF, Keyword.POSITIONAL);
    private static final Set<Keyword> UNSUPPORTED_SUFFIXES =
            EnumSet.of(Keyword.TABLESAMPLE, Keyword.PIVOT, Keyword.UNPIVOT);

    private final Tokens tokens;
    private final ExprParser expressions;
    private final QueryParser queries;
    private final FromFunctionParser functions;

    FromParser(Tokens tokens, ExprParser expressions, QueryParser queries) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.queries = queries;
        this.functions = new FromFunctionParser(tokens, expressions);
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
            return new FromItem.Join(Kind.PRODUCT, left, primary(), null, List.of(), false, at);
        }
        if (tokens.accept(Keyword.NATURAL)) {
            return new FromItem.Join(joinKind(), left, primary(), null, List.of(), true, at);
        }
        Kind kind = joinKind();
        FromItem right = joined(); // The joins that come before this one's ON are part of its right side.
        if (tokens.accept(Keyword.USING)) {
            List<Expr.Reference> names = tokens.parenthesizedList(tokens::columnName);
            FromItem.Join join = new FromItem.Join(kind, left, right, null, names, false, at);
            int as = tokens.offset();
            return tokens.accept(Keyword.AS) ? new FromItem.UsingAlias(join, tokens.name("an alias"), as) : join;
        }
        tokens.expect(Keyword.ON);
        return new FromItem.Join(kind, left, right, expressions.expression(), List.of(), false, at);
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
        tokens.refuseIf(tokens.at(TokenKind.STRING), "a file in FROM");
        tokens.refuseIf(tokens.at(Keyword.VALUES, TokenKind.LEFT_PAREN), "VALUES in FROM without parentheses");
        int at = tokens.offset();
        boolean lateral = tokens.accept(Keyword.LATERAL);
        FromItem item;
        if (!tokens.at(TokenKind.LEFT_PAREN)) {
            item = functions.isNext() ? functions.functions(at) : table(at);
        } else {
            item = lateral ? new FromItem.Derived(queries.parenthesized(), true, alias(), at) : parenthesized(at);
        }
        tokens.refuse(UNSUPPORTED_SUFFIXES);
        return item;
    }

    /** A parenthesis opens a query or some joins, and after several only what follows the first query tells which. */
    private FromItem parenthesized(int at) {
        tokens.advance();
        FromItem inner = tokens.atQuery() ? new FromItem.Derived(queries.query(), false, null, at) : joined();
        QueryExpr query = inner instanceof FromItem.Derived derived && derived.alias() == null && !derived.lateral()
                ? queries.continuing(derived.query())
                : null;
        tokens.expect(TokenKind.RIGHT_PAREN, query == null ? "a join or ')'" : "')'");
        Alias alias = alias();
        if (query != null) {
            return new FromItem.Derived(query, false, alias, at);
        }
        return alias == null ? inner : new FromItem.Aliased(inner, alias, at);
    }

    /** What follows TABLE. */
    FromItem wholeTable(int at) {
        boolean only = tokens.at(Keyword.ONLY);
        return new FromItem.Named(only ? only() : withHeirs(tokens.nameWithCatalog()), null, only, null, at);
    }

    private RelationName only() {
        tokens.refuseIf(!tokens.has(Convention.NATIVE_FORMS), "ONLY");
        tokens.advance();
        if (!tokens.accept(TokenKind.LEFT_PAREN)) {
            return tokens.nameWithCatalog();
        }
        RelationName name = tokens.nameWithCatalog();
        tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        return name;
    }

    /** A star after a name asks for the tables that inherit from it, which are read anyway. */
    private RelationName withHeirs(RelationName name) {
        tokens.accept(TokenKind.STAR);
        return queries.withs.noteRead(name);
    }

    private FromItem.@Nullable Sample sample() {
        if (!tokens.has(Convention.NATIVE_FORMS) || !tokens.accept(Keyword.TABLESAMPLE)) {
            return null;
        }
        RelationName method = tokens.nameWithCatalog();
        List<Expr> arguments = tokens.parenthesizedList(expressions::expression);
        Expr seed = null;
        if (tokens.acceptWord("REPEATABLE")) {
            tokens.expect(TokenKind.LEFT_PAREN, "'('");
            seed = expressions.expression();
            tokens.expect(TokenKind.RIGHT_PAREN, "')'");
        }
        return new FromItem.Sample(method, arguments, seed);
    }

    private FromItem table(int at) {
        if (tokens.at(Keyword.ONLY)) {
            return new FromItem.Named(only(), alias(), true, sample(), at);
        }
        RelationName name = tokens.nameWithCatalog();
        if (!tokens.accept(TokenKind.LEFT_PAREN)) {
            return new FromItem.Named(withHeirs(name), alias(), false, sample(), at);
        }
        List<Expr> arguments = tokens.at(TokenKind.RIGHT_PAREN) ? List.of() : tokens.commaList(expressions::expression);
        tokens.expect(TokenKind.RIGHT_PAREN, "',' or ')'");
        tokens.refuseIf(tokens.at(Keyword.WITH), "WITH ORDINALITY");
        return new FromItem.Call(name.name(), arguments, alias(), at);
    }

    private @Nullable Alias alias() {
        return (tokens.accept(Keyword.AS) || tokens.atBareAlias()) ? tokens.alias() : null;
    }
}
