package com.darkcollective.relix.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

class CorpusTest {
    @Test
    void aMissingPartSkipsTheTestAndSaysWhy() {
        assertThatThrownBy(() -> Corpus.require("no-such-benchmark"))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContainingAll("no-such-benchmark", "RELIX_CORPUS");
    }

    @Test
    void listsTheQueriesOfABenchmark() {
        assertThat(Corpus.files("job/queries")).hasSize(113).isSorted();
    }
}
