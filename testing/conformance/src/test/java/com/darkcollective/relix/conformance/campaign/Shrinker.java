package com.darkcollective.relix.conformance.campaign;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts a query's text down while a test still holds of it. It knows only tokens and parentheses. */
final class Shrinker {
    private static final Pattern TOKEN = Pattern.compile("\\s*(?:'[^']*'|[\\w.]+|[<>=|]+|\\S)");
    private static final int TRIES = 6_000;

    private final Predicate<String> holds;
    private List<String> tokens;
    private int tries;

    private Shrinker(String sql, Predicate<String> holds) {
        this.holds = holds;
        this.tokens = TOKEN.matcher(sql).results().map(MatchResult::group).toList();
    }

    static String shrink(String sql, Predicate<String> holds) {
        Shrinker shrinker = new Shrinker(sql, holds);
        int before;
        do {
            before = shrinker.tokens.size();
            shrinker.hoist();
            shrinker.cut();
        } while (shrinker.tokens.size() < before);
        return String.join("", shrinker.tokens).strip();
    }

    /** Tries each subquery as the whole. */
    private void hoist() {
        for (int i = 0; i < tokens.size() - 1; i++) {
            if (is(i, "(") && (is(i + 1, "SELECT") || is(i + 1, "WITH")) && accept(tokens.subList(i + 1, end(i) - 1))) {
                i = -1;
            }
        }
    }

    /** At each place, tries to drop a balanced run of tokens, the longest first, or to put a constant or a part for it. */
    private void cut() {
        for (int from = 0; from < tokens.size(); from++) {
            List<Integer> ends = new ArrayList<>();
            for (int at = from; at < tokens.size() && !is(at, ")"); at = end(at)) {
                ends.add(0, end(at));
            }
            int start = from;
            if (ends.stream()
                            .filter(to -> endsAClause(to) || to - start < 5)
                            .anyMatch(to -> accept(splice(start, to, List.of())))
                    || simplify(from)) {
                from--;
            }
        }
    }

    /** Replaces a call or a parenthesis by its first argument, or by 1. */
    private boolean simplify(int from) {
        int open = is(from, "(") ? from : from + 1;
        if (open >= tokens.size()
                || !is(open, "(")
                || (open > from && tokens.get(from).matches(" ?(FROM|JOIN|AS|WHERE|ON|IN|OVER)"))) {
            return false;
        }
        int first = open + 1;
        while (!is(first, ")") && !is(first, ",") && !is(first, "AS")) {
            first = end(first);
        }
        List<String> argument = new ArrayList<>(tokens.subList(open + 1, first));
        if (!argument.isEmpty()) {
            argument.set(0, " " + argument.get(0).strip());
        }
        return Stream.of(List.of(" 1"), argument).anyMatch(part -> accept(splice(from, end(open), part)));
    }

    private boolean endsAClause(int at) {
        return at == tokens.size()
                || Stream.of(at - 1, at)
                        .anyMatch(
                                i -> tokens.get(i)
                                        .matches(
                                                " ?([,)]|FROM|WHERE|GROUP|HAVING|ORDER|AND|OR|UNION|EXCEPT|INTERSECT|SELECT|JOIN|LEFT|RIGHT|FULL|CROSS|ELSE|END)"));
    }

    private List<String> splice(int from, int to, List<String> middle) {
        return Stream.of(tokens.subList(0, from), middle, tokens.subList(to, tokens.size()))
                .flatMap(List::stream)
                .toList();
    }

    private boolean accept(List<String> fewer) {
        boolean accepted = !fewer.isEmpty() && tries++ < TRIES && holds.test(String.join("", fewer));
        if (accepted) {
            tokens = List.copyOf(fewer);
        }
        return accepted;
    }

    /** The index after a token, or after the parenthesis that it opens. */
    private int end(int at) {
        int depth = 0;
        int next = at;
        do {
            depth += is(next, "(") ? 1 : is(next, ")") ? -1 : 0;
            next++;
        } while (depth > 0);
        return next;
    }

    private boolean is(int at, String text) {
        return tokens.get(at).strip().equals(text);
    }
}
