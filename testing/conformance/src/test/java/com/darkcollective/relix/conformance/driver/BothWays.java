package com.darkcollective.relix.conformance.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.conformance.engine.Engines;
import java.util.function.Function;

/** One client, set up twice: on a PostgreSQL database of its own, and through relix on another. */
record BothWays<C extends AutoCloseable>(C direct, C throughRelix) {
    interface Work<C, T> {
        T with(C client) throws Exception;
    }

    /** Without -Pengines, the test is skipped. */
    static <C extends AutoCloseable> BothWays<C> open(Function<String, C> onUrl) {
        return new BothWays<>(
                onUrl.apply(Engines.postgres().newDatabase()),
                onUrl.apply(ThroughRelix.url(Engines.postgres().newDatabase())));
    }

    /** What the work gives, which must be the same both ways. */
    <T> T same(Work<C, T> work) throws Exception {
        T expected = work.with(direct);
        assertThat(work.with(throughRelix)).isEqualTo(expected);
        return expected;
    }

    /** The same, for work that relix must have rewritten. It is done twice, the second time from the cache. */
    <T> T sameRewritten(Work<C, T> work) throws Exception {
        T expected = work.with(direct);
        for (int run = 1; run <= 2; run++) {
            long before = ThroughRelix.rewritten();
            assertThat(work.with(throughRelix)).isEqualTo(expected);
            assertThat(ThroughRelix.rewritten()).as("rewrites in run %d", run).isGreaterThan(before);
        }
        return expected;
    }

    static void close(BothWays<?> opened) throws Exception {
        if (opened != null) {
            opened.direct.close();
            opened.throughRelix.close();
        }
    }
}
