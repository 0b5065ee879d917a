package com.darkcollective.relix.conformance.campaign;

import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.conformance.campaign.Ruling.Outcome;
import com.darkcollective.relix.conformance.oracle.Agreement;
import com.darkcollective.relix.conformance.oracle.Reply;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import com.darkcollective.relix.testkit.sql.RandomPostgresSql.Query;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds each route to what PostgreSQL does with one query's own text. No difference is put down to an engine. */
final class Judge {
    private static final Pattern QUOTIENT = Pattern.compile(" / |AVG");

    /** Rows, or else a failure. */
    private record Original(Reply reply, SQLException failure) {}

    private final Testbed testbed;
    private final Query query;
    private final QueryOptimizer optimizer;
    private final Steering steering;
    private final Agreement agreement;
    private final Map<String, Original> byZone = new HashMap<>();

    Judge(Testbed testbed, Query query, QueryOptimizer optimizer, Steering steering) {
        this.steering = steering;
        this.testbed = testbed;
        this.query = query;
        this.optimizer = optimizer;
        this.agreement =
                new Agreement(query.ordered(), QUOTIENT.matcher(query.text()).find());
    }

    /** Why PostgreSQL does not take the text for a query that it can run, if it does not. */
    Optional<String> rejection() {
        return Optional.ofNullable(original(Route.POSTGRESQL).failure())
                .filter(failure -> !failure.getSQLState().matches("2[12]..."))
                .map(SQLException::getMessage);
    }

    boolean hasRows() {
        Reply reply = original(Route.POSTGRESQL).reply();
        return reply != null && !reply.rows().isEmpty();
    }

    /** Whether PostgreSQL gives the same rows however they are stored and joined. */
    boolean hasOneAnswer(Route route) {
        Reply first = original(route).reply();
        return first != null
                && secondOpinion(route)
                        .filter(second -> difference(route, first, second).isEmpty())
                        .isPresent();
    }

    Ruling rule(Route route) {
        Original original = original(route);
        StringBuilder written = new StringBuilder();
        Reply found;
        try {
            found = testbed.answer(
                    route,
                    query.text(),
                    optimizer,
                    steering,
                    text -> written.append('\n').append(text));
        } catch (UnsupportedSqlException refusal) {
            return Ruling.of(Outcome.REFUSED, refusal.getMessage());
        } catch (SQLException | SourceException failure) {
            return original.reply() == null
                    ? new Ruling(Outcome.BOTH_FAIL)
                    : Ruling.of(Outcome.DIFFERS, "a new error: " + failure.getMessage() + written);
        } catch (RelixException unread) {
            return Ruling.of(
                    unread.getMessage().contains("not supported") ? Outcome.REFUSED : Outcome.DIFFERS,
                    unread.getMessage() + written);
        } catch (RuntimeException | AssertionError | StackOverflowError crash) {
            StringWriter trace = new StringWriter();
            crash.printStackTrace(new PrintWriter(trace));
            return Ruling.of(Outcome.DIFFERS, trace.toString() + written);
        }
        if (original.reply() == null) {
            return failsInTheAnswer(route, found)
                    ? Ruling.of(
                            Outcome.DIFFERS,
                            "a lost error: " + original.failure().getMessage() + "\nfound: " + found.rows() + written)
                    : new Ruling(Outcome.DISCARDED_ERROR);
        }
        return difference(route, original.reply(), found)
                .map(difference -> isAnotherAnswer(route, found)
                        ? new Ruling(Outcome.SEVERAL_ANSWERS)
                        : Ruling.of(Outcome.DIFFERS, difference + written))
                .orElse(new Ruling(Outcome.AGREES));
    }

    /** An error in the select list, over rows that PostgreSQL can compute, is in no discarded work. */
    private boolean failsInTheAnswer(Route route, Reply found) {
        return !found.rows().isEmpty()
                && query.core()
                        .filter(core -> ask(core, testbed.zone(route)).reply() != null)
                        .isPresent();
    }

    /** Of {@code 1.0} and {@code 1.00}, a grouping or a tie may keep either. PostgreSQL must be seen to vary. */
    private boolean isAnotherAnswer(Route route, Reply found) {
        Reply first = original(route).reply();
        return swapsTiedRows(route, first, found)
                || keepsOtherDuplicates(route, first, found)
                || secondOpinion(route)
                        .filter(second -> difference(route, second, found).isEmpty()
                                || (difference(route, first, second).isPresent()
                                        && first.types().equals(found.types())
                                        && agreement.inValues(first, found).isEmpty()))
                        .isPresent();
    }

    /** The very same rows, in an order that differs only among values which sort as equal. */
    private boolean swapsTiedRows(Route route, Reply expected, Reply found) {
        Agreement asBags = new Agreement(false, agreement.quotients());
        return (route.returnsHome() ? asBags.inText(expected, found) : asBags.inValues(expected, found)).isEmpty()
                && agreement
                        .inValues(unpadded(expected, expected.types()), unpadded(found, expected.types()))
                        .isEmpty();
    }

    /** Equal rows, each of which PostgreSQL gives to the letter when it is told to drop no duplicate. */
    private boolean keepsOtherDuplicates(Route route, Reply expected, Reply found) {
        if (query.text().contains("RECURSIVE")
                || (route.returnsHome() && !expected.types().equals(found.types()))
                || agreement
                        .inValues(unpadded(expected, expected.types()), unpadded(found, expected.types()))
                        .isPresent()) {
            return false;
        }
        String bags = query.text()
                .replaceAll("\\b(UNION|INTERSECT|EXCEPT)( ALL)?", "UNION ALL")
                .replace("SELECT DISTINCT", "SELECT");
        // The duplicates may crowd a row out of a limit.
        return Stream.of(bags, bags.replaceAll(" LIMIT \\d+( OFFSET \\d+)?", ""))
                .map(sql -> ask(sql, testbed.zone(route)).reply())
                .anyMatch(all -> all != null && holds(route, all, found));
    }

    private boolean holds(Route route, Reply all, Reply some) {
        return IntStream.range(0, some.rows().size())
                .allMatch(i -> IntStream.range(0, all.rows().size())
                        .anyMatch(j ->
                                difference(route, row(all, j), row(some, i)).isEmpty()));
    }

    private static Reply row(Reply reply, int index) {
        return new Reply(
                reply.names(),
                reply.types(),
                List.of(reply.rows().get(index)),
                reply.texts().isEmpty() ? List.of() : List.of(reply.texts().get(index)));
    }

    private static Reply unpadded(Reply reply, List<String> types) {
        List<List<Object>> rows = reply.rows().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> types.get(i).equals("bpchar") && row.get(i) instanceof String text
                                ? text.stripTrailing()
                                : row.get(i))
                        .toList())
                .toList();
        return new Reply(reply.names(), types, rows, List.of());
    }

    private Optional<String> difference(Route route, Reply expected, Reply found) {
        return route.returnsHome() ? agreement.inText(expected, found) : agreement.inValues(expected, found);
    }

    private Optional<Reply> secondOpinion(Route route) {
        try {
            return Optional.of(testbed.askReversed(query.text(), testbed.zone(route)));
        } catch (SQLException none) {
            return Optional.empty();
        }
    }

    private Original original(Route route) {
        return byZone.computeIfAbsent(testbed.zone(route), zone -> ask(query.text(), zone));
    }

    private Original ask(String sql, String zone) {
        try {
            return new Original(testbed.ask(sql, zone), null);
        } catch (SQLException failure) {
            return new Original(null, failure);
        }
    }
}
