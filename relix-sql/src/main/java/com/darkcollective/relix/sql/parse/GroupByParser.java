package com.darkcollective.relix.sql.parse;

import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.GroupBy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a GROUP BY. Each element stands for some grouping sets, and a list of elements for their cross product. */
final class GroupByParser {
    private static final int MAX_SETS = 4_096;

    private final Tokens tokens;
    private final ExprParser expressions;
    private final List<Expr> keys = new ArrayList<>();

    GroupByParser(Tokens tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    GroupBy groupBy() {
        tokens.expect(Keyword.BY);
        if (tokens.accept(Keyword.ALL)
                && !tokens.atName()
                && !tokens.at(TokenKind.LEFT_PAREN)
                && !tokens.at(TokenKind.NUMBER)) {
            return new GroupBy(List.of(), List.of(List.of()), true, false);
        }
        boolean distinct = tokens.accept(Keyword.DISTINCT);
        List<List<Integer>> sets = List.of(new ArrayList<>());
        do {
            sets = product(sets, element());
        } while (tokens.acceptSeparator());
        return new GroupBy(keys, sets, false, distinct);
    }

    private List<List<Integer>> element() {
        if (tokens.at(Keyword.ROLLUP, TokenKind.LEFT_PAREN)) {
            tokens.advance();
            List<List<Integer>> units = tokens.parenthesizedList(this::unit);
            check(units.size() + 1);
            return IntStream.rangeClosed(0, units.size())
                    .mapToObj(dropped -> units.subList(0, units.size() - dropped).stream()
                            .flatMap(List::stream)
                            .toList())
                    .toList();
        }
        if (tokens.at(Keyword.CUBE, TokenKind.LEFT_PAREN)) {
            tokens.advance();
            List<List<Integer>> sets = List.of(List.of());
            for (List<Integer> unit : tokens.parenthesizedList(this::unit)) {
                sets = product(sets, List.of(unit, List.of()));
            }
            return sets;
        }
        if (tokens.at(Keyword.GROUPING, Keyword.SETS)) {
            tokens.advance();
            tokens.advance();
            tokens.enter();
            List<List<Integer>> sets = tokens.parenthesizedList(this::element).stream()
                    .flatMap(List::stream)
                    .toList();
            tokens.leave();
            check(sets.size());
            return sets;
        }
        return List.of(unit());
    }

    /** A key, or keys in parentheses. */
    private List<Integer> unit() {
        if (tokens.at(TokenKind.LEFT_PAREN) && tokens.peek().kind() == TokenKind.RIGHT_PAREN) {
            tokens.advance();
            tokens.advance();
            return List.of();
        }
        Expr key = expressions.expression();
        int first = keys.size();
        keys.addAll(key instanceof Expr.Row row ? row.fields() : List.of(key));
        return IntStream.range(first, keys.size()).boxed().toList();
    }

    private List<List<Integer>> product(List<List<Integer>> left, List<List<Integer>> right) {
        if (right.size() == 1) {
            left.forEach(set -> set.addAll(right.get(0)));
            return left;
        }
        check((long) left.size() * right.size());
        return left.stream()
                .flatMap(first -> right.stream().map(second -> Lists.concat(first, second)))
                .toList();
    }

    private void check(long sets) {
        if (sets > MAX_SETS) {
            throw tokens.error("this GROUP BY passes the limit of 4,096 grouping sets");
        }
    }
}
