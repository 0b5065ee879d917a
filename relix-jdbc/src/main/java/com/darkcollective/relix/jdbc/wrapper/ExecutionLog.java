package com.darkcollective.relix.jdbc.wrapper;

import com.darkcollective.relix.jdbc.rewrite.Reason;
import com.darkcollective.relix.jdbc.rewrite.Rewrite;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Counts and logs what became of each execution. It is given no parameter, and shows a text only as its shape. */
final class ExecutionLog {
    private static final System.Logger LOG = System.getLogger("com.darkcollective.relix.jdbc");

    private static final LongAdder REWRITTEN = new LongAdder();
    private static final LongAdder REFUSED = new LongAdder();
    private static final Map<String, LongAdder> BY_RULE = new ConcurrentHashMap<>();
    private static final List<LongAdder> BY_REASON =
            Arrays.stream(Reason.values()).map(reason -> new LongAdder()).toList();

    private final SqlShape shape;

    ExecutionLog(SqlShape shape) {
        this.shape = shape;
    }

    void rewritten(String sql, Rewrite rewrite) {
        REWRITTEN.increment();
        for (String rule : rewrite.rules()) {
            BY_RULE.computeIfAbsent(rule, first -> new LongAdder()).increment();
        }
        if (LOG.isLoggable(Level.DEBUG)) {
            LOG.log(
                    Level.DEBUG,
                    "rewritten " + rewrite.rules() + ": " + shape.of(sql) + " => " + shape.of(rewrite.sql()));
        }
    }

    @SuppressWarnings("EnumOrdinal")
    void asWritten(String sql, Reason why) {
        BY_REASON.get(why.ordinal()).increment();
        if (LOG.isLoggable(Level.TRACE)) {
            LOG.log(Level.TRACE, "as written, since " + why.text() + ": " + shape.of(sql));
        }
    }

    /** The text did not reach the database. The message is not logged, since it may quote the text. */
    void failed(String sql, SQLException failure) {
        if ("42501".equals(failure.getSQLState())) {
            refused(shape.of(sql));
        }
    }

    static void refused(String what) {
        REFUSED.increment();
        LOG.log(Level.DEBUG, () -> "refused by the row filters: " + what);
    }

    @SuppressWarnings("EnumOrdinal")
    static SortedMap<String, Long> counters() {
        SortedMap<String, Long> counters = new TreeMap<>();
        long asWritten = 0;
        for (Reason reason : Reason.values()) {
            long count = BY_REASON.get(reason.ordinal()).sum();
            counters.put("asWritten." + reason.name(), count);
            asWritten += count;
        }
        counters.put("asWritten", asWritten);
        counters.put("refused", REFUSED.sum());
        counters.put("rewritten", REWRITTEN.sum());
        BY_RULE.forEach((rule, count) -> counters.put("rewritten." + rule, count.sum()));
        return Collections.unmodifiableSortedMap(counters);
    }
}
